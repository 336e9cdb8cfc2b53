import { closeSync, openSync } from 'node:fs';
import Database from 'better-sqlite3';
import { SqliteDialect } from 'kysely';
import { messageOf } from '../../runtime/index.ts';
import { Refusal } from '../refusal.ts';
import { createStore, type Store } from './store.ts';

/** Only one process at a time has a SQLite store open this way. */
export function openSqliteStore(file: string): Store {
  const lock = takeLock(file);
  try {
    const database = openDatabase(file);
    return createStore(
      new SqliteDialect({
        database: {
          prepare: (sql) => database.prepare(sql),
          close() {
            database.close();
            lock.close();
          },
        },
      }),
    );
  } catch (error) {
    lock.close();
    throw new Refusal(
      'UNAVAILABLE',
      `The store ${file} can't be opened: ${messageOf(error)}. Restore it from a backup.`,
    );
  }
}

function openDatabase(file: string): Database.Database {
  closeSync(openSync(file, 'a', 0o600));
  const database = new Database(file);
  database.pragma('journal_mode = WAL');
  // An effect is on record before it begins, also if the power fails.
  database.pragma('synchronous = FULL');
  database.pragma('foreign_keys = ON');
  return database;
}

/** SQLite's own file lock, which the system lets go of however the process ends. */
function takeLock(file: string): Database.Database {
  const lock = new Database(`${file}.lock`, { timeout: 2000 });
  try {
    return lock.exec('BEGIN EXCLUSIVE');
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new Refusal(
      'IN_USE',
      `Another Millrace server is using ${file}. Stop it, or give this one another --data folder.`,
    );
  }
}
