import type { HandledFile, Handling } from '../../runtime/index.ts';
import type { DatasetFile, FileRecord, Page } from '../api-types.ts';
import type { Paging } from '../api/route.ts';
import type { Services } from '../services.ts';
import { contains } from '../store/search.ts';
import { batchesOf, fetchPage, type Store } from '../store/store.ts';
import { flag, fromJson, toJson } from '../store/tables.ts';
import { now } from '../time.ts';

/** Notes what a run did with its files: one entry for each content that a path has had. */
export async function recordFiles(
  store: Store,
  { id: runId, datasetId }: { id: string; datasetId: string },
  files: FileRecord[],
): Promise<void> {
  const at = now();
  const rows = files.map((file) => ({
    datasetId,
    runId,
    at,
    path: file.path,
    sha256: file.sha256 ?? '',
    status: file.status,
    conflict: flag(file.conflict),
    record: toJson({ ...file, rejects: undefined, detected: undefined }),
  }));
  // Masking a secret can give two files one path, and one statement may touch a row only once.
  const distinct = new Map(rows.map((row) => [row.sha256 + row.path, row]));
  for (const batch of batchesOf([...distinct.values()])) {
    const settled = batch.filter(({ status }) => status !== 'read').map(({ path }) => path);
    if (settled.length) await clearConflicts(store, datasetId, settled);
    await store
      .insertInto('datasetFiles')
      .values(batch)
      .onConflict((conflict) =>
        conflict
          .columns(['datasetId', 'path', 'sha256'])
          .doUpdateSet(({ ref }) => ({
            runId,
            at,
            status: ref('excluded.status'),
            conflict: ref('excluded.conflict'),
            record: ref('excluded.record'),
          }))
          // Seeing a file again doesn't hide when it was loaded, or that it awaits a decision.
          .where((eb) =>
            eb.or([
              eb('excluded.conflict', '=', 1),
              eb('excluded.status', 'in', ['loaded', 'rejected']),
              eb('datasetFiles.status', '!=', 'loaded').and('datasetFiles.conflict', '=', 0),
            ]),
          ),
      )
      .execute();
  }
}

async function clearConflicts(store: Store, datasetId: string, paths: string[]): Promise<void> {
  await store
    .updateTable('datasetFiles')
    .set({ conflict: 0 })
    .where('datasetId', '=', datasetId)
    .where('path', 'in', paths)
    .where('conflict', '=', 1)
    .execute();
}

export async function rememberHandled(
  store: Store,
  datasetId: string,
  handled: Handling[],
): Promise<void> {
  const gone = handled.filter((file) => 'gone' in file).map(({ path }) => path);
  for (const batch of batchesOf(gone)) {
    await store
      .deleteFrom('handledFiles')
      .where('datasetId', '=', datasetId)
      .where('path', 'in', batch)
      .execute();
  }
  for (const batch of batchesOf(handled.filter((file) => 'size' in file))) {
    await store
      .insertInto('handledFiles')
      .values(batch.map((file) => ({ ...file, datasetId })))
      .onConflict((conflict) =>
        conflict.columns(['datasetId', 'path']).doUpdateSet(({ ref }) => ({
          size: ref('excluded.size'),
          modifiedAt: ref('excluded.modifiedAt'),
          version: ref('excluded.version'),
          sha256: ref('excluded.sha256'),
        })),
      )
      .execute();
  }
}

export async function handledAmong(
  store: Store,
  datasetId: string,
  paths: string[],
): Promise<HandledFile[]> {
  const handled = store
    .selectFrom('handledFiles')
    .select(['path', 'size', 'modifiedAt', 'version', 'sha256'])
    .where('datasetId', '=', datasetId);
  const found: HandledFile[] = [];
  for (const batch of batchesOf(paths)) {
    found.push(...(await handled.where('path', 'in', batch).execute()));
  }
  return found;
}

export async function listFiles(
  { store, storeKind }: Services,
  datasetId: string,
  { status, search, ...paging }: Paging & { status?: FileRecord['status']; search?: string },
): Promise<Page<DatasetFile>> {
  const query = store
    .selectFrom('datasetFiles')
    .select(['id', 'path', 'status', 'at', 'runId', 'conflict', 'record'])
    .where('datasetId', '=', datasetId)
    .$if(Boolean(status), (all) => all.where('status', '=', status!))
    .$if(Boolean(search), (all) => all.where(contains(storeKind, ['path'], search!)))
    .orderBy('conflict', 'desc')
    .orderBy('at', 'desc')
    .orderBy('id', 'desc');
  const page = await fetchPage(query, paging);
  const paths = page.items.map(({ path }) => path);
  const handled = new Set((await handledAmong(store, datasetId, paths)).map(({ path }) => path));
  const items = page.items.map(({ record, conflict, ...file }) => {
    const { size = null, rows = null, rejectedRows = null, tables = [], reason } = fromJson(record);
    const state = { conflict: conflict === 1, handled: handled.has(file.path) };
    return { ...file, ...state, size, rows, rejectedRows, tables, reason: reason ?? null };
  });
  return { items, total: page.total };
}

/** When a file's rows last went to a database. */
export async function lastLoadedAt(store: Store, datasetId: string): Promise<string | null> {
  const file = await store
    .selectFrom('datasetFiles')
    .select('at')
    .where('datasetId', '=', datasetId)
    .where('status', '=', 'loaded')
    .orderBy('at', 'desc')
    .limit(1)
    .executeTakeFirst();
  return file?.at ?? null;
}
