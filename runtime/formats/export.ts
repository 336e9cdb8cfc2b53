import path from 'node:path';
import { ScriptError } from '../errors.ts';
import type { Run } from '../run/run.ts';
import { engineOf } from '../tables/engine.ts';
import type { Table } from '../tables/table.ts';
import { writeCsv } from './writing/csv.ts';
import { writeExcel } from './writing/excel.ts';
import { writeJson, writeJsonLines } from './writing/json.ts';
import { writeParquet } from './writing/parquet.ts';
import type { ExportFormat, ExportOptions, Writer } from './writing/writer.ts';

const writers = {
  csv: writeCsv,
  json: writeJson,
  jsonl: writeJsonLines,
  parquet: writeParquet,
  excel: writeExcel,
} satisfies Record<ExportFormat, Writer>;

const extensions = new Map<string, ExportOptions>([
  ['.csv', { format: 'csv' }],
  ['.txt', { format: 'csv' }],
  ['.tsv', { format: 'csv', delimiter: '\t' }],
  ['.json', { format: 'json' }],
  ['.jsonl', { format: 'jsonl' }],
  ['.ndjson', { format: 'jsonl' }],
  ['.parquet', { format: 'parquet' }],
  ['.xlsx', { format: 'excel' }],
]);

/** Adds what a file's name implies: its format, and for `.tsv` the delimiter. */
export function exportOptionsOf(
  fileName: string,
  given: Partial<ExportOptions> = {},
): ExportOptions {
  const implied = extensions.get(path.extname(fileName).toLowerCase());
  const format = given.format ?? implied?.format;
  if (format) return { ...given, format, delimiter: given.delimiter ?? implied?.delimiter };
  throw new ScriptError(
    'BAD_ARGUMENT',
    `Can't tell which format to write from the name "${fileName}". Give the option format, or ` +
      `end the name in one of: ${[...extensions.keys()].join(', ')}.`,
  );
}

/** Writes a table to a new file in scratch and gives its path. */
export async function exportTable(run: Run, table: Table, options: ExportOptions): Promise<string> {
  if (!table.columns.length) {
    throw new ScriptError('BAD_ARGUMENT', "A table with no columns can't be written to a file.");
  }
  const { connection } = await engineOf(run);
  const target = run.scratchFile(options.format);
  await writers[options.format](
    { connection, from: table.sql, columns: table.columns, target },
    options,
  );
  return target;
}
