import { randomUUID } from 'node:crypto';
import { open, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Readable } from 'node:stream';
import type { DuckDBConnection } from '@duckdb/node-api';
import { ScriptError } from '../errors.ts';
import { writeCsv } from '../formats/writing/csv.ts';
import { writeParquet } from '../formats/writing/parquet.ts';
import type { ResultSample } from '../run/report.ts';
import { exactColumn } from '../tables/adopt.ts';
import type { Column } from '../tables/column-type.ts';
import { toReportRows } from '../tables/report-rows.ts';
import { ANSWER_MB, withinBudget } from './budget.ts';
import { ResultEngine } from './engine.ts';
import { type ColumnProfile, profileColumns } from './profile.ts';
import { conditionOf, orderOf, readParquet, rowsOf, type StoredResult, type View } from './view.ts';

const REMEMBERED_FILES = 50;
const writers = { csv: writeCsv, parquet: writeParquet };

/** What is worked out once about a file. */
interface Known {
  columns: Column[];
  rowCount: number;
  profile?: ColumnProfile[];
  /** Scrolling asks for page after page under one condition. */
  lastCount?: { condition: string; rowCount: number };
}

/** Pages, sorts, filters, profiles and exports stored results. */
export class ResultReader {
  readonly #temporary: string;
  readonly #engine: ResultEngine;
  readonly #known = new Map<string, Known>();

  constructor(temporary: string) {
    this.#temporary = temporary;
    this.#engine = new ResultEngine(temporary);
  }

  page(
    result: StoredResult,
    { offset, limit, ...view }: View & { offset: number; limit: number },
    signal: AbortSignal,
  ): Promise<ResultSample> {
    return this.#engine.use(signal, async (connection) => {
      const known = await this.#describe(connection, result);
      const { columns } = known;
      const from = rowsOf(result, columns);
      const condition = conditionOf(view, columns);
      const order = orderOf(view, columns);
      const rowCount = condition ? await count(connection, known, from, condition) : known.rowCount;
      if (offset >= rowCount) return { columns, rowCount, rows: [] };
      // By position, DuckDB opens only the row group that holds the page.
      const chosen =
        condition || order
          ? `WHERE ${condition ?? true} ${order} LIMIT ${limit} OFFSET ${offset}`
          : `WHERE position >= ${offset} AND position < ${offset + limit}`;
      const read = await connection.runAndReadAll(
        withinBudget(`(FROM ${from} ${chosen})`, columns),
      );
      const rows = toReportRows(read.getRows());
      if (rows.length === Math.min(limit, rowCount - offset)) return { columns, rowCount, rows };
      throw new ScriptError(
        'RESULT_LIMIT',
        `Only ${rows.length} of these rows fit in an answer of ${ANSWER_MB} MB. ` +
          'Ask for fewer, or download them.',
      );
    });
  }

  profile(
    result: StoredResult,
    signal: AbortSignal,
  ): Promise<{ rowCount: number; columns: ColumnProfile[] }> {
    return this.#engine.use(signal, async (connection) => {
      const known = await this.#describe(connection, result);
      const { columns, rowCount } = known;
      known.profile ??= await profileColumns(connection, rowsOf(result, columns), columns);
      return { rowCount, columns: known.profile };
    });
  }

  download(
    result: StoredResult,
    view: View,
    format: keyof typeof writers,
    signal: AbortSignal,
  ): Promise<Readable> {
    return this.#engine.use(signal, async (connection) => {
      const { columns } = await this.#describe(connection, result);
      const condition = conditionOf(view, columns);
      const order = orderOf(view, columns);
      const isAsStored = format === 'parquet' && !condition && !order && !result.secrets.length;
      if (isAsStored) return streamOf(result.file);

      const from = `(FROM ${rowsOf(result, columns)} WHERE ${condition ?? true} ${order})`;
      const target = path.join(this.#temporary, randomUUID());
      try {
        await writers[format]({ connection, from, columns, target }, { format });
        return await streamOf(target);
      } finally {
        // It stays readable while it is open, and nothing is left however the download ends.
        await rm(target, { force: true });
      }
    });
  }

  close(): Promise<void> {
    return this.#engine.close();
  }

  async #describe(connection: DuckDBConnection, result: StoredResult): Promise<Known> {
    const key = JSON.stringify([result.file, result.secrets]);
    const known = this.#known.get(key) ?? (await describe(connection, result.file));
    this.#known.delete(key);
    this.#known.set(key, known);
    if (this.#known.size > REMEMBERED_FILES) this.#known.delete(this.#known.keys().next().value!);
    return known;
  }
}

async function describe(connection: DuckDBConnection, file: string): Promise<Known> {
  const described = await connection.runAndReadAll(`DESCRIBE FROM ${readParquet(file)}`);
  const columns = described
    .getRows()
    .map(([name, type]) => ({ name: String(name), type: exactColumn('', String(type)).type }));
  return { columns, rowCount: await countRows(connection, readParquet(file)) };
}

async function count(
  connection: DuckDBConnection,
  known: Known,
  from: string,
  condition: string,
): Promise<number> {
  if (known.lastCount?.condition === condition) return known.lastCount.rowCount;
  const rowCount = await countRows(connection, `${from} WHERE ${condition}`);
  known.lastCount = { condition, rowCount };
  return rowCount;
}

async function countRows(connection: DuckDBConnection, from: string): Promise<number> {
  return Number((await connection.runAndReadAll(`SELECT count(*) FROM ${from}`)).value(0, 0));
}

async function streamOf(file: string): Promise<Readable> {
  return (await open(file)).createReadStream({ highWaterMark: 1024 * 1024 });
}
