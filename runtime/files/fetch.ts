import { createHash } from 'node:crypto';
import { ScriptError } from '../errors.ts';
import { Fault, shortTransfer, toScriptError } from '../locations/fault.ts';
import type { Entry, Sink } from '../locations/location.ts';
import { OutputFile } from '../locations/output-file.ts';
import type { HandledFile } from '../run/request.ts';
import type { Run } from '../run/run.ts';
import type { Place } from './place.ts';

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

export function handledAs({ path }: Place, entry: Entry, sha256: string | null): HandledFile {
  const { size, modifiedAt, version = null } = entry;
  return { path, size, modifiedAt, version, sha256 };
}

export function fileChanged(place: Place, when: string): ScriptError {
  return new ScriptError(
    'FILE_CHANGED',
    `"${place.path}" changed ${when}. Run again once it is complete; ` +
      'FileUtils.newFiles waits for that.',
  );
}

/** Passes on the file that `entry` describes, and fails unless that came whole and unchanged. */
async function readWhole(place: Place, entry: Entry, begin: () => Sink): Promise<void> {
  let [latest, size] = [0, 0];
  const beginTry = (): Sink => {
    const [own, sink] = [++latest, begin()];
    size = 0;
    return (chunk) => {
      // A try that was given up may still deliver, when its descriptor is another file's.
      if (own !== latest) return;
      sink(chunk);
      size += chunk.length;
    };
  };
  const after = await place
    .attempt('read', (location) => location.download(place.key, entry, beginTry))
    .finally(() => latest++);
  if (!sameEntry(entry, place.expectFile('read', after))) {
    throw fileChanged(place, 'while it was being read');
  }
  if (size < entry.size) throw place.failure('read', shortTransfer(size, entry.size));
  if (size > entry.size) {
    const reason = `it holds more than the ${entry.size} bytes that are given as its size`;
    throw place.failure('read', new Fault('FILE_ACCESS', reason, 'Tell the owner of its server.'));
  }
}

/** Writes a file's bytes to a new local one. `action` keeps a failure there off the source. */
export async function readInto(
  place: Place,
  entry: Entry,
  output: { action: string; open(): OutputFile; watch?(): Sink },
): Promise<void> {
  const writing = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw toScriptError(output.action, error);
    }
  };
  const file = writing(output.open);
  try {
    await readWhole(place, entry, () => {
      const [write, watch] = [writing(() => file.begin()), output.watch?.()];
      return (chunk) => {
        writing(() => write(chunk));
        watch?.(chunk);
      };
    });
  } finally {
    writing(() => file[Symbol.dispose]());
  }
}

/** Copies a file into scratch, and gives the copy's path. */
export async function toScratch(
  run: Pick<Run, 'scratchFile'>,
  place: Place,
  entry: Entry,
  watch?: () => Sink,
): Promise<string> {
  const localPath = run.scratchFile('snapshot');
  const action = "write to the run's scratch folder";
  await readInto(place, entry, { action, open: () => new OutputFile(localPath), watch });
  return localPath;
}

function hashing(): { begin(): Sink; digest(): string } {
  let hash = createHash('sha256');
  return {
    begin() {
      hash = createHash('sha256');
      return (chunk) => hash.update(chunk);
    },
    digest: () => hash.digest('hex'),
  };
}

/** Copies a file into scratch, hashing as it goes. */
export async function fetchFile(
  run: Pick<Run, 'scratchFile'>,
  place: Place,
  entry: Entry,
): Promise<Fetched> {
  const blurred = Date.now() - entry.modifiedAt < place.location.traits.blurMs;
  const { begin, digest } = hashing();
  const localPath = await toScratch(run, place, entry, begin);
  return { place, entry, localPath, sha256: digest(), blurred };
}

export async function digestOf(place: Place, entry: Entry): Promise<string> {
  const { begin, digest } = hashing();
  await readWhole(place, entry, begin);
  return digest();
}

/** Whether a file still has the bytes that were fetched. Reads it only if its entry can't tell. */
export async function stillHolds(fetched: Fetched, now: Entry): Promise<boolean> {
  if (now.size !== fetched.entry.size) return false;
  if (sameEntry(fetched.entry, now) && !fetched.blurred) return true;
  return (await digestOf(fetched.place, now)) === fetched.sha256;
}
