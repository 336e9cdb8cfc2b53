import { ScriptError, messageOf } from '../errors.ts';
import type { Entry } from '../locations/location.ts';
import { type Run, perRun } from '../run/run.ts';
import { type Fetched, fetchFile, fileChanged, handledAs, sameEntry, stillHolds } from './fetch.ts';
import { type Place, ignoring } from './place.ts';
import { several } from './several.ts';
import { sitesOf } from './sites.ts';

/** A file's bytes at one moment, kept in scratch for the rest of the run. */
export interface Snapshot {
  file: Millrace.FileInfo;
  /** The copy in scratch. */
  localPath: string;
  /** In hexadecimal. */
  sha256: string;
}

/** By path, the copies that a run has read of what is there now, latest last. */
const readsOf = perRun(() => new Map<string, Fetched[]>());

/** The paths of files that are there and could not be fetched. */
const unreadOf = perRun(() => new Set<string>());

/** By path, files as they were when `newFiles` found them complete. */
const completeOf = perRun(() => new Map<string, Entry>());

const PROGRESS_EVERY_MS = 200;

/** Copies files into scratch, several at once, hashing as it goes. */
export async function takeSnapshots(run: Run, paths: readonly string[]): Promise<Snapshot[]> {
  let done = 0;
  let toldAt = Date.now();
  const copies = await several(paths, async (path) => {
    run.signal.throwIfAborted();
    const copy = await copyOf(run, await sitesOf(run).resolve(path));
    done++;
    if (Date.now() - toldAt > PROGRESS_EVERY_MS) {
      toldAt = Date.now();
      run.progress({ task: 'Fetching files', done, total: paths.length });
    }
    return copy;
  });
  // Only now do they count as read: had one failed, the script would have seen none of them.
  return copies.map((copy) => {
    const { place, entry, localPath, sha256 } = copy;
    readsOf(run).set(place.path, [...(readsOf(run).get(place.path) ?? []), copy]);
    run.files.touch(handledAs(place, entry, sha256));
    return { file: place.info(entry), localPath, sha256 };
  });
}

async function copyOf(run: Run, place: Place): Promise<Fetched> {
  const entry = await place.file('read');
  const complete = completeOf(run).get(place.path);
  if (complete && !place.location.traits.objects && !sameEntry(complete, entry)) {
    run.files.spoil([place.path]);
    throw fileChanged(place, 'after it was found complete');
  }
  const known = lastRead(run, place);
  if (known && !known.blurred && sameEntry(known.entry, entry)) return known;
  const { scratchMb } = run.request.limits;
  if (entry.size > scratchMb * 2 ** 20) {
    throw new ScriptError(
      'SCRATCH_LIMIT',
      `"${place.path}" is larger than the ${scratchMb} MB of scratch space that a run may use.`,
    );
  }
  try {
    const copy = await fetchFile(run, place, entry);
    if (unreadOf(run).delete(place.path)) {
      run.files.update(place.path, { status: 'read', reason: undefined });
    }
    return copy;
  } catch (error) {
    // The script may catch this, and the run must not then look as if all were well.
    if (!run.signal.aborted && (error as ScriptError).code !== 'FILE_NOT_FOUND') {
      unreadOf(run).add(place.path);
      run.files.update(place.path, { status: 'rejected', reason: messageOf(error) });
      if (known) run.files.spoil([place.path]);
    }
    throw error;
  }
}

/**
 * Throws FILE_CHANGED if a file now has other bytes than its snapshot. One that is gone hasn't
 * changed: this run, or one that overlaps it, has moved it.
 */
export async function assertUnchanged(run: Run, snapshots: readonly Snapshot[]): Promise<void> {
  const reads = snapshots.flatMap(
    ({ file, localPath }) =>
      readsOf(run)
        .get(file.path)
        ?.find((read) => read.localPath === localPath) ?? [],
  );
  await several([...new Set(reads)], async (read) => {
    const now = await read.place.stat();
    if (now) await assertStillHolds(run, read, now).catch(ignoring('FILE_NOT_FOUND'));
  });
}

export async function assertStillHolds(run: Run, read: Fetched, now: Entry): Promise<void> {
  if (await stillHolds(read, now)) return;
  run.files.spoil([read.place.path]);
  throw fileChanged(read.place, 'after it was read');
}

/** A sender may start over between the listing and the file's turn, and then it must not be read. */
export function holdAsComplete(run: Run, place: Place, entry: Entry): void {
  completeOf(run).set(place.path, entry);
}

export function wasFoundComplete(run: Run, path: string): boolean {
  return completeOf(run).has(path);
}

export function lastRead(run: Run, place: Place): Fetched | undefined {
  return readsOf(run).get(place.path)?.at(-1);
}

/** The run itself has moved, deleted or replaced the file, which is no change behind its back. */
export function forgetReads(run: Run, place: Place): void {
  readsOf(run).delete(place.path);
  completeOf(run).delete(place.path);
}
