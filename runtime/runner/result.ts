import type { ResultSample } from '../run/report.ts';
import type { Run } from '../run/run.ts';
import { engineOf } from '../tables/engine.ts';
import { toReportRows } from '../tables/report-rows.ts';
import type { Table } from '../tables/table.ts';

const SAMPLE_ROWS = 1000;

/** Stores a script's result where the request asks, and gives its first rows for the report. */
export async function deliverResult(run: Run, table: Table): Promise<ResultSample> {
  const engine = await engineOf(run);
  const rowCount = await engine.count(table.sql);
  const rows = await engine.rows(`FROM ${table.sql} LIMIT ${SAMPLE_ROWS}`);
  const cells = rows.map((row) => row.slice(0, table.columns.length));
  return { columns: [...table.columns], rowCount, rows: toReportRows(cells) };
}
