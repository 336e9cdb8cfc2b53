// A line that is no row goes to DuckDB as empty cells, so that the rows after it keep their lines.
import { cellsOf, type Plan } from './plan.ts';

export function fillerOf({ dialect, usual }: Plan): string {
  return dialect.delimiters[0]!.repeat(usual - 1);
}

/** SQL that is false for a filler. */
export function isRow(plan: Plan): string {
  const filled = cellsOf(plan).map((cell) => `WHEN ${cell} IS NOT NULL THEN true`);
  return `CASE ${filled.join(' ')} ELSE false END`;
}
