// Adds up the rows between some marked ones, by the file's own cells and in either notation.
import type { Engine } from '../../tables/engine.ts';
import { toPlainNumber } from '../../typing/numbers.ts';
import { type Batch, placesOf, type RowPlace } from '../batch.ts';
import type { RawColumn } from '../format.ts';

/** The rows that a total adds up may have been rounded since. */
const TOLERANCE = 1e-3;
/** What adding up DOUBLEs can leave of a total that is zero. */
const NOISE = 1e-12;

const DATE = String.raw`^\d{4}-\d\d-|\d[-/.]\d\d?[-/.]\d{2,4}\b`;
const NOTATIONS = ['point', 'comma'] as const;

/** Of one column in one notation. */
export interface Sum {
  value: number;
  /** The sum without signs. */
  size: number;
  /** How many of the numbers are not 0. */
  addends: number;
}

/** One marked row, or all the rows between two. `line` is the first. */
export interface Stretch extends RowPlace {
  marked: boolean;
  /** No row has an empty first cell. */
  labelled: boolean;
  /** For each column in each notation; null where there is no number. */
  sums: (Sum | null)[];
}

/** SQL for whether a cell has a number, an amount or a time, and no date. */
export function isFigureIn(cell: string): string {
  return `regexp_full_match(${cell}, '\\PL*\\d\\PL*') AND NOT regexp_matches(${cell}, '${DATE}')`;
}

/** SQL for a cell's number in each notation. Plain numbers have only one, and are quick to cast. */
function numbersOf(cell: string, { widest }: RawColumn): string[] {
  if (widest && !widest.includes(',')) return [`TRY_CAST(${cell} AS DOUBLE)`, 'NULL::DOUBLE'];
  // Accountants write a negative amount in brackets.
  const bare = `translate(${cell}, '()$€£¥', '-')`;
  return NOTATIONS.map((notation) => `TRY_CAST(${toPlainNumber(notation, bare)} AS DOUBLE)`);
}

/** The stretches of each file that has a marked row, in order, with the sums of these columns. */
export async function stretchesOf(
  engine: Engine,
  { columns, from }: Batch,
  marks: readonly RowPlace[],
  summed: readonly number[],
): Promise<Map<number, Stretch[]>> {
  if (!marks.length) return new Map();
  const numbers = summed.flatMap((index) => numbersOf(`t${index}::VARCHAR`, columns[index]!));
  const sums = numbers.map((_, i) => {
    const finite = `CASE WHEN abs(n${i}) < 1e200 THEN n${i} END`;
    return `, sum(${finite}), sum(abs(${finite})), count_if(n${i} <> 0)::DOUBLE`;
  });
  const rows = await engine.rows<[number, bigint, boolean, boolean, ...(number | null)[]]>(`
    SELECT cells.source, min(cells.line) AS first, (cells.line = marks.line) IS true AS marked,
      bool_and(labelled) ${sums.join('')}
    FROM (
      SELECT source, line, (trim(CAST(t0 AS VARCHAR)) <> '') IS true AS labelled
        ${numbers.map((number, i) => `, ${number} AS n${i}`).join('')}
      FROM ${from} WHERE source IN (${[...new Set(marks.map(({ at }) => at))].join()})) cells
    ASOF LEFT JOIN ${placesOf(marks)} marks
      ON cells.source = marks.source AND cells.line <= marks.line
    GROUP BY cells.source, marks.line, marked ORDER BY 1, first`);
  const stretches = rows.map(([at, line, marked, labelled, ...figures]): Stretch => ({
    at,
    line: Number(line),
    marked,
    labelled,
    sums: numbers.map((_, i) => {
      const value = figures[3 * i] ?? null;
      return value === null
        ? null
        : { value, size: figures[3 * i + 1]!, addends: figures[3 * i + 2]! };
    }),
  }));
  return Map.groupBy(stretches, ({ at }) => at);
}

/** The sums of all rows up to some point. */
export type Running = readonly Sum[];

const ZERO: Sum = { value: 0, size: 0, addends: 0 };

export function runOn(running: Running, { sums }: Stretch): Running {
  return sums.map((sum, i) => {
    const { value, size, addends } = running[i] ?? ZERO;
    return sum
      ? { value: value + sum.value, size: size + sum.size, addends: addends + sum.addends }
      : (running[i] ?? ZERO);
  });
}

/**
 * For each column, of how many numbers a row has the sum: 0 if it has another number, and null if it
 * has none, or 0 where they all do.
 */
export type Addends = readonly (number | null)[];

export function isOfSeveral(addends: Addends): boolean {
  return addends.some((count) => count! > 1);
}

/** A row's addends among the rows between two points. */
export function addendsOf({ sums }: Stretch, start: Running, end: Running): Addends {
  const counts = sums.map((own, i) => {
    if (!own) return null;
    const [from, to] = [start[i] ?? ZERO, end[i] ?? ZERO];
    if (!own.addends && to.addends === from.addends) return null;
    const miss = Math.abs(to.value - from.value - own.value);
    return miss < own.size * TOLERANCE + to.size * NOISE ? to.addends - from.addends : 0;
  });
  return Array.from({ length: counts.length / NOTATIONS.length }, (_, column) => {
    const [point = null, comma = null] = counts.slice(column * NOTATIONS.length);
    return point || (comma ?? point);
  });
}
