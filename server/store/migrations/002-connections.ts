import { belongsTo, key, type Migration, required, uniqueNames } from './migration.ts';

export const createConnections: Migration = async (store) => {
  await store.schema
    .createTable('connections')
    .addColumn('name', 'text', key)
    .addColumn('kind', 'text', required)
    .addColumn('url', 'text', required)
    .addColumn('sealed_url', 'text', required)
    .addColumn('description', 'text', required)
    .addColumn('updated_at', 'text', required)
    .execute();
  await uniqueNames(store, 'connections');

  await store.schema
    .createTable('connection_grants')
    .addColumn('user_id', 'text', belongsTo('users.id'))
    .addColumn('connection', 'text', belongsTo('connections.name'))
    .addPrimaryKeyConstraint('connection_grants_key', ['user_id', 'connection'])
    .execute();

  await store.schema
    .createTable('host_keys')
    .addColumn('address', 'text', key)
    .addColumn('fingerprint', 'text', required)
    .addColumn('seen_at', 'text', required)
    .execute();
};
