import type { DataFolder } from '../data-folder.ts';
import { migrate } from './migrate.ts';
import { openSqliteStore } from './sqlite.ts';
import type { Store, StoreKind } from './store.ts';

/** Opens the store and brings its tables up to date. */
export async function openStore(
  folder: DataFolder,
): Promise<{ store: Store; storeKind: StoreKind }> {
  const storeKind = 'sqlite';
  const store = openSqliteStore(folder.store);
  try {
    await migrate(store, storeKind);
    return { store, storeKind };
  } catch (error) {
    await store.destroy();
    throw error;
  }
}
