import { numberList } from '../tables/engine.ts';
import type { Part } from '../tables/table.ts';
import type { Format, RawColumn, RawTable } from './format.ts';
import { assertColumnCount } from './limits.ts';
import { ScratchRows } from './row-file.ts';
import type { Source } from './source.ts';
import { newStore } from './store.ts';

/** The rows of files with the same columns, stored together so that many files cost few queries. */
export interface Batch {
  sources: readonly Source[];
  columns: readonly RawColumn[];
  /** Has the columns `t0`, `t1`, …, `line`, and a row's place in `sources` as `source`. */
  from: string;
  order?: Part['order'];
}

/** A row, by its file's place in the batch. */
export interface RowPlace {
  at: number;
  line: number;
}

/** The `source` and `line` of some rows, as a subquery. */
export function placesOf(rows: readonly RowPlace[]): string {
  return `(SELECT unnest(${numberList(rows.map(({ at }) => at))}) AS source,
    unnest(${numberList(rows.map(({ line }) => line))}) AS line)`;
}

/** Reads files of one format, keeping their order. */
export type BatchReader = (sources: readonly Source[]) => Promise<Batch[]>;

/** Splits a list wherever the key changes. */
export function runsOf<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const runs: Item[][] = [];
  let last: unknown;
  for (const item of items) {
    const key = keyOf(item);
    if (runs.length && key === last) runs.at(-1)!.push(item);
    else runs.push([item]);
    last = key;
  }
  return runs;
}

export interface Parsed {
  source: Source;
  raw: RawTable;
}

export function fileByFile(load: () => Promise<Format>): BatchReader {
  return async (sources) => {
    const format = await load();
    const parsed: Parsed[] = [];
    for (const source of sources) parsed.push({ source, raw: await source.attempt(format) });
    return storeParsed(parsed);
  };
}

export async function storeParsed(parsed: readonly Parsed[]): Promise<Batch[]> {
  const rowsOf = ({ source, raw }: Parsed): ScratchRows | undefined =>
    source.rowFiles.find(({ from }) => from === raw.from);
  const keyOf = (each: Parsed): unknown => (rowsOf(each) ? JSON.stringify(each.raw.columns) : each);

  const batches: Batch[] = [];
  for (const alike of runsOf(parsed, keyOf)) {
    for (const { source, raw } of alike) source.learn(raw);
    const { source, raw } = alike[0]!;
    const { columns } = raw;
    const files = alike.flatMap((each) => rowsOf(each) ?? []);
    const cells = columns.map((_, index) => `, t${index}`).join('');
    const select = files.length
      ? `FROM ${ScratchRows.select(files, columns)}`
      : `SELECT line, 0 AS source ${cells} FROM ${raw.from}`;
    const rows = await source.attempt(async () => {
      assertColumnCount(source.content.label, columns.length);
      const store = await newStore(source.run, {
        columns: columns.length,
        rows: files.reduce((sum, file) => sum + file.count, 0),
        bytes: files.reduce((sum, file) => sum + file.size, 0),
      });
      await store.create(select);
      return { from: `(SELECT *, rowid AS place FROM ${store.from})`, order: 'place' };
    });
    batches.push({ sources: alike.map((each) => each.source), columns, ...rows });
  }
  return batches;
}
