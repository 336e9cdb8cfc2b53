import { z } from 'zod';
import { ScriptError } from '../errors.ts';
import type { Run } from '../run/run.ts';
import { adopt } from '../tables/adopt.ts';
import { familyOf } from '../tables/column-type.ts';
import { engineOf } from '../tables/engine.ts';
import { numbered } from '../tables/flatten.ts';
import { assertDistinctNames, type Table } from '../tables/table.ts';

type FunctionName = Exclude<Millrace.Aggregate, string>[0];

// Plain sums of doubles depend on how threads share the rows, and a receipt would notice.
const functions = {
  count: (cell) => `count(${cell})`,
  countDistinct: (cell) => `count(DISTINCT ${cell})`,
  sum: (cell, isDouble) => `${isDouble ? 'fsum' : 'sum'}(${cell})`,
  avg: (cell, isDouble) => `${isDouble ? 'favg' : 'avg'}(${cell})`,
  min: (cell) => `min(${cell})`,
  max: (cell) => `max(${cell})`,
  first: (cell) => `arg_min_null(${cell}, position)`,
  last: (cell) => `arg_max_null(${cell}, position)`,
} satisfies Record<FunctionName, (cell: string, isDouble: boolean) => string>;

const functionNames = Object.keys(functions) as FunctionName[];

export const aggregateArgument = z.union(
  [z.literal('count'), z.tuple([z.enum(functionNames), z.string()]).readonly()],
  { error: `expected "count", or [function, column] with one of ${functionNames.join(', ')}` },
);

function aggregateSql(table: Table, aggregate: Millrace.Aggregate): string {
  if (aggregate === 'count') return 'count(*)';
  const [name, column] = aggregate;
  const index = table.indexOf(column);
  const family = familyOf(table.columns[index]!.type);
  if ((name === 'sum' || name === 'avg') && !['INT', 'DOUBLE', 'DECIMAL'].includes(family)) {
    throw new ScriptError(
      'BAD_ARGUMENT',
      `${name} needs numbers, and "${column}" is ${family}. Cast it first.`,
    );
  }
  return functions[name](`c${index}`, family === 'DOUBLE');
}

export async function groupBy(
  run: Run,
  table: Table,
  keyNames: readonly string[],
  aggregates: Record<string, Millrace.Aggregate>,
): Promise<Table> {
  const keys = keyNames.map((name) => table.indexOf(name));
  const outputs = [
    ...keys.map((index) => ({ name: table.columns[index]!.name, sql: `c${index}` })),
    ...Object.entries(aggregates).map(([name, one]) => ({ name, sql: aggregateSql(table, one) })),
  ];
  if (outputs.length === 0)
    throw new ScriptError('BAD_ARGUMENT', 'groupBy needs a key or an aggregate.');
  assertDistinctNames(outputs.map(({ name }) => name));

  const items = outputs.map(({ sql }, index) => `${sql} AS output${index}`);
  const stored = await (
    await engineOf(run)
  ).store(`
    SELECT ${items.join(', ')} FROM ${numbered(table.sql)}
    GROUP BY (${keys.map((index) => `c${index}`).join(', ')}) ORDER BY min(position)`);
  const grouped = await adopt(run, stored);
  const columns = grouped.columns.map(({ type }, index) => ({ name: outputs[index]!.name, type }));
  return grouped.with({ columns }).asOneUnitFrom(table);
}
