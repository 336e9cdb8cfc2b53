import type { tokenRoutes } from '../api/accounts.ts';
import type { Handlers } from '../http/handler.ts';
import { notFound } from '../refusal.ts';
import { issueCredential } from './credentials.ts';
import { hasRole } from './users.ts';

export const tokenHandlers: Handlers<typeof tokenRoutes> = {
  'GET /tokens': async ({ store }, { caller }) => ({
    items: await store
      .selectFrom('credentials as token')
      .innerJoin('users', 'users.id', 'token.userId')
      .select(['token.id', 'token.name', 'users.name as user'])
      .select(['token.createdAt', 'expiresAt', 'lastUsedAt'])
      .where('kind', '=', 'token')
      .$if(!hasRole(caller, 'administrator'), (all) => all.where('userId', '=', caller.id))
      .orderBy('token.createdAt', 'desc')
      .execute(),
  }),

  async 'POST /tokens'({ store }, { caller, body: { name, expiresInDays: days }, audit }) {
    const issued = await issueCredential(store, { kind: 'token', userId: caller.id, name, days });
    await audit('token.create', name);
    const { id, createdAt, expiresAt, lastUsedAt, secret } = issued;
    return { id, name, user: caller.name, createdAt, expiresAt, lastUsedAt, secret };
  },

  async 'DELETE /tokens/:id'({ store }, { caller, params, audit }) {
    const revoked = await store
      .deleteFrom('credentials')
      .where('id', '=', params.id)
      .where('kind', '=', 'token')
      .$if(!hasRole(caller, 'administrator'), (all) => all.where('userId', '=', caller.id))
      .returning('name')
      .executeTakeFirst();
    if (!revoked) throw notFound('token', params.id);
    await audit('token.revoke', revoked.name);
  },
};
