import { now } from '../../time.ts';
import {
  belongsTo,
  index,
  key,
  type Migration,
  numberedTable,
  required,
  uniqueNames,
  zero,
} from './migration.ts';

export const createAccounts: Migration = async (store, kind) => {
  await store.schema
    .createTable('facts')
    .addColumn('name', 'text', key)
    .addColumn('value', 'text', required)
    .execute();

  await store.schema
    .createTable('users')
    .addColumn('id', 'text', key)
    .addColumn('name', 'text', required)
    .addColumn('role', 'text', required)
    .addColumn('password_hash', 'text')
    .addColumn('roots', 'text', required)
    .addColumn('disabled', 'integer', zero)
    .addColumn('created_at', 'text', required)
    .execute();
  await uniqueNames(store, 'users');
  await store
    .insertInto('users')
    .values({
      id: 'system',
      name: 'system',
      role: 'administrator',
      roots: '[]',
      disabled: 0,
      createdAt: now(),
    })
    .execute();

  await store.schema
    .createTable('credentials')
    .addColumn('id', 'text', key)
    .addColumn('kind', 'text', required)
    .addColumn('hash', 'text', (column) => column.notNull().unique())
    .addColumn('user_id', 'text', belongsTo('users.id'))
    .addColumn('name', 'text', required)
    .addColumn('created_at', 'text', required)
    .addColumn('expires_at', 'text')
    .addColumn('last_used_at', 'text')
    .execute();

  await numberedTable(store, kind, 'audit')
    .addColumn('at', 'text', required)
    .addColumn('user_name', 'text', required)
    .addColumn('action', 'text', required)
    .addColumn('target', 'text', required)
    .addColumn('detail', 'text', required)
    .addColumn('address', 'text', required)
    .execute();
  await index(store, 'audit', ['at']);
};
