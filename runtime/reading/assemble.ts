import { ScriptError } from '../errors.ts';
import { engineType, familyOf, type ColumnType } from '../tables/column-type.ts';
import { quoteText } from '../tables/engine.ts';
import { columnKey, Table, type Cell, type Reading, type Unit } from '../tables/table.ts';
import { kinds, printed } from '../typing/conversion.ts';
import type { Batch } from './batch.ts';
import { isUntyped, type RawColumn, type ReadOptions } from './format.ts';
import { formatOf, formats } from './formats.ts';
import { nameColumns, type NamedColumn } from './names.ts';
import { blame } from './records.ts';
import type { Source } from './source.ts';

type Holds = RawColumn['holds'];

/** The files' rows as one table, in which `text` and `number` columns are still STRING. */
export interface Assembly {
  table: Table;
  holds: Holds[];
  /** The `mixed` columns that some files store as numbers, and the others have as typed text. */
  blended: number[];
}

interface Named {
  batch: Batch;
  columns: Map<string, NamedColumn>;
}

const typeOf = (holds: Holds): ColumnType => (isUntyped(holds) ? 'STRING' : holds);

const isNumber = (holds: Holds): boolean =>
  isUntyped(holds) ? holds === 'number' : kinds[familyOf(holds)] === 'number';

/** Joins the batches by column name. */
export async function assemble(
  batches: readonly Batch[],
  units: ReadonlyMap<Source, Unit>,
  reading: Reading,
): Promise<Assembly> {
  const { options } = batches[0]!.sources[0]!;
  const named = (await nameColumns(batches)).map((columns, index): Named => ({
    batch: batches[index]!,
    columns: new Map(columns.map((each) => [columnKey(each.name), each])),
  }));
  const names = chooseNames(named, options);
  const held = names.map((name) =>
    named
      .flatMap(({ columns }) => columns.get(columnKey(name))?.holds ?? [])
      .filter((each) => each !== 'nothing'),
  );
  const holds = held.map(commonHolds);
  const blended = [...held.keys()].filter(
    (i) => holds[i] === 'mixed' && held[i]!.every((each) => each === 'text' || isNumber(each)),
  );

  const parts = named.map(({ batch, columns }) => ({
    from: batch.from,
    order: batch.order,
    cells: names.map((name, i) =>
      cellOf(columns.get(columnKey(name)), holds[i]!, options, reading),
    ),
    // A read numbers its units one after another.
    unit: `(${units.get(batch.sources[0]!)!.id} + source)`,
    line: 'line',
  }));
  const columns = names.map((name, index) => ({ name, type: typeOf(holds[index]!) }));
  const table = new Table({ columns, parts, units: [...units.values()], rejects: [] });
  return { table, holds, blended };
}

/** Where files differ in a column's type, its values go back to text and are typed together. */
function commonHolds(all: readonly Holds[]): Holds {
  if (all.every((holds) => holds === all[0])) return all[0] ?? 'text';
  if (all.includes('STRING') || all.includes('BINARY')) return 'STRING';
  if (all.includes('string') || all.includes('mixed')) return 'mixed';
  if (all.every(isNumber)) return 'number';
  return all.some(isNumber) ? 'mixed' : 'text';
}

/** A stored number has a decimal point, whatever the notation of the text around it. */
function readingFor(own: Holds, reading: Reading): Reading {
  if (own !== 'mixed' && !isNumber(own)) return reading;
  const amidCommas = own === 'mixed' && reading.decimalSeparator === ',';
  return { ...reading, decimalSeparator: '.', amidCommas };
}

function cellOf(
  column: NamedColumn | undefined,
  holds: Holds,
  { trim, nullValues }: ReadOptions,
  reading: Reading,
): Cell {
  const type = typeOf(holds);
  if (type !== 'STRING') {
    return { value: column?.holds === holds ? column.sql : `NULL::${engineType(type)}` };
  }

  let sql = column?.sql ?? 'NULL::VARCHAR';
  const own = typeOf(column?.holds ?? 'text');
  if (own === 'BINARY') sql = `CAST(${sql} AS VARCHAR)`;
  else if (own !== 'STRING') sql = printed(sql, own);
  if (trim) sql = `nullif(regexp_replace(${sql}, '^[\\s\\pZ]+|[\\s\\pZ]+$', '', 'g'), '')`;
  if (nullValues?.length) {
    sql = `CASE WHEN ${sql} NOT IN (${nullValues.map(quoteText).join()}) THEN ${sql} END`;
  }
  const text = {
    sql,
    reading: readingFor(column?.holds ?? holds, reading),
    widest: column?.widest,
  };
  return { value: sql, text };
}

function chooseNames(named: readonly Named[], { schema, columns }: ReadOptions): string[] {
  const found = new Map<string, string>();
  for (const [key, { name }] of named.flatMap((each) => [...each.columns])) {
    if (!found.has(key)) found.set(key, name);
  }
  const declared = new Map(schema?.map(({ name }) => [columnKey(name), name]));
  const asked = columns ?? [...(schema ? declared : found).values()];
  const names = asked.map((n) => declared.get(columnKey(n)) ?? found.get(columnKey(n)) ?? n);

  const first = named[0]!.batch.sources[0]!;
  const { run } = first;
  for (const { batch, columns: own } of named) {
    const source = batch.sources[0]!;
    const { sparse } = formats[formatOf(source.content, source.options)];
    // A sparse file with no rows has no columns to go by.
    const has = (key: string): boolean => (sparse ? found.has(key) || !own.size : own.has(key));
    const missing = names.filter((name) => !has(columnKey(name)));
    if (!missing.length) continue;
    const lacks = `${source.content.label} has no column "${missing.join('", "')}"`;
    const present = `It has: ${[...own.values()].map(({ name }) => name).join(', ')}.`;
    if (schema ?? columns) {
      const error = new ScriptError('COLUMN_MISMATCH', `${lacks}. ${present}`);
      throw blame(
        run,
        batch.sources.map(({ snapshot }) => snapshot),
        error,
      );
    }
    throw mismatch(named, `${lacks}, which other files have. ${present}`);
  }

  const keys = new Set(names.map(columnKey));
  const others = [...found].filter(([key]) => !keys.has(key)).map(([, name]) => `"${name}"`);
  if (schema && others.length) {
    run.log.info(`${first.content.label}: left out ${others.join(', ')}, as not in the schema.`);
  }
  return names;
}

/** The files that differ from most of the others are the ones at fault. */
function mismatch(named: readonly Named[], message: string): ScriptError {
  const byColumns = Map.groupBy(named, ({ columns }) => [...columns.keys()].sort().join('\n'));
  const groups = [...byColumns.values()].map((each) => each.flatMap(({ batch }) => batch.sources));
  const odd = groups
    .sort((a, b) => b.length - a.length)
    .slice(1)
    .flat();
  const wayOut = 'To read the columns that all have, give columns or schema.';
  const error = new ScriptError('COLUMN_MISMATCH', `${message} ${wayOut}`);
  return blame(
    odd[0]!.run,
    odd.map(({ snapshot }) => snapshot),
    error,
  );
}
