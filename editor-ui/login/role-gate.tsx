import { IconLock } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Role } from '../../server/api-types.ts';
import { Empty } from '../states/empty.tsx';
import { hasRole, useUser } from './user.ts';

/** For a page that someone may be sent a link to, whose every call would be refused. */
export function RoleGate({ least, children }: { least: Role; children: ReactNode }): ReactNode {
  if (hasRole(useUser(), least)) return children;
  return (
    <Empty icon={IconLock} title={`This page is for ${least}s`}>
      An administrator can change your role.
    </Empty>
  );
}
