// The timestamps of Hive, Impala and Spark. DuckDB's usual reading cuts their nanoseconds, and its
// TIMESTAMP_NS ends in the year 2262.
import type { ExactColumn } from '../../tables/adopt.ts';
import { type Engine, quoteName } from '../../tables/engine.ts';
import type { Described } from './schemas.ts';

/** The setting under which each is a date and a time. */
export const EXACT_INT96 = `int96_as = 'struct'`;
const PAIR = 'STRUCT(date DATE, "time" TIME_NS)';

function isFinerThanMicroseconds(cell: string, type: string): string {
  const coarse = type.replaceAll(PAIR, PAIR.replace('TIME_NS', 'TIME'));
  return `${cell}::${coarse}::${type} IS DISTINCT FROM ${cell}`;
}

export async function usesNanoseconds(engine: Engine, files: string): Promise<boolean> {
  const tests = (await engine.rows<Described>(`DESCRIBE FROM ${files}`))
    .filter(([, type]) => type.includes(PAIR))
    .map(([name, type]) => isFinerThanMicroseconds(quoteName(name), type));
  return (await engine.count(`${files} WHERE ${tests.join(' OR ')}`)) > 0;
}

/** A TIMESTAMP, or text if that would cut a value. Nothing for a column of another type. */
export async function int96Column(
  engine: Engine,
  from: string,
  cell: string,
  type: string,
): Promise<ExactColumn | undefined> {
  if (type !== PAIR) return undefined;
  return (await engine.count(`${from} WHERE ${isFinerThanMicroseconds(cell, type)}`))
    ? { type: 'STRING', value: `(${cell}.date || ' ' || ${cell}.time)` }
    : { type: 'TIMESTAMP', value: `(${cell}.date + ${cell}.time::TIME)` };
}
