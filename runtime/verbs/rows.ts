// The verbs that choose and order rows. Each row keeps its origin.
import type { Run } from '../run/run.ts';
import { engineOf } from '../tables/engine.ts';
import { flatten, numbered } from '../tables/flatten.ts';
import type { Table } from '../tables/table.ts';

export async function rearranged(
  run: Run,
  table: Table,
  select: (from: string) => string,
): Promise<Table> {
  const flat = flatten(table);
  const stored = await (await engineOf(run)).store(select(flat.sql));
  return table.with({ parts: [flat.partOver(stored)] });
}

export function head(run: Run, table: Table, count: number): Promise<Table> {
  return rearranged(run, table, (from) => `FROM ${from} LIMIT ${count}`);
}

/** The rows for which a condition on the window of their keys holds. */
function byKeys(
  run: Run,
  table: Table,
  names: readonly string[],
  condition: string,
): Promise<Table> {
  const indexes = names.length
    ? names.map((name) => table.indexOf(name))
    : [...table.columns.keys()];
  const keys = indexes.map((index) => `c${index}`).join(', ') || 'NULL';
  return rearranged(
    run,
    table,
    (from) =>
      `FROM ${numbered(from)} WINDOW keys AS (PARTITION BY ${keys}) QUALIFY ${condition} ORDER BY position`,
  );
}

export function distinct(run: Run, table: Table, names: readonly string[]): Promise<Table> {
  return byKeys(run, table, names, 'position = min(position) OVER keys');
}

export function duplicates(run: Run, table: Table, names: readonly string[]): Promise<Table> {
  return byKeys(run, table, names, 'count(*) OVER keys > 1');
}
