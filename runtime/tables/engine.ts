import { availableParallelism } from 'node:os';
import type { DuckDBConnection, DuckDBValue } from '@duckdb/node-api';
import { perRun, type Run } from '../run/run.ts';
import type { Table } from './table.ts';
import { openDuckDb } from './duckdb.ts';

const MAX_THREADS = 4;

function threadsFor(cores: number): number {
  return Math.max(1, Math.min(cores, MAX_THREADS));
}

/** One run's DuckDB, which can reach the run's scratch folder and nothing else. */
export class Engine {
  /** Runs one statement at a time; `connect` gives another for work that goes on beside it. */
  readonly connection: DuckDBConnection;
  readonly connect: () => Promise<DuckDBConnection>;
  #tables = 0;

  constructor(connection: DuckDBConnection, connect: () => Promise<DuckDBConnection>) {
    this.connection = connection;
    this.connect = connect;
  }

  async run(sql: string, params?: DuckDBValue[]): Promise<void> {
    await this.connection.run(sql, params);
  }

  /** A small result, whole. BIGINT comes as a bigint. */
  async rows<Row extends unknown[] = DuckDBValue[]>(
    sql: string,
    params?: DuckDBValue[],
  ): Promise<Row[]> {
    return (await this.connection.runAndReadAll(sql, params)).getRows() as Row[];
  }

  async count(from: string): Promise<number> {
    const [row] = await this.rows(`SELECT count(*) FROM ${from}`);
    return Number(row![0]);
  }

  /** Sooner than counting `table.sql`, as DuckDB knows the size of what it has stored. */
  async countRows({ parts }: Table): Promise<number> {
    const counts = parts.map(({ from }) => `SELECT count(*) FROM ${from}`);
    const rows = await this.rows<[bigint]>(counts.join(' UNION ALL '));
    return rows.reduce((sum, [count]) => sum + Number(count), 0);
  }

  /** Leaves one core free, or no longer, for a database on this machine that mustn't be slowed. */
  spareACore(spare: boolean): Promise<void> {
    return this.run(`SET threads = ${threadsFor(availableParallelism() - Number(spare))}`);
  }

  newTableName(): string {
    return `table_${++this.#tables}`;
  }

  /** Stores a query's rows, in order, in a new table and gives its name. */
  async store(select: string, params?: DuckDBValue[]): Promise<string> {
    const name = this.newTableName();
    await this.run(`CREATE TABLE ${name} AS ${select}`, params);
    return name;
  }
}

/** DuckDB's share of a run's memory. Past it, tables spill to scratch. */
export function engineMb(run: Run): number {
  return Math.floor(run.request.limits.memoryMb / 4);
}

export const engineOf = perRun((run): Promise<Engine> => {
  const opening = openDuckDb({
    threads: String(threadsFor(availableParallelism())),
    memory_limit: `${engineMb(run)}MiB`,
    temp_directory: `${run.scratch}/spill`,
  });
  const connections: Promise<DuckDBConnection>[] = [];
  let ended = false;

  async function connect(): Promise<DuckDBConnection> {
    const instance = await opening;
    if (ended) throw new Error('The run has ended.');
    connections.push(instance.connect());
    return connections.at(-1)!;
  }

  // An interrupt that comes just as a statement starts is lost, so it is repeated.
  const interrupter = setInterval(() => {
    if (!run.signal.aborted && !ended) return;
    for (const each of connections)
      each.then((connection) => connection.interrupt()).catch(() => {});
  }, 100);

  const engine = start(run, connect);
  run.onEnd(() => {
    ended = true;
    // Freeing large tables takes a while, and the report needn't wait for it.
    setTimeout(async () => {
      // Closing a handle that a thread is still using would crash the runner, in its next run.
      await Promise.allSettled([engine]);
      await Promise.allSettled(connections.map(async (each) => (await each).run('SELECT 1')));
      clearInterval(interrupter);
      await Promise.allSettled(connections.map(async (each) => (await each).closeSync()));
      await opening.then((instance) => instance.closeSync()).catch(() => {});
    });
  });
  return engine;
});

async function start(run: Run, connect: Engine['connect']): Promise<Engine> {
  const engine = new Engine(await connect(), connect);
  // The first three keep wide tables out of their file. The search for common subexpressions takes
  // time with the square of a table's columns.
  await engine.run(`
    PRAGMA disable_checkpoint_on_shutdown;
    SET checkpoint_threshold = '1000TB';
    SET enable_optimistic_write = false;
    SET GLOBAL max_expression_depth = 100000;
    SET disabled_optimizers = 'common_subexpressions';
    SET allowed_directories = [${quoteText(run.scratch)}];
    SET enable_external_access = false;
    SET allowed_configs = ['threads', 'max_expression_depth'];
    SET lock_configuration = true`);
  return engine;
}

/** Text as a DuckDB literal. */
export function quoteText(text: string): string {
  const literal = `'${text.replaceAll("'", "''")}'`;
  return text.includes('\0') ? `(${literal.replaceAll('\0', "' || chr(0) || '")})` : literal;
}

/** A name as a DuckDB identifier. */
export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** As one text, which DuckDB plans far sooner than a thousand literals. */
export function numberList(numbers: readonly number[]): string {
  return `('[${numbers.join()}]'::BIGINT[])`;
}
