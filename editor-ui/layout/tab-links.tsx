import type { ReactNode } from 'react';
import { NavLink } from 'react-router';
import classes from './layout.module.css';

interface TabLinksProps {
  label: string;
  tabs: { label: string; to: string }[];
}

/** Tabs that are pages of their own. */
export function TabLinks({ label, tabs }: TabLinksProps): ReactNode {
  return (
    <nav aria-label={label} className={classes.tabs}>
      {tabs.map((tab) => (
        <NavLink key={tab.to} to={tab.to} end>
          {tab.label}
        </NavLink>
      ))}
    </nav>
  );
}
