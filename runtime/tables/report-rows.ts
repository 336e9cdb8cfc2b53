import type { DuckDBValue } from '@duckdb/node-api';
import type { ReportCell } from '../run/report.ts';

/** Rows of our column types, as a report spells them. */
export function toReportRows(rows: readonly (readonly DuckDBValue[])[]): ReportCell[][] {
  return rows.map((row) => row.map(toReportCell));
}

export function toReportCell(value: DuckDBValue): ReportCell {
  if (typeof value === 'bigint') {
    return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  }
  // JSON has no NaN or Infinity.
  if (typeof value === 'number') return Number.isFinite(value) ? value : String(value);
  if (value === null || typeof value !== 'object') return value;
  return 'bytes' in value ? Buffer.from(value.bytes).toString('base64') : value.toString();
}
