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
  const candidates: Candidate[][] = [];
  for (const batch of batches) {
    const all = batch.columns.map((column, index) => ({
      name: (fieldNames.get(column) ?? column.name).trim(),
      identity: isField(column) ? identityOf(column) : column.name.trim(),
      holds: column.holds,
      widest: column.widest,
      sql: `t${index}`,
    }));
    candidates.push(withoutBlanks(await withoutEmptyEdges(batch, all)));
  }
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

async function withoutEmptyEdges(batch: Batch, columns: Candidate[]): Promise<Candidate[]> {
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
