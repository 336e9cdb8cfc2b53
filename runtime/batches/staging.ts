import type { DuckDBConnection } from '@duckdb/node-api';
import type { Engine } from '../tables/engine.ts';
import type { Lanes } from './lanes.ts';

const CHUNK_ROWS = 2048;

type Lane = keyof Lanes;

const laneTypes = { numbers: 'DOUBLE', texts: 'VARCHAR' } satisfies Record<Lane, string>;

/** The columns that a script makes, kept lane by lane in DuckDB until their types are known. */
export class Staging {
  readonly #engine: Engine;
  /** By column and lane. A lane that has had no value has no table. */
  readonly #tables = new Map<string, { name: string; rows: number }>();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  get tableNames(): string[] {
    return [...this.#tables.values()].map(({ name }) => name);
  }

  tablesOf(column: number): string[] {
    return [`numbers${column}`, `texts${column}`].flatMap(
      (key) => this.#tables.get(key)?.name ?? [],
    );
  }

  /** SQL for a column's cells in each lane, over the tables joined by position. */
  cells(column: number): Record<Lane, string> {
    const [numbers, texts] = [`numbers${column}`, `texts${column}`];
    return {
      numbers: this.#tables.has(numbers) ? `nullif(${numbers}, 'NaN')` : 'NULL::DOUBLE',
      texts: this.#tables.has(texts) ? texts : 'NULL::VARCHAR',
    };
  }

  async add(
    connection: DuckDBConnection,
    start: number,
    count: number,
    columns: Lanes[],
  ): Promise<void> {
    for (const [column, { numbers, texts }] of columns.entries()) {
      if (numbers) {
        const table = await this.#reach(connection, 'numbers', column, start, count);
        await appendNumbers(connection, table, numbers);
      }
      if (texts) {
        const table = await this.#reach(connection, 'texts', column, start, count);
        const cells = `list_resize(from_json(?, '["VARCHAR"]'), ${count})`;
        await connection.run(`INSERT INTO ${table} SELECT unnest(${cells})`, [texts]);
      }
    }
  }

  /** The lane's table, filled with nulls up to `start` and about to get `count` rows. */
  async #reach(
    connection: DuckDBConnection,
    lane: Lane,
    column: number,
    start: number,
    count: number,
  ): Promise<string> {
    const key = `${lane}${column}`;
    const table = this.#tables.get(key) ?? { name: this.#engine.newTableName(), rows: 0 };
    if (!this.#tables.has(key)) {
      await connection.run(`CREATE TABLE ${table.name} (${key} ${laneTypes[lane]})`);
    }
    if (table.rows < start) {
      await connection.run(
        `INSERT INTO ${table.name} SELECT NULL FROM range(${start - table.rows})`,
      );
    }
    this.#tables.set(key, { name: table.name, rows: start + count });
    return table.name;
  }
}

async function appendNumbers(
  connection: DuckDBConnection,
  table: string,
  numbers: Float64Array,
): Promise<void> {
  const { DOUBLE, DuckDBDataChunk } = await import('@duckdb/node-api');
  const { default: raw } = await import('@duckdb/node-bindings');
  const appender = await connection.createAppender(table);
  const chunk = DuckDBDataChunk.create([DOUBLE]);
  const vector = raw.data_chunk_get_vector(chunk.chunk, 0);
  for (let at = 0; at < numbers.length; at += CHUNK_ROWS) {
    const piece = numbers.subarray(at, at + CHUNK_ROWS);
    chunk.rowCount = piece.length;
    raw.copy_data_to_vector(
      vector,
      0,
      piece.buffer as ArrayBuffer,
      piece.byteOffset,
      piece.byteLength,
    );
    appender.appendDataChunk(chunk);
  }
  appender.closeSync();
}
