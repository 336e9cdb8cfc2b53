import type { DuckDBConnection } from '@duckdb/node-api';
import pLimit from 'p-limit';
import { ScriptError } from '../errors.ts';
import { perRun, type Run } from '../run/run.ts';
import type { Column } from '../tables/column-type.ts';
import { type Engine, engineOf } from '../tables/engine.ts';
import { flatten, linedUp } from '../tables/flatten.ts';
import { assertDistinctNames, type Cell, Table } from '../tables/table.ts';
import { type Input, readBatch, storeInput } from './input.ts';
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
  /** Null for `fromRows`. */
  #source: Table | null = null;
  #input: Input | null = null;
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
    if (table) {
      pass.#source = await linedUp(pass.#engine, table);
      pass.#input = await storeInput(pass.#engine, pass.#source, used);
      pass.#fetchAhead(pass.#input);
    }
    return pass;
  }

  async read(): Promise<InputBatch | null> {
    const [batch, input] = [await this.#nextBatch, this.#input];
    if (!batch || !input) return null;
    if (this.#read < input.rowCount) {
      this.#run.progress({ task: 'Going through rows', done: this.#read, total: input.rowCount });
    }
    this.#fetchAhead(input);
    return batch;
  }

  #fetchAhead(input: Input): void {
    const start = this.#read;
    const count = Math.min(batchRows(input.lanes.length), input.rowCount - start);
    this.#read += count;
    this.#nextBatch =
      count > 0
        ? besideOf(this.#run)((side) => readBatch(side, input, { start, count }))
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
          `SELECT unit, line FROM ${this.#source.sql} LIMIT 1 OFFSET ${index}`,
        )
      : [];
    return (row && this.#source?.locate(...row)) ?? `row ${index + 1}`;
  }

  /** The input's rows for which the script's one column is true. */
  async filtered(): Promise<Table> {
    await this.#lastWrite;
    const flat = flatten(this.#source!);
    const verdicts = await this.#storeMade([`${this.#staging.cells(0).numbers} = 1`]);
    const kept = `(FROM ${flat.sql} POSITIONAL JOIN ${verdicts} WHERE made0)`;
    return this.#source!.with({ parts: [flat.partOver(kept)] });
  }

  /** The script's columns, with the origins of the input's rows, and after its columns if `keep`. */
  async built(outputs: OutputColumn[], keep: boolean): Promise<Table> {
    assertDistinctNames(outputs.map(({ name }) => name));
    if (!keep && outputs.length === 0) return this.#withoutKeys();
    await this.#lastWrite;
    const chosen = await this.#choose(outputs);
    const made = await this.#storeMade(chosen.map(({ value }) => value));

    const columns: Column[] = outputs.map(({ name }, index) => ({
      name,
      type: chosen[index]!.type,
    }));
    const cells: Cell[] = outputs.map((_, index) => ({ value: `made${index}` }));
    if (!this.#source) return Table.over(made, columns, 'made');

    const carried = keep ? this.#source : this.#source.pick([]);
    const flat = flatten(carried);
    const part = flat.partOver(`(FROM ${flat.sql} POSITIONAL JOIN ${made})`);
    const table = new Table({
      ...carried,
      columns: [...carried.columns, ...columns],
      parts: [{ ...part, cells: [...part.cells, ...cells] }],
    });
    return keep ? table.withLastInPlace() : inInputOrder(table, this.#source);
  }

  /** With no rows there are no keys to go by, and the input's columns are the best guess. */
  #withoutKeys(): Table {
    if (this.#written > 0) {
      throw new ScriptError(
        'BAD_ARGUMENT',
        'No row has a key. A row is an object such as { qty: 1 }.',
      );
    }
    const input = this.#source ?? Table.over('range(0)', []);
    return input.blank(input.columns).with({ guessed: true });
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#nextBatch, this.#lastWrite]);
    const names = [this.#input?.stored ?? [], this.#staging.tableNames].flat();
    if (names.length) await this.#engine.run(names.map((name) => `DROP TABLE ${name};`).join(''));
  }

  /** Stores values from the lanes as `made0`, `made1`, …, with a row for each of the script's. */
  async #storeMade(values: string[]): Promise<string> {
    const from = [`range(${this.#written})`, ...this.#staging.tableNames].join(' POSITIONAL JOIN ');
    const items = values.map((value, index) => `${value} AS made${index}`);
    return this.#engine.store(`SELECT ${items.join(', ')} FROM ${from}`);
  }

  async #choose(outputs: OutputColumn[]): Promise<Candidate[]> {
    const source = this.#source;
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
