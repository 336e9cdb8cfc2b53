import path from 'node:path';
import { ScriptError } from '../errors.ts';
import { readCsvFiles } from '../formats/csv/csv.ts';
import { fileByFile, type BatchReader } from './batch.ts';
import type { Content, ReadOptions } from './format.ts';

export type FormatName = NonNullable<ReadOptions['format']>;

interface FormatEntry {
  extensions: string[];
  read: BatchReader;
  /** A field that no row of a file has leaves no column, so files may differ in their columns. */
  sparse?: boolean;
}

export const formats: Partial<Record<FormatName, FormatEntry>> = {
  csv: { extensions: ['.csv', '.tsv', '.tab', '.psv', '.txt', '.dat', ''], read: readCsvFiles },
  fixed: {
    extensions: ['.fwf', '.prn'],
    read: fileByFile(async () => (await import('../formats/fixed/fixed.ts')).readFixed),
  },
};

export function formatOf({ name, label }: Content, options: ReadOptions): FormatName {
  if (options.format) return options.format;
  if (options.widths) return 'fixed';
  const extension = path.extname(name).toLowerCase();
  const names = Object.keys(formats) as FormatName[];
  const found = names.find((each) => formats[each]!.extensions.includes(extension));
  if (found ?? options.delimiter) return found ?? 'csv';
  throw new ScriptError(
    'AMBIGUOUS',
    `${label}: the ending "${extension}" names no format. Give format: ${names.join(', ')}.`,
  );
}
