import { Migrator } from 'kysely/migration';
import { Refusal } from '../refusal.ts';
import { createAccounts } from './migrations/001-accounts.ts';
import { createConnections } from './migrations/002-connections.ts';
import { createDatasets } from './migrations/003-datasets.ts';
import { createRuns } from './migrations/004-runs.ts';
import { createSchedules } from './migrations/005-schedules.ts';
import { createAlerts } from './migrations/006-alerts.ts';
import { indexFileOrder } from './migrations/007-file-order.ts';
import { addFileVersions } from './migrations/008-file-versions.ts';
import type { Migration } from './migrations/migration.ts';
import { POSTGRES_SCHEMA, type Store, type StoreKind } from './store.ts';

/** In order. A released one is never changed. */
const migrations: Record<string, Migration> = {
  '001-accounts': createAccounts,
  '002-connections': createConnections,
  '003-datasets': createDatasets,
  '004-runs': createRuns,
  '005-schedules': createSchedules,
  '006-alerts': createAlerts,
  '007-file-order': indexFileOrder,
  '008-file-versions': addFileVersions,
};

export async function migrate(store: Store, kind: StoreKind): Promise<void> {
  const steps = Object.entries(migrations).map(([name, migration]) => {
    // Kysely wraps a migration in a transaction only on PostgreSQL.
    const up = (db: Store): Promise<void> =>
      db.isTransaction
        ? migration(db, kind)
        : db.transaction().execute((transaction) => migration(transaction, kind));
    return [name, { up }];
  });
  const provider = { getMigrations: async () => Object.fromEntries(steps) };
  const migrationTableSchema = kind === 'postgres' ? POSTGRES_SCHEMA : undefined;
  const { error } = await new Migrator({
    db: store,
    provider,
    migrationTableSchema,
  }).migrateToLatest();
  if (!error) return;
  if (!String(error).includes('previously executed migration')) throw error;
  throw new Refusal(
    'WRONG_STATE',
    'The store was last used by a newer Millrace. Upgrade this one, or restore an older backup.',
  );
}
