import { createContext, use } from 'react';
import type { Role, User } from '../../server/api-types.ts';

const ranks = { viewer: 0, author: 1, administrator: 2 } satisfies Record<Role, number>;

export const UserContext = createContext<User | null>(null);

/** Who is logged in. Every page inside the shell has someone. */
export function useUser(): User {
  return use(UserContext)!;
}

export function hasRole(user: User, least: Role): boolean {
  return ranks[user.role] >= ranks[least];
}
