import { z } from 'zod';
import { instant, listOf, pageOf, paging, role, type Routes, text } from './route.ts';

/** Administrators need none: they reach every root and connection. */
export const grants = z.strictObject({
  roots: z.array(text(4096)).max(200),
  connections: z.array(text(100)).max(1000),
});

export const user = z
  .object({ name: z.string(), role, grants, disabled: z.boolean(), createdAt: instant })
  .meta({ id: 'User' });

export const token = z.object({
  id: z.string(),
  name: z.string(),
  user: z.string(),
  createdAt: instant,
  expiresAt: instant.nullable(),
  lastUsedAt: instant.nullable(),
});

export const auditEntry = z.object({
  id: z.number(),
  at: instant,
  user: z.string(),
  action: z.string().describe('Such as `source.save` or `login.fail`.'),
  target: z.string(),
  detail: z.string(),
  address: z.string(),
});

const userName = z
  .string()
  .regex(/^[A-Za-z0-9][\w.@+-]{0,99}$/, 'use up to 100 letters, digits and _ . @ + -');
const password = z.string().min(10, 'must have at least 10 characters').max(1000);

export const loginRoutes = {
  'GET /login': {
    summary: 'Who is logged in, and whether the first administrator is still to be set up.',
    role: 'anyone',
    answer: z.object({ user: user.nullable(), setupNeeded: z.boolean() }),
  },
  'POST /setup': {
    summary: 'Create the first administrator and log in. The link is /setup#token=TOKEN.',
    role: 'anyone',
    checksPassword: true,
    body: z.strictObject({ token: text(200), name: userName, password }),
    answer: user,
    status: 201,
  },
  'POST /login': {
    summary: 'Log in. The answer sets a cookie.',
    role: 'anyone',
    checksPassword: true,
    body: z.strictObject({ name: text(100), password: z.string().max(1000) }),
    answer: user,
  },
  'POST /logout': { summary: 'Log out.', role: 'viewer' },
  'PUT /password': {
    summary: "Change the caller's password, which ends their other logins.",
    role: 'viewer',
    checksPassword: true,
    body: z.strictObject({ current: z.string().max(1000), password }),
  },
} satisfies Routes;

export const userRoutes = {
  'GET /users': {
    summary: 'The users, by name.',
    role: 'administrator',
    query: paging,
    answer: pageOf(user),
  },
  'POST /users': {
    summary: 'Create a user.',
    role: 'administrator',
    body: z.strictObject({ name: userName, password, role, grants: grants.optional() }),
    answer: user,
    status: 201,
  },
  'PATCH /users/:name': {
    summary: "Change a user's role, grants or password, or disable them.",
    role: 'administrator',
    body: z.strictObject({ password, role, grants, disabled: z.boolean() }).partial(),
    answer: user,
  },
  'DELETE /users/:name': { summary: 'Delete a user who owns no data set.', role: 'administrator' },
  'GET /audit': {
    summary: 'Who did what, newest first.',
    role: 'administrator',
    query: paging.extend({
      user: text(100).optional(),
      search: text(1000).optional().describe('Part of the user, action, target or detail.'),
    }),
    answer: pageOf(auditEntry),
  },
} satisfies Routes;

export const tokenRoutes = {
  'GET /tokens': {
    summary: "The caller's API tokens; for an administrator, everyone's.",
    role: 'viewer',
    answer: listOf(token),
  },
  'POST /tokens': {
    summary: 'Create an API token that acts as the caller. Its secret is shown only now.',
    role: 'viewer',
    body: z.strictObject({
      name: text(100).min(1),
      expiresInDays: z.int().min(1).max(3650).optional(),
    }),
    answer: token.extend({ secret: z.string() }),
    status: 201,
  },
  'DELETE /tokens/:id': { summary: 'Revoke an API token.', role: 'viewer' },
} satisfies Routes;
