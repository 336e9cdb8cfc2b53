import path from 'node:path';
import { ScriptError } from '../errors.ts';
import { readCsvFiles } from '../formats/csv/csv.ts';
import { readLines } from '../formats/lines.ts';
import { readParquetFiles } from '../formats/parquet/parquet.ts';
import { readByteFiles, readTextFiles } from '../formats/whole-file.ts';
import { fileByFile, type BatchReader } from './batch.ts';
import type { Content, ReadOptions } from './format.ts';

export type FormatName = NonNullable<ReadOptions['format']>;

interface FormatEntry {
  extensions: string[];
  read: BatchReader;
  /** A field that no row of a file has leaves no column, so files may differ in their columns. */
  sparse?: boolean;
  /** People lay it out, with titles, totals and notes. */
  isGrid?: boolean;
}

export const formats: Record<FormatName, FormatEntry> = {
  csv: {
    extensions: ['.csv', '.tsv', '.tab', '.psv', '.txt', '.dat', ''],
    read: readCsvFiles,
    isGrid: true,
  },
  fixed: {
    extensions: ['.fwf', '.prn'],
    read: fileByFile(async () => (await import('../formats/fixed/fixed.ts')).readFixed),
    isGrid: true,
  },
  excel: {
    extensions: ['.xlsx', '.xlsm', '.xls'],
    read: fileByFile(async () => (await import('../formats/excel/excel.ts')).readExcel),
    isGrid: true,
  },
  json: {
    extensions: ['.json'],
    read: fileByFile(async () => (await import('../formats/json/json.ts')).readJson),
    sparse: true,
  },
  jsonl: {
    extensions: ['.jsonl', '.ndjson'],
    read: fileByFile(async () => (await import('../formats/json/json-lines.ts')).readJsonLines),
    sparse: true,
  },
  xml: {
    extensions: ['.xml'],
    read: async (sources) => (await import('../formats/xml/xml.ts')).readXmlFiles(sources),
    sparse: true,
  },
  parquet: { extensions: ['.parquet', '.pq'], read: readParquetFiles },
  lines: { extensions: [], read: fileByFile(async () => readLines) },
  text: { extensions: [], read: readTextFiles },
  bytes: { extensions: [], read: readByteFiles },
};

/** Whether a name's ending is that of a file that can be read with no options. */
export function hasDataEnding(name: string): boolean {
  const endings = Object.values(formats).flatMap(({ extensions }) => extensions);
  return ['.gz', '.zip', ...endings].includes(path.extname(name).toLowerCase());
}

const OTHER_PACKINGS = ['.7z', '.bz2', '.rar', '.tar', '.tgz', '.xz', '.zst'];

export function formatOf({ name, label }: Content, options: ReadOptions): FormatName {
  if (options.format) return options.format;
  if (options.widths) return 'fixed';
  const extension = path.extname(name).toLowerCase();
  if (OTHER_PACKINGS.includes(extension)) {
    const message = `${label} is packed as "${extension}". Have it sent as .gz or .zip, or unpacked.`;
    throw new ScriptError('BAD_FILE', message);
  }
  const names = Object.keys(formats) as FormatName[];
  const found = names.find((each) => formats[each].extensions.includes(extension));
  if (found ?? options.delimiter) return found ?? 'csv';
  throw new ScriptError(
    'AMBIGUOUS',
    `${label}: the ending "${extension}" names no format. Give format: ${names.join(', ')}.`,
  );
}
