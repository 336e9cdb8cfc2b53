import { engineOf } from '../tables/engine.ts';
import { columnKey } from '../tables/table.ts';
import { logSkipped } from './layout.ts';
import type { Batch } from './batch.ts';
import type { RawColumn } from './format.ts';

/** A batch's column with its final name, and its SQL. */
export interface NamedColumn extends RawColumn {
  sql: string;
}

/**
 * Trims the names, calls a blank one `column3` and a repeated one `qty_2`, and leaves out the
 * columns at either edge that have neither a name nor a value.
 */
export async function nameColumns(batch: Batch): Promise<NamedColumn[]> {
  const all = batch.columns.map(({ name, holds }, i) => ({
    name: name.trim(),
    holds,
    sql: `t${i}`,
  }));
  const columns = await withoutEmptyEdges(batch, all);
  const given = new Set(columns.map(({ name }) => columnKey(name)));
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return columns.map((column, index) => {
    const base = column.name || `column${index + 1}`;
    let name = base;
    const isFree = (key: string): boolean =>
      !taken.has(key) && (name === column.name || !given.has(key));
    while (!isFree(columnKey(name))) {
      repeats.set(base, (repeats.get(base) ?? 1) + 1);
      name = `${base}_${repeats.get(base)}`;
    }
    taken.add(columnKey(name));
    return { ...column, name };
  });
}

async function withoutEmptyEdges(batch: Batch, columns: NamedColumn[]): Promise<NamedColumn[]> {
  // Without a header, a column's place is its name, so it must not depend on the values.
  if (!columns.some(({ name }) => name) || (columns[0]!.name && columns.at(-1)!.name))
    return columns;
  const source = batch.sources[0]!;
  const tests = columns.map(({ name, sql }) =>
    name ? 'true' : `bool_or(trim(CAST(${sql} AS VARCHAR)) <> '')`,
  );
  const engine = await engineOf(source.run);
  const [used] = await engine.rows(`SELECT ${tests.join()} FROM ${batch.from}`);
  const kept = columns.slice(used!.indexOf(true), used!.lastIndexOf(true) + 1);
  logSkipped(source, columns.length - kept.length, 'empty column');
  return kept;
}
