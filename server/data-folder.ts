import { accessSync, constants, mkdirSync, realpathSync } from 'node:fs';
import { readdir, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { messageOf } from '../runtime/index.ts';
import { Refusal } from './refusal.ts';

/** Where things are in the data folder, which several servers and workers may share. */
export interface DataFolder {
  root: string;
  store: string;
  /** Names the PostgreSQL store that the folder belongs to, if it has no store of its own. */
  storeId: string;
  key: string;
  /** Runs' results and rejected rows. */
  results: string;
  /** Previews' results and rejected rows, in a folder for each user. */
  previews: string;
  /** Downloads and uploads on their way, and what sorting spills. */
  temporary: string;
  /** The only part that scripts may be granted: examples' inputs and users' own folders. */
  files: string;
}

export function layoutOf(root: string): DataFolder {
  return {
    root,
    store: path.join(root, 'store.db'),
    storeId: path.join(root, 'store.id'),
    key: path.join(root, 'secret.key'),
    results: path.join(root, 'results'),
    previews: path.join(root, 'previews'),
    temporary: path.join(root, 'temporary'),
    files: path.join(root, 'files'),
  };
}

export function prepareDataFolder(root: string): DataFolder {
  try {
    mkdirSync(root, { recursive: true, mode: 0o700 });
    const folder = layoutOf(realpathSync(root));
    for (const part of [folder.results, folder.previews, folder.temporary, folder.files]) {
      mkdirSync(part, { recursive: true, mode: 0o700 });
    }
    accessSync(root, constants.W_OK);
    return folder;
  } catch (error) {
    const problem = `The data folder ${root} can't be used: ${messageOf(error)}.`;
    throw new Refusal('UNAVAILABLE', `${problem} Give another with --data.`);
  }
}

/** The two files that a run or a preview may leave. */
export interface Outputs {
  resultFile: string;
  rejectsFile: string;
}

export function outputsIn(folder: string, id: string): Outputs {
  return {
    resultFile: path.join(folder, `${id}.parquet`),
    rejectsFile: path.join(folder, `${id}.rejects.parquet`),
  };
}

/** A folder's entries, newest first, less any that another process removes meanwhile. */
export async function entriesByAge(folder: string): Promise<{ path: string; ageMs: number }[]> {
  const entries = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const entry = path.join(folder, name);
    const stats = await stat(entry).catch(() => null);
    if (stats) entries.push({ path: entry, ageMs: Date.now() - stats.mtimeMs });
  }
  return entries.sort((a, b) => a.ageMs - b.ageMs);
}

export async function removeOlderThan(folder: string, ageMs: number): Promise<void> {
  for (const entry of await entriesByAge(folder)) {
    if (entry.ageMs > ageMs) await rm(entry.path, { recursive: true, force: true });
  }
}
