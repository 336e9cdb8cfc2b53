import type { ReactNode } from 'react';
import { useApi } from '../api/hooks.ts';
import { Loaded } from '../states/loaded.tsx';
import { LoginPage } from './login-page.tsx';
import { SetupPage } from './setup-page.tsx';
import { UserContext } from './user.ts';

/** Shows its children to someone who is logged in, and the way in to anyone else. */
export function LoginGate({ children }: { children: ReactNode }): ReactNode {
  return (
    <Loaded query={useApi('GET /login', {})}>
      {({ user, setupNeeded }) => {
        if (user) return <UserContext value={user}>{children}</UserContext>;
        return setupNeeded ? <SetupPage /> : <LoginPage />;
      }}
    </Loaded>
  );
}
