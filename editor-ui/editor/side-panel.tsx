import { Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './editor.module.css';

interface SidePanelProps {
  /** The content of each tab, by its label. */
  panels: Record<string, ReactNode>;
  /** A label in lower case. */
  open: string;
  onOpen(tab: string): void;
}

export function SidePanel({ panels, open, onOpen }: SidePanelProps): ReactNode {
  const tabs = Object.entries(panels).filter(([, panel]) => panel);
  const [label, panel] = tabs.find(([each]) => each.toLowerCase() === open) ?? tabs[0]!;
  return (
    <Tabs value={label} onChange={(next) => onOpen(next!.toLowerCase())} className={classes.column}>
      <Tabs.List bg="var(--chrome)" flex="none">
        {tabs.map(([each]) => (
          <Tabs.Tab key={each} value={each}>
            {each}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel key={label} value={label} className={classes.panel}>
        {panel}
      </Tabs.Panel>
    </Tabs>
  );
}
