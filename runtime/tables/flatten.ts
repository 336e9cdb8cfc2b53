import { isDeepStrictEqual } from 'node:util';
import type { Engine } from './engine.ts';
import type { Cell, Part, Table } from './table.ts';

export interface Flat {
  /** All rows in order, as a subquery in brackets. */
  sql: string;
  /** The part that reads the table back from any relation with the subquery's columns. */
  partOver(from: string): Part;
}

/**
 * One relation for all of a table's parts, for verbs that mix their rows. Unlike `Table.sql` it
 * carries each column's original text along, where all parts have it and read it alike.
 */
export function flatten({ columns, parts }: Table): Flat {
  const cells = columns.map((_, index): Cell => {
    const own = parts.map((part) => part.cells[index]!);
    const reading = own[0]!.text?.reading;
    const value = `c${index}`;
    if (!reading || own.some(({ text }) => !isDeepStrictEqual(text?.reading, reading))) {
      return { value };
    }
    const isOwnText = own.every((cell) => cell.text?.sql === cell.value);
    return { value, text: { sql: isOwnText ? value : `t${index}`, reading } };
  });

  const selects = parts.map((part) => {
    const items = cells.flatMap(({ value, text }, index) => {
      const own = part.cells[index]!;
      const item = `${own.value} AS ${value}`;
      return text && text.sql !== value ? [item, `${own.text!.sql} AS ${text.sql}`] : [item];
    });
    items.push(`${part.unit} AS unit`, `${part.line} AS line`);
    return `SELECT ${items.join(', ')} FROM ${part.from}`;
  });
  return {
    sql: `(${selects.join(' UNION ALL ')})`,
    partOver: (from) => ({ from, cells, unit: 'unit', line: 'line' }),
  };
}

/** A subquery with each row's `position` added. */
export function numbered(sql: string): string {
  return `(SELECT *, row_number() OVER () AS position FROM ${sql})`;
}

/** Past this many, a chain of callbacks costs more to plan and scan than to store. */
const MAX_POSITIONAL_JOINS = 6;

/**
 * The table in a form that can be joined by position, which saves copying it. DuckDB may run the
 * branches of a union or a join at once, so those are stored first.
 */
export async function linedUp(engine: Engine, table: Table): Promise<Table> {
  const flat = flatten(table);
  const pieces = flat.sql.split('POSITIONAL JOIN');
  const isOneScan = !pieces.some((piece) => /\b(UNION|JOIN)\b/i.test(piece));
  if (isOneScan && pieces.length <= MAX_POSITIONAL_JOINS) return table;
  return table.with({ parts: [flat.partOver(await engine.store(`FROM ${flat.sql}`))] });
}
