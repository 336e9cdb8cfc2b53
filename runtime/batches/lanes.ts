// How cells cross between the host and the guest, in both directions. Both import this file.

/**
 * A batch of one column. A cell is in `numbers`, where NaN means that it isn't; or in `texts`; or
 * it is null. Dates are wall-clock milliseconds, booleans 0 and 1, and bytes hexadecimal. What a
 * number can't hold exactly (a big integer, microseconds, NaN itself) goes as text.
 */
export interface Lanes {
  numbers?: Float64Array;
  /** A JSON array, since one long string crosses far faster than many short ones. */
  texts?: string;
}

export interface InputBatch {
  /** Row i's texts are at `order[i]`. Its numbers are at i. */
  order: Int32Array;
  columns: Lanes[];
}

export const valueKinds = ['number', 'boolean', 'day', 'time', 'bytes', 'text'] as const;

export type ValueKind = (typeof valueKinds)[number];

/** What a script has put in a column. */
export interface OutputColumn {
  name: string;
  /** That of its first value; null if it has none. */
  kind: ValueKind | null;
  /** It has values of other kinds too, which went as text. */
  mixed: boolean;
  /** Every number in its number lane is a safe integer. */
  whole: boolean;
  /** The input column that it stands for, whose type it keeps where it can. */
  like: string | null;
}

export const MAX_COLUMNS = 4096;

/** A DuckDB row group, or fewer for a wide table. */
export function batchRows(columnCount: number): number {
  return Math.max(256, Math.min(122_880, Math.floor(500_000 / Math.max(columnCount, 1))));
}
