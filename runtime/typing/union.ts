import { ScriptError } from '../errors.ts';
import type { Run } from '../run/run.ts';
import type { ColumnType } from '../tables/column-type.ts';
import { engineOf } from '../tables/engine.ts';
import { columnKey, type Table } from '../tables/table.ts';
import { convert } from './conversion.ts';
import { widen, widenFurther } from './widen.ts';

/** All rows of the tables, matched by column name, with types widened without loss. */
export async function unionTables(run: Run, tables: readonly Table[]): Promise<Table> {
  const first = tables.find(({ guessed }) => !guessed) ?? tables[0]!;
  const aligned = tables.map((table) =>
    table.guessed
      ? table.blank(first.columns).with({ guessed: first.guessed })
      : align(first, table),
  );
  const types: ColumnType[] = [];
  for (const index of first.columns.keys()) types.push(await commonType(run, aligned, index));

  for (;;) {
    const converted: Table[] = [];
    const tooNarrow = new Set<number>();
    for (const table of aligned) {
      const conversion = await convert(run, table, types, 'exact');
      converted.push(conversion.table);
      for (const { column } of conversion.obstacles) tooNarrow.add(table.indexOf(column));
    }
    if (!tooNarrow.size) return concatenate(converted);
    for (const index of tooNarrow) types[index] = widenFurther(types[index]!);
  }
}

function concatenate(tables: readonly Table[]): Table {
  return tables[0]!.with({
    parts: tables.flatMap((table) => table.parts),
    units: [...new Set(tables.flatMap((table) => table.units))],
    rejects: [...new Set(tables.flatMap((table) => table.rejects))],
  });
}

function align(first: Table, table: Table): Table {
  const own = new Map(table.columns.map(({ name }, index) => [columnKey(name), index]));
  const indexes = first.columns.map(({ name }) => own.get(columnKey(name)) ?? -1);
  if (indexes.length === own.size && !indexes.includes(-1)) {
    return indexes.every((index, at) => index === at) ? table : table.pick(indexes);
  }
  const only = (a: Table, b: Table): string =>
    a.columns.flatMap(({ name }) => (b.find(name) < 0 ? [`"${name}"`] : [])).join(', ') || 'none';
  throw new ScriptError(
    'COLUMN_MISMATCH',
    `The tables have different columns. Only in the first: ${only(first, table)}. Only in the ` +
      `other: ${only(table, first)}. Use select, rename or addColumn to make them agree.`,
  );
}

/** A text column with no values, as a header-only file has, takes the type of the others. */
async function commonType(run: Run, tables: readonly Table[], index: number): Promise<ColumnType> {
  const typeOf = (table: Table): ColumnType => table.columns[index]!.type;
  const typed: ColumnType[] = tables.map(typeOf).filter((type) => type !== 'STRING');
  if (!typed.length) return 'STRING';
  const type = typed.reduce(widen);
  for (const table of tables.filter((each) => typeOf(each) === 'STRING')) {
    const engine = await engineOf(run);
    const filled = `(FROM ${table.pick([index]).sql} WHERE c0 IS NOT NULL LIMIT 1)`;
    if (await engine.count(filled)) return widen(type, 'STRING');
  }
  return type;
}
