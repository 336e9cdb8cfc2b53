// The verbs that change only which columns there are. None of them touches a row.
import { ScriptError } from '../errors.ts';
import type { Run } from '../run/run.ts';
import { type Column, engineType } from '../tables/column-type.ts';
import { engineOf, quoteText } from '../tables/engine.ts';
import { assertDistinctNames, columnKey, type Table } from '../tables/table.ts';
import { castColumns } from '../typing/cast.ts';

export function select(table: Table, names: readonly string[]): Table {
  assertDistinctNames(names);
  return keeping(
    table,
    names.map((name) => table.indexOf(name)),
  );
}

export function drop(table: Table, names: readonly string[]): Table {
  const dropped = new Set(names.map((name) => table.indexOf(name)));
  return keeping(
    table,
    [...table.columns.keys()].filter((index) => !dropped.has(index)),
  );
}

function keeping(table: Table, indexes: number[]): Table {
  if (indexes.length === 0 && !table.guessed)
    throw new ScriptError('BAD_ARGUMENT', 'No column would be left.');
  return table.pick(indexes);
}

export function rename(given: Table, names: Record<string, string>): Table {
  const table = given.having(Object.keys(names));
  const renamed = new Map(Object.entries(names).map(([from, to]) => [table.indexOf(from), to]));
  const columns = table.columns.map(({ name, type }, index) => ({
    name: renamed.get(index) ?? name,
    type,
  }));
  const newNames = [...renamed.values()].map(columnKey);
  // A guessed column gives way to one that the script names.
  const kept = [...columns.keys()].filter(
    (index) =>
      !table.guessed || renamed.has(index) || !newNames.includes(columnKey(columns[index]!.name)),
  );
  assertDistinctNames(kept.map((index) => columns[index]!.name));
  return table.with({ columns }).pick(kept);
}

/** Adds a column that has one value, given as its text, in every row. */
export function withConstant(table: Table, column: Column, text: string | null): Table {
  const value = `CAST(${text === null ? 'NULL' : quoteText(text)} AS ${engineType(column.type)})`;
  return table
    .with({
      columns: [...table.columns, column],
      parts: table.parts.map((part) => ({ ...part, cells: [...part.cells, { value }] })),
    })
    .withLastInPlace();
}

/** Adds the one cell of `single` to every row. */
export async function addConstant(run: Run, table: Table, single: Table): Promise<Table> {
  const engine = await engineOf(run);
  const [row] = await engine.rows<[string | null]>(`SELECT c0::VARCHAR FROM ${single.sql} LIMIT 1`);
  return withConstant(table, single.columns[0]!, row?.[0] ?? null);
}

/** Just these columns, in this order and spelling, with nulls for those that the table lacks. */
export function arranged(table: Table, columns: readonly Column[]): Table {
  const missing = columns.filter(({ name }) => table.find(name) < 0);
  const whole = missing.reduce((so, column) => withConstant(so, column, null), table);
  const picked = select(
    whole,
    columns.map(({ name }) => name),
  );
  return picked.with({
    columns: picked.columns.map(({ type }, index) => ({ name: columns[index]!.name, type })),
  });
}

/** Just the schema's columns, so typed. */
export async function declare(run: Run, table: Table, schema: readonly Column[]): Promise<Table> {
  const declared = arranged(table, schema).with({ guessed: false });
  const others = table.columns.filter(({ name }) => declared.find(name) < 0);
  if (others.length > 0) {
    const names = others.map(({ name }) => `"${name}"`).join(', ');
    run.log.once('info', `fromRows: left out ${names}, as not in the schema.`);
  }
  const types = schema.map(({ type }) => type);
  return castColumns(run, declared, types, 'declared');
}
