import { type Logger, pino } from 'pino';
import { checkTimezone } from '../runtime/index.ts';
import { type DataFolder, prepareDataFolder } from './data-folder.ts';
import { LocalQueue } from './queue/local.ts';
import type { Queue } from './queue/queue.ts';
import { Wakeups } from './runs/wakeups.ts';
import { openVault } from './secrets/key.ts';
import type { Vault } from './secrets/vault.ts';
import type { Settings } from './settings.ts';
import { openStore } from './store/open.ts';
import type { Store, StoreKind } from './store/store.ts';

/** What every process has, whether it answers HTTP, does runs, or both. */
export interface Services {
  settings: Settings;
  folder: DataFolder;
  log: Logger;
  store: Store;
  storeKind: StoreKind;
  vault: Vault;
  queue: Queue;
  wakeups: Wakeups;
}

export async function openServices(settings: Settings): Promise<Services> {
  checkTimezone(settings.timezone);
  const folder = prepareDataFolder(settings.data);
  const log = pino({ level: settings.logLevel, timestamp: pino.stdTimeFunctions.isoTime });
  const { store, storeKind } = await openStore(folder, settings.store);
  try {
    const vault = await openVault(store, folder.key, settings.secretKey);
    const queue = settings.store
      ? await (await import('./queue/postgres.ts')).PostgresQueue.open(settings.store, log)
      : new LocalQueue();
    return { settings, folder, log, store, storeKind, vault, queue, wakeups: new Wakeups() };
  } catch (error) {
    await store.destroy();
    throw error;
  }
}

export async function closeServices({ queue, store }: Services): Promise<void> {
  await queue.close();
  await store.destroy();
}
