import { identityOf, isField, nameFields } from '../formats/documents/names.ts';
import { engineOf } from '../tables/engine.ts';
import { columnKey } from '../tables/table.ts';
import { logSkipped } from './layout.ts';
import type { Batch } from './batch.ts';
import type { RawColumn } from './format.ts';

/** A batch's column with its final name, and its SQL. */
export interface NamedColumn extends RawColumn {
  sql: string;
}

/** A column whose name may be another's too. */
interface Candidate extends NamedColumn {
  /** Tells it from others of that name: a document's field, or the name as the file spells it. */
  identity: string;
  /** It has no name, and the one of its place is another column's. */
  yields?: boolean;
}

/**
 * Each batch's columns. Trims the names, calls a blank one `column3` and a repeated one `qty_2`, and
 * leaves out the columns at either edge that have neither a name nor a value.
 */
export async function nameColumns(batches: readonly Batch[]): Promise<NamedColumn[][]> {
  const fieldNames = nameFields(batches.flatMap(({ columns }) => columns.filter(isField)));
  const used = await usedColumns(batches);
  const candidates = batches.map((batch) => {
    const all = batch.columns.map((column, index) => ({
      name: (fieldNames.get(column) ?? column.name).trim(),
      identity: isField(column) ? identityOf(column) : column.name.trim(),
      holds: column.holds,
      widest: column.widest,
      sql: `t${index}`,
    }));
    return withoutBlanks(withoutEmptyEdges(batch, all, used.get(batch)));
  });
  return numbered(candidates);
}

function withoutBlanks(columns: readonly Candidate[]): Candidate[] {
  const given = new Set(columns.map(({ name }) => columnKey(name)));
  return columns.map((column, index) => {
    const name = `column${index + 1}`;
    return column.name ? column : { ...column, name, yields: given.has(name) };
  });
}

/** Numbers the repeats of a name so that a column has the same number in every batch. */
function numbered(batches: readonly Candidate[][]): NamedColumn[][] {
  const given = new Set(batches.flat().map(({ name }) => columnKey(name)));
  const contested = new Set(batches.flatMap(contestedKeys));
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  const newSuffix = (key: string, yields = false): string => {
    let suffix = '';
    while (taken.has(key + suffix) || ((suffix || yields) && given.has(key + suffix))) {
      repeats.set(key, (repeats.get(key) ?? 1) + 1);
      suffix = `_${repeats.get(key)}`;
    }
    taken.add(key + suffix);
    return suffix;
  };

  const suffixes = new Map<string, string>();
  return batches.map((columns) => {
    const counts = new Map<string, number>();
    return columns.map(({ name, identity, yields, holds, widest, sql }) => {
      const key = columnKey(name);
      const kind = JSON.stringify([key, yields || (contested.has(key) && identity)]);
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      const id = kind + counts.get(kind);
      if (!suffixes.has(id)) suffixes.set(id, newSuffix(key, yields));
      return { name: name + suffixes.get(id), holds, widest, sql };
    });
  });
}

/** Files may spell a column `id` or `ID`, unless one of them has both. */
function contestedKeys(columns: readonly Candidate[]): string[] {
  const named = columns.filter(({ yields }) => !yields);
  return [...Map.groupBy(named, ({ name }) => columnKey(name))]
    .filter(([, alike]) => alike.some(({ identity }) => identity !== alike[0]!.identity))
    .map(([key]) => key);
}

/** For each batch, which columns have a name, or a value in some batch with the same header. */
async function usedColumns(batches: readonly Batch[]): Promise<Map<Batch, boolean[]>> {
  const used = new Map<Batch, boolean[]>();
  const headerOf = ({ columns }: Batch): string =>
    JSON.stringify(columns.map(({ name }) => columnKey(name)));
  for (const alike of Map.groupBy(batches, headerOf).values()) {
    const named = alike[0]!.columns.map(({ name }) => !!name.trim());
    // Without a header, a column's place is its name, so it must not depend on the values.
    if (!named.includes(true) || (named[0] && named.at(-1))) continue;
    const engine = await engineOf(alike[0]!.sources[0]!.run);
    const tests = named.map((has, index) =>
      has ? 'true' : `bool_or(trim(CAST(t${index} AS VARCHAR)) <> '')`,
    );
    const found = [...named];
    for (const batch of alike) {
      const [row] = await engine.rows(`SELECT ${tests.join()} FROM ${batch.from}`);
      for (const [index, has] of row!.entries()) found[index] ||= !!has;
      used.set(batch, found);
    }
  }
  return used;
}

function withoutEmptyEdges(batch: Batch, columns: Candidate[], used?: boolean[]): Candidate[] {
  if (!used) return columns;
  const kept = columns.slice(used.indexOf(true), used.lastIndexOf(true) + 1);
  logSkipped(batch.sources[0]!, columns.length - kept.length, 'empty column');
  return kept;
}
