import { mkdirSync, existsSync } from 'node:fs';
import path from 'node:path';
import type { Database } from 'better-sqlite3';
import {
  type HandledFile,
  type Handling,
  messageOf,
  type RunMemory,
  ScriptError,
} from '../../../runtime/index.ts';

/** A file's `user_version` is the number of these that it has had. */
const MIGRATIONS = [
  `create table if not exists handled_files (
    script text not null, path text not null, size integer not null, modified_at real not null,
    primary key (script, path));
  create table if not exists host_keys (address text primary key, fingerprint text not null)`,
  `alter table handled_files add version text;
  alter table handled_files add sha256 text`,
];

function migrated(database: Database): Database {
  const done = database.pragma('user_version', { simple: true }) as number;
  for (const [index, step] of MIGRATIONS.entries().drop(done)) {
    database.exec(step).pragma(`user_version = ${index + 1}`);
  }
  return database;
}

/** What `millrace run` remembers between runs, by script path. It is written only when needed. */
export class ScriptMemory implements RunMemory {
  readonly #file: string;
  readonly #script: string;
  #asked = false;

  constructor(dataFolder: string, scriptPath: string) {
    this.#file = path.join(dataFolder, 'command-line.sqlite');
    this.#script = path.resolve(scriptPath);
  }

  async handledFiles(paths: string[]): Promise<HandledFile[]> {
    this.#asked = true;
    if (!existsSync(this.#file)) return [];
    return this.#use((database) => {
      const find = database.prepare<[string, string], HandledFile>(
        `select path, size, modified_at as modifiedAt, version, sha256
          from handled_files where script = ? and path = ?`,
      );
      return paths.flatMap((one) => find.get(this.#script, one) ?? []);
    });
  }

  hostKey(address: string, fingerprint: string): Promise<string> {
    return this.#use((database) => {
      database.prepare('insert or ignore into host_keys values (?, ?)').run(address, fingerprint);
      const find = database.prepare('select fingerprint from host_keys where address = ?');
      return find.pluck().get(address) as string;
    });
  }

  async datasetFile(): Promise<null> {
    return null;
  }

  /** Keeps the handled files of a script that has asked for new ones. */
  async remember(files: readonly Handling[]): Promise<void> {
    if (!this.#asked || files.length === 0) return;
    await this.#use((database) => {
      const save = database.prepare(
        'insert or replace into handled_files values (?, :path, :size, :modifiedAt, :version, :sha256)',
      );
      const forget = database.prepare('delete from handled_files where script = ? and path = ?');
      for (const file of files) {
        if ('gone' in file) forget.run(this.#script, file.path);
        else save.run(this.#script, file);
      }
    });
  }

  async #use<T>(work: (database: Database) => T): Promise<T> {
    const { default: Sqlite } = await import('better-sqlite3');
    let database: Database | undefined;
    try {
      mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 });
      const opened = (database = new Sqlite(this.#file, { timeout: 30_000 }));
      return opened.transaction(() => work(migrated(opened))).immediate();
    } catch (error) {
      throw new ScriptError(
        'FILE_ACCESS',
        `Can't use ${this.#file}: ${messageOf(error)}. Mend that, or give another folder with --data.`,
      );
    } finally {
      database?.close();
    }
  }
}
