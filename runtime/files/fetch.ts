import { rm } from 'node:fs/promises';
import { ScriptError } from '../errors.ts';
import { shortTransfer } from '../locations/fault.ts';
import type { Entry } from '../locations/location.ts';
import type { Place } from './place.ts';

/** Where copies are kept: a run's scratch folder. */
export interface Scratch {
  scratchFile(extension: string): string;
}

/** A whole and steady copy of a file. */
export interface Fetched {
  place: Place;
  entry: Entry;
  localPath: string;
  sha256: string;
  /** The file was so young that it could change again and keep its entry. */
  blurred: boolean;
}

export function sameEntry(a: Entry, b: Entry | null): boolean {
  return a.size === b?.size && a.modifiedAt === b.modifiedAt && a.version === b.version;
}

export function fileChanged(place: Place, when: string): ScriptError {
  return new ScriptError(
    'FILE_CHANGED',
    `"${place.path}" changed ${when}. Run again once it is complete; ` +
      'FileUtils.newFiles waits for that.',
  );
}

/** Copies the file that `entry` describes into scratch. */
export async function fetchFile(scratch: Scratch, place: Place, entry: Entry): Promise<Fetched> {
  const localPath = scratch.scratchFile('snapshot');
  const blurred = Date.now() - entry.modifiedAt < place.location.traits.blurMs;
  const { size, sha256 } = await place.attempt('read', (location) =>
    location.download(place.key, localPath, entry),
  );
  const after = await place.file('read');
  if (!sameEntry(entry, after)) throw fileChanged(place, 'while it was being read');
  if (size !== entry.size) throw place.failure('read', shortTransfer(size, entry.size));
  return { place, entry, localPath, sha256, blurred };
}

/** Reads a file to its end, and keeps only the digest. */
export async function digestOf(scratch: Scratch, place: Place, entry: Entry): Promise<string> {
  const { localPath, sha256 } = await fetchFile(scratch, place, entry);
  await rm(localPath);
  return sha256;
}

/** Whether a file still has the bytes that were fetched. Reads it only if its entry can't tell. */
export async function stillHolds(scratch: Scratch, fetched: Fetched, now: Entry): Promise<boolean> {
  if (now.size !== fetched.entry.size) return false;
  if (sameEntry(fetched.entry, now) && !fetched.blurred) return true;
  return (await digestOf(scratch, fetched.place, now)) === fetched.sha256;
}
