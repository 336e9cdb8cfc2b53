import { ScriptError } from '../errors.ts';
import { call, DataTable } from './data-table.ts';
import { ask, expectFunction } from './host.ts';

type Table = Millrace.DataTable;

/** What became of a file: its rows (null if all were loaded before), or why it is set aside. */
type Fate = { table: Table | null } | { reason: string };

/** Built on the public calls, which a script may use in its place to go another way. */
export function ingest(options: Millrace.IngestOptions): Table | null {
  const { transform, ...settings } = Object(options) as Millrace.IngestOptions;
  if (transform !== undefined) expectFunction('transform', transform);
  const files = ask<Millrace.FileInfo[]>('DatasetUtil.ingest', settings);
  const { find, processedFolder, rejectedFolder } = options;

  const loaded: Table[] = [];
  if (files.length > 0) ensureFolder(processedFolder);
  else Logger.printInfoInApplicationLog(`No new file matches ${options.files}.`);
  for (const file of files) {
    const fate = tryLoading(file, options);
    if (!fate) continue;
    if ('reason' in fate) {
      // A transform that rejects its file may have given a folder of its own.
      if (!FileUtils.fileExists(file)) continue;
      ensureFolder(rejectedFolder);
      FileUtils.reject(file, fate.reason, rejectedFolder);
      moveMarker(file, find?.marker, rejectedFolder);
      continue;
    }
    if (fate.table) loaded.push(fate.table);
    if (processedFolder === undefined) continue;
    FileUtils.moveFile(file, processedFolder, 'rename');
    moveMarker(file, find?.marker, processedFolder);
  }
  return loaded.length > 0 ? call('ingest.gather', { ...loaded }) : null;
}

/** Null for a file that has gone since it was listed, as when two runs overlap. */
function tryLoading(file: Millrace.FileInfo, options: Millrace.IngestOptions): Fate | null {
  try {
    return load(file, options);
  } catch (error) {
    const { code, kind, message } = Object(error) as Millrace.ScriptError;
    if (code === 'FILE_NOT_FOUND' && !FileUtils.fileExists(file)) {
      Logger.printWarningInApplicationLog(`${file.path} has gone since it was listed.`);
      return null;
    }
    if (kind !== 'data' || ask('ingest.blamesAnother', file.path, String(message))) throw error;
    return { reason: String(message) };
  }
}

function load(file: Millrace.FileInfo, { read, transform, target }: Millrace.IngestOptions): Fate {
  const { connection, table: name, ...writeOptions } = target;
  const rows = DatasetUtil.readFile(file, read);
  const made: unknown = transform ? transform(rows, file) : rows;
  const reason = ask<string | null>('ingest.objection', file.path);
  if (reason !== null) return { reason };
  if (!DataTable.is(made)) {
    throw new ScriptError(
      'BAD_ARGUMENT',
      'The transform of ingest must return a DataTable, or call FileUtils.reject(file, reason).',
    );
  }
  const table = made as unknown as Table;
  const { written, skipped } = table.writeTo(connection, name, writeOptions);
  return { table: written === 0 && skipped > 0 ? null : table };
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
