import type { DataFolder } from '../data-folder.ts';
import { migrate } from './migrate.ts';
import { assertUnpaired, pairWithFolder } from './pairing.ts';
import { openSqliteStore } from './sqlite.ts';
import type { Store, StoreKind } from './store.ts';

/** Opens the store at a PostgreSQL URL, or else the folder's own, and brings it up to date. */
export async function openStore(
  folder: DataFolder,
  url?: string,
): Promise<{ store: Store; storeKind: StoreKind }> {
  if (!url) assertUnpaired(folder);
  const storeKind = url ? 'postgres' : 'sqlite';
  const store = url
    ? await (await import('./postgres.ts')).openPostgresStore(url)
    : openSqliteStore(folder.store);
  try {
    await migrate(store, storeKind);
    if (url) await pairWithFolder(store, folder);
    return { store, storeKind };
  } catch (error) {
    await store.destroy();
    throw error;
  }
}
