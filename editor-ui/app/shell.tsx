import type { ReactNode } from 'react';
import { Link, Outlet, useLocation, useNavigation } from 'react-router';
import { hasRole, useUser } from '../login/user.ts';
import { sections } from './navigation.ts';
import classes from './shell.module.css';
import { ThemeSwitch } from './theme-switch.tsx';
import { UserMenu } from './user-menu.tsx';

export function Shell(): ReactNode {
  const user = useUser();
  const { pathname } = useLocation();
  const isLeaving = useNavigation().state !== 'idle';

  return (
    <div className={classes.shell}>
      <header className={classes.bar} data-busy={isLeaving || undefined}>
        <a href="#content" className={classes.skip}>
          Skip to the content
        </a>
        <Link to="/" className={classes.brand}>
          <img src="/logo.svg" alt="" width={22} height={22} />
          Millrace
        </Link>
        <nav aria-label="Sections" className={classes.sections}>
          {sections
            .filter(({ role }) => hasRole(user, role))
            .map(({ label, icon: Glyph, to, covers }) => (
              <Link key={to} to={to} aria-current={covers.test(pathname) ? 'page' : undefined}>
                <Glyph size={16} />
                {label}
              </Link>
            ))}
        </nav>
        <ThemeSwitch />
        <UserMenu />
      </header>
      <main id="content" tabIndex={-1} className={classes.content}>
        <Outlet />
      </main>
    </div>
  );
}
