import { ScriptError } from '../../errors.ts';
import { type Dialect, qualified, type Session } from '../dialect.ts';
import { DatabaseFailure } from '../failures.ts';
import type { Target } from '../target.ts';
import type { Job } from '../writing/job.ts';

const RECEIPTS = 'millrace_receipts';
const AT_ONCE = 500;

export interface Receipt {
  /** Stands for the file's path and the part, which may be too long for a key. */
  fileKey: string;
  sha256: string;
  /** Which append of this origin to this table it was in its run, from 1. */
  number: number;
  size: number;
  rows: number;
  digest: string;
}

export interface StoredReceipt extends Receipt {
  /** In UTC. */
  loadedAt: string;
  /** The table has been found empty since. */
  emptied: boolean;
}

function definition(dialect: Dialect, place: Target): string {
  const { keyText, newColumn, tableOptions } = dialect;
  const time = newColumn({ name: '', type: 'TIMESTAMP' }, 0).declared;
  const columns = [
    `table_name ${keyText(64)}`,
    `file_key ${keyText(64)}`,
    `file_sha256 ${keyText(64)}`,
    'append_number integer',
    'file_path text',
    'file_part text',
    'file_size bigint',
    'row_count bigint',
    'rows_digest text',
    'run_id text',
    `loaded_at ${time}`,
    'emptied integer',
  ].map((column) => `${column} NOT NULL`);
  const key = 'PRIMARY KEY (table_name, file_key, file_sha256, append_number)';
  return `CREATE TABLE IF NOT EXISTS ${qualified(dialect, place)} (${columns.join(', ')}, ${key}) ${tableOptions}`.trim();
}

/** One table's receipts, which are kept in its schema. */
export class ReceiptStore {
  readonly #job: Job;
  readonly #place: Target;
  readonly #quoted: string;
  exists: boolean;

  private constructor(job: Job, place: Target) {
    this.#job = job;
    this.#place = place;
    this.#quoted = qualified(job.session.dialect, place);
    this.exists = place.exists;
  }

  static async of(job: Job, mayCreate: boolean): Promise<ReceiptStore> {
    const { session, ledger, target, transaction, run } = job;
    const name = { schema: target.schema, name: RECEIPTS };
    const known = ledger.executed ? undefined : ledger.receiptTables.get(name.schema ?? '');
    let place = known ?? (await session.describe(name));
    if (!place.exists && mayCreate && !run.preview && session.dialect.transactionalDdl) {
      // Two transactions can't both create it, even with IF NOT EXISTS.
      await session.lock(name);
      place = await session.describe(name);
    }
    if (place.exists && !known) ledger.receiptTables.set(transaction, name.schema ?? '', place);
    return new ReceiptStore(job, place);
  }

  /** Whether the account can, as far as the metadata tells, keep receipts. */
  get usable(): boolean {
    return this.#place.obstacle === null;
  }

  refusal(why = this.#place.obstacle): ScriptError {
    const ddl = definition(this.#job.session.dialect, this.#place);
    const wayOut = this.exists
      ? 'The account needs SELECT, INSERT, UPDATE and DELETE on it'
      : `Have it created, and grant SELECT, INSERT, UPDATE and DELETE on it: ${ddl};`;
    return new ScriptError(
      'DATABASE_DENIED',
      `The table ${RECEIPTS}, which keeps a file from being loaded twice, can't be used. ${why} ${wayOut} ` +
        '(or append with once: false, to do without).',
    );
  }

  /** Gives the reason if the account may not. */
  async create(session: Session): Promise<string | null> {
    try {
      await session.run(definition(session.dialect, this.#place));
      this.exists = true;
      return null;
    } catch (error) {
      if (error instanceof DatabaseFailure && error.reason === 'denied') return error.message;
      throw error;
    }
  }

  async find(fileKeys: readonly string[]): Promise<StoredReceipt[]> {
    const found: StoredReceipt[] = [];
    for (const keys of slices(fileKeys)) {
      const rows = await this.#job.session.rows(
        `SELECT file_key, file_sha256, append_number, file_size, row_count, rows_digest, loaded_at, emptied
         FROM ${this.#quoted} WHERE table_name = ? AND file_key IN (${keys.map(() => '?').join()})`,
        [this.#job.target.name, ...keys],
      );
      for (const [
        fileKey,
        sha256,
        number,
        size,
        count,
        digest,
        at,
        emptied,
      ] of rows as string[][]) {
        found.push({
          fileKey: fileKey!,
          sha256: sha256!,
          number: Number(number),
          size: Number(size),
          rows: Number(count),
          digest: digest!,
          loadedAt: at!.slice(0, 19),
          emptied: emptied !== '0',
        });
      }
    }
    return found;
  }

  async add(receipts: readonly (Receipt & { path: string; part: string })[]): Promise<void> {
    const { target, run } = this.#job;
    const now = new Date().toISOString().slice(0, 23).replace('T', ' ');
    for (const batch of slices(receipts)) {
      const rows = batch.map(({ fileKey, sha256, number, path, part, size, rows, digest }) =>
        [
          target.name,
          fileKey,
          sha256,
          number,
          path,
          part,
          size,
          rows,
          digest,
          run.request.id,
          now,
          0,
        ].map(String),
      );
      await this.#change(
        this.#job.session,
        `INSERT INTO ${this.#quoted} (table_name, file_key, file_sha256, append_number, file_path, file_part,
           file_size, row_count, rows_digest, run_id, loaded_at, emptied)
         VALUES ${rows.map((row) => `(${row.map(() => '?').join()})`).join()}`,
        rows.flat(),
      );
    }
  }

  remove({ fileKey, sha256, number }: Receipt): Promise<void> {
    return this.#change(
      this.#job.session,
      `DELETE FROM ${this.#quoted} WHERE table_name = ? AND file_key = ? AND file_sha256 = ? AND append_number = ?`,
      [this.#job.target.name, fileKey, sha256, String(number)],
    );
  }

  clear(session: Session): Promise<void> {
    return this.#change(session, `DELETE FROM ${this.#quoted} WHERE table_name = ?`, [
      this.#job.target.name,
    ]);
  }

  markEmptied(): Promise<void> {
    const sql = `UPDATE ${this.#quoted} SET emptied = 1 WHERE table_name = ? AND emptied = 0`;
    return this.#change(this.#job.session, sql, [this.#job.target.name]);
  }

  /** Whatever goes wrong with a receipt is not its file's fault. */
  async #change(session: Session, sql: string, params: string[]): Promise<void> {
    await session.run(sql, params).catch((error: unknown) => {
      const blamed = error instanceof ScriptError && error.kind !== 'environment';
      throw blamed
        ? new ScriptError('DATABASE_ERROR', `${RECEIPTS} can't be written. ${error.message}`)
        : error;
    });
  }
}

function slices<T>(items: readonly T[]): T[][] {
  return Array.from({ length: Math.ceil(items.length / AT_ONCE) }, (_, i) =>
    items.slice(i * AT_ONCE, (i + 1) * AT_ONCE),
  );
}
