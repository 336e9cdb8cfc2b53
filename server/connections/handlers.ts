import { accessOf } from '../accounts/grants.ts';
import type { connectionRoutes } from '../api/connections.ts';
import { datasetsNaming } from '../datasets/mentions.ts';
import type { Handlers } from '../http/handler.ts';
import { assertUnused, notFound } from '../refusal.ts';
import {
  connectionNamed,
  createConnection,
  describeConnection,
  grantedConnections,
  sealUrl,
} from './connections.ts';
import { tryConnection } from './trial.ts';

export const connectionHandlers: Handlers<typeof connectionRoutes> = {
  'GET /connections': async ({ store }, { caller }) => ({
    items: (await grantedConnections(store, caller)).map(describeConnection),
  }),

  async 'POST /connections'(services, { body, audit }) {
    const created = await createConnection(services, body);
    await audit('connection.create', created.name, created.url);
    return describeConnection(created);
  },

  async 'PATCH /connections/:name'({ store, vault }, { params: { name }, body, audit }) {
    const before = await connectionNamed(store, name);
    const { url = before.url, description = before.description } = body;
    const changes = { description, ...(url !== before.url && sealUrl(vault, name, url)) };
    await store.updateTable('connections').set(changes).where('name', '=', name).execute();
    await audit('connection.change', name, changes.url);
    return describeConnection({ ...before, ...changes });
  },

  async 'DELETE /connections/:name'({ store }, { params: { name }, audit }) {
    await connectionNamed(store, name);
    const users = await datasetsNaming(store, name);
    assertUnused(`The connection "${name}"`, users, 'Change or delete those data sets first.');
    await store.deleteFrom('connections').where('name', '=', name).execute();
    await audit('connection.delete', name);
  },

  async 'POST /connections/:name/test'(services, { params: { name }, caller }) {
    const access = await accessOf(services, caller);
    if (!Object.hasOwn(access.connections, name)) throw notFound('connection', name);
    return tryConnection(services, access, name, access.connections[name]!);
  },

  'POST /connection-tests': async (services, { body, caller }) =>
    tryConnection(services, await accessOf(services, caller), 'this connection', body.url),

  'GET /host-keys': async ({ store }) => ({
    items: await store.selectFrom('hostKeys').selectAll().orderBy('address').execute(),
  }),

  async 'DELETE /host-keys/:address'({ store }, { params: { address }, audit }) {
    const forgotten = await store
      .deleteFrom('hostKeys')
      .where('address', '=', address)
      .returning('fingerprint')
      .executeTakeFirst();
    if (!forgotten) throw notFound('host key for', address);
    await audit('hostKey.forget', address, forgotten.fingerprint);
  },
};
