import type { DuckDBConnection } from '@duckdb/node-api';
import pLimit from 'p-limit';
import { ScriptError } from '../errors.ts';
import { perRun, type Run } from '../run/run.ts';
import type { Column } from '../tables/column-type.ts';
import { type Engine, engineOf } from '../tables/engine.ts';
import { flatten } from '../tables/flatten.ts';
import { assertDistinctNames, type Cell, Table } from '../tables/table.ts';
import { readBatch } from './input.ts';
import { batchRows, type InputBatch, type Lanes, type OutputColumn } from './lanes.ts';
import { type Candidate, candidatesFor, inInputOrder, chooseTypes } from './output.ts';
import { Staging } from './staging.ts';

/** Does one piece of work after another on a second connection, while the script computes. */
const besideOf = perRun((run) => {
  const connection = engineOf(run).then((engine) => engine.connect());
  const queue = pLimit(1);
  run.onEnd(() => queue(() => {}));
  return <T>(work: (connection: DuckDBConnection) => Promise<T>): Promise<T> => {
    const result = queue(async () => work(await connection));
    // It is awaited later, or never if the script fails first.
    result.catch(() => {});
    return result;
  };
});

/** One walk of a script over a table's rows, and the columns that it makes on the way. */
export class Pass {
  readonly #run: Run;
  readonly #engine: Engine;
  readonly #staging: Staging;
  /** The input, stored so that its rows have numbers. Null for `fromRows`. */
  #source: { table: Table; stored: string } | null = null;
  /** The indexes of the columns that the script gets. */
  #used: readonly number[] = [];
  #rowCount = 0;
  #read = 0;
  #written = 0;
  #nextBatch: Promise<InputBatch | null> = Promise.resolve(null);
  #lastWrite: Promise<void> = Promise.resolve();

  private constructor(run: Run, engine: Engine) {
    this.#run = run;
    this.#engine = engine;
    this.#staging = new Staging(engine);
  }

  static async open(run: Run, table: Table | null, used: readonly number[]): Promise<Pass> {
    const pass = new Pass(run, await engineOf(run));
    pass.#used = used;
    if (table) await pass.#load(table);
    return pass;
  }

  async #load(table: Table): Promise<void> {
    const flat = flatten(table);
    const stored = await this.#engine.store(`FROM ${flat.sql}`);
    this.#source = { table: table.with({ parts: [flat.partOver(stored)] }), stored };
    this.#rowCount = await this.#engine.count(stored);
    this.#fetchAhead();
  }

  async read(): Promise<InputBatch | null> {
    const batch = await this.#nextBatch;
    if (batch && this.#read < this.#rowCount) {
      this.#run.progress({ task: 'Going through rows', done: this.#read, total: this.#rowCount });
    }
    this.#fetchAhead();
    return batch;
  }

  #fetchAhead(): void {
    const { table, stored } = this.#source ?? {};
    const start = this.#read;
    const count = Math.min(batchRows(this.#used.length), this.#rowCount - start);
    this.#read += count;
    this.#nextBatch =
      table && stored && count > 0
        ? besideOf(this.#run)((side) =>
            readBatch(side, stored, table.columns, this.#used, { start, count }),
          )
        : Promise.resolve(null);
  }

  async write(count: number, columns: Lanes[]): Promise<void> {
    await this.#lastWrite;
    const start = this.#written;
    this.#written += count;
    this.#lastWrite = besideOf(this.#run)((side) => this.#staging.add(side, start, count, columns));
  }

  /** The file and line of a row, or else its number. */
  async locate(index: number): Promise<string> {
    const [row] = this.#source
      ? await this.#engine.rows<[number | null, bigint | null]>(
          `SELECT unit, line FROM ${this.#source.stored} WHERE rowid = ${index}`,
        )
      : [];
    return (row && this.#source?.table.locate(...row)) ?? `row ${index + 1}`;
  }

  /** The input's rows for which the script's one column is true. */
  async filtered(): Promise<Table> {
    const { table, stored } = this.#source!;
    const from = await this.#joined();
    const kept = `SELECT ${stored}.* FROM ${from} WHERE ${this.#staging.cells(0).numbers} = 1`;
    return table.with({ parts: [{ ...table.parts[0]!, from: await this.#engine.store(kept) }] });
  }

  /** The script's columns, with the origins of the input's rows, and after its columns if `keep`. */
  async built(outputs: OutputColumn[], keep: boolean): Promise<Table> {
    assertDistinctNames(outputs.map(({ name }) => name));
    if (!keep && outputs.length === 0) return this.#withoutKeys();
    const from = await this.#joined();
    const chosen = await this.#choose(outputs);

    const source = this.#source?.table;
    const carried = keep
      ? `${this.#source!.stored}.*`
      : source
        ? 'unit, line'
        : 'NULL::INTEGER AS unit, NULL::BIGINT AS line';
    const items = [carried, ...chosen.map(({ value }, index) => `${value} AS made${index}`)];
    const stored = await this.#engine.store(`SELECT ${items.join(', ')} FROM ${from}`);

    const columns: Column[] = outputs.map(({ name }, index) => ({
      name,
      type: chosen[index]!.type,
    }));
    const cells: Cell[] = outputs.map((_, index) => ({ value: `made${index}` }));
    if (keep) {
      columns.unshift(...source!.columns);
      cells.unshift(...source!.parts[0]!.cells);
    }
    const parts = [{ from: stored, cells, unit: 'unit', line: 'line' }];
    const table = new Table({ units: [], rejects: [], ...source, columns, parts });
    return keep ? table.withLastInPlace() : inInputOrder(table, source);
  }

  /** With no rows there are no keys to go by, and the input's columns are the best guess. */
  #withoutKeys(): Table {
    if (this.#written > 0) {
      throw new ScriptError(
        'BAD_ARGUMENT',
        'No row has a key. A row is an object such as { qty: 1 }.',
      );
    }
    const input = this.#source?.table ?? Table.over('range(0)', []);
    return input.blank(input.columns).with({ guessed: true });
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#nextBatch, this.#lastWrite]);
    const names = [this.#source?.stored ?? [], this.#staging.tableNames].flat();
    if (names.length) await this.#engine.run(names.map((name) => `DROP TABLE ${name};`).join(''));
  }

  async #joined(): Promise<string> {
    await this.#lastWrite;
    const rows = this.#source?.stored ?? `range(${this.#written})`;
    return [rows, ...this.#staging.tableNames].join(' POSITIONAL JOIN ');
  }

  #choose(outputs: OutputColumn[]): Promise<Candidate[]> {
    const source = this.#source?.table;
    const choices = outputs.map((output, index) => {
      const like = source?.columns[source.find(output.like ?? output.name)]?.type ?? null;
      return {
        name: output.name,
        candidates: candidatesFor(output, this.#staging.cells(index), like),
      };
    });
    return chooseTypes(this.#engine, this.#staging.tableNames.join(' POSITIONAL JOIN '), choices);
  }
}
