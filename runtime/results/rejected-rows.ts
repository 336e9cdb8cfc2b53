import { perRun, type Run } from '../run/run.ts';
import { quoteText } from '../tables/engine.ts';

/** For each file, the DuckDB table that has the rows which its last read rejected. */
export const rejectTablesOf = perRun(() => new Map<string, string>());

/** SELECTs of all the rejected rows that a run's report counts: file, line, column, text, reason. */
export function rejectedRowsOf(run: Run): string[] {
  const counted = [...rejectTablesOf(run)].filter(([path]) => run.files.get(path)?.rejectedRows);
  return [...Map.groupBy(counted, ([, table]) => table)].map(([table, entries]) => {
    const paths = entries.map(([path]) => quoteText(path)).join(', ');
    return `SELECT file, line, "column", text, reason FROM ${table} WHERE list_contains([${paths}], path)`;
  });
}
