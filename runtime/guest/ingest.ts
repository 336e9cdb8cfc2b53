import { ScriptError } from '../errors.ts';
import { call, DataTable } from './data-table.ts';
import { ask, expectFunction } from './host.ts';

type Table = Millrace.DataTable;

/** Built on the public calls, which a script may use in its place to go another way. */
export function ingest(options: Millrace.IngestOptions): Table | null {
  const { transform, ...settings } = Object(options) as Millrace.IngestOptions;
  ask('DatasetUtil.ingest', settings);
  if (transform !== undefined) expectFunction('transform', transform);

  const loaded: Table[] = [];
  const files = FileUtils.newFiles(options.files, options.find);
  if (files.length > 0) ensureFolder(options.processedFolder);
  for (const file of files) {
    let table: Table | null;
    try {
      table = load(file, options);
    } catch (error) {
      const { kind, message } = Object(error) as Millrace.ScriptError;
      if (kind !== 'data') throw error;
      ensureFolder(options.rejectedFolder);
      FileUtils.reject(file, message, options.rejectedFolder);
      moveMarker(file, options.find?.marker, options.rejectedFolder);
      continue;
    }
    if (table) loaded.push(table);
    if (options.processedFolder === undefined) continue;
    FileUtils.moveFile(file, options.processedFolder, 'rename');
    moveMarker(file, options.find?.marker, options.processedFolder);
  }
  return loaded.length > 0 ? call('tables.gather', { ...loaded }) : null;
}

/** Gives the file's rows, unless they were all loaded before. */
function load(
  file: Millrace.FileInfo,
  { read, transform, target }: Millrace.IngestOptions,
): Table | null {
  const { connection, table: name, ...writeOptions } = target;
  const rows = DatasetUtil.readFile(file, read);
  const table = transform ? transform(rows, file) : rows;
  if (!DataTable.is(table)) {
    throw new ScriptError('BAD_ARGUMENT', 'The transform of ingest must return a DataTable.');
  }
  const { written, skipped } = table.writeTo(connection, name, writeOptions);
  return written === 0 && skipped > 0 ? null : table;
}

function ensureFolder(folder: string | undefined): void {
  if (folder !== undefined && !FileUtils.fileExists(folder)) FileUtils.createFolder(folder);
}

/** A marker follows its file, so that the drop folder doesn't fill with them. */
function moveMarker(file: Millrace.FileInfo, marker?: string, folder?: string): void {
  if (marker === undefined || folder === undefined) return;
  const paths = [file.path + marker, file.path.replace(/\.[^./]*$/, '') + marker];
  const found = paths.find((path) => FileUtils.fileExists(path));
  if (found) FileUtils.moveFile(found, folder, 'rename');
}
