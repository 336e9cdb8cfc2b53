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

function keysOf(table: Table, names: readonly string[]): string {
  const indexes = names.length
    ? names.map((name) => table.indexOf(name))
    : [...table.columns.keys()];
  return indexes.map((index) => `c${index}`).join(', ');
}

/** Picks the positions from the keys alone, which costs far less than a window over whole rows. */
function atPositions(run: Run, table: Table, positions: (rows: string) => string): Promise<Table> {
  const chosen = positions(numbered(table.sql));
  return rearranged(
    run,
    table,
    (from) => `FROM ${numbered(from)} WHERE position IN (${chosen}) ORDER BY position`,
  );
}

export function distinct(run: Run, table: Table, names: readonly string[]): Promise<Table> {
  const keys = keysOf(table, names);
  return atPositions(run, table, (rows) => `SELECT min(position) FROM ${rows} GROUP BY (${keys})`);
}

export function duplicates(run: Run, table: Table, names: readonly string[]): Promise<Table> {
  const keys = keysOf(table, names);
  return atPositions(
    run,
    table,
    (rows) =>
      `SELECT position FROM ${rows} QUALIFY count(*) OVER (PARTITION BY ${keys || 'NULL'}) > 1`,
  );
}
