// Which files a data set has dealt with, and whether they are still what they were then.
import { ScriptError } from '../errors.ts';
import type { Entry } from '../locations/location.ts';
import type { HandledFile, Handling } from '../run/request.ts';
import type { Run } from '../run/run.ts';
import { digestOf, handledAs } from './fetch.ts';
import { several } from './several.ts';
import { wasFoundComplete } from './snapshot.ts';
import type { Found } from './walk.ts';

const DAY_MS = 86_400_000;

export async function unhandled(run: Run, found: Found[]): Promise<Found[]> {
  if (found.length === 0) return [];
  const earlier = await run.parent.memory.handledFiles(found.map(({ place }) => place.path));
  // A file that the script has only looked at, without being given it here, is still new.
  const isSeen = ({ path }: Handling): boolean =>
    wasFoundComplete(run, path) || run.files.get(path)?.status !== 'read';
  const own = run.files.handled(true).filter((file) => 'gone' in file || isSeen(file));
  const latest = new Map([...earlier, ...own].map((file) => [file.path, file]));
  const areNew = await several(found, async (file) => {
    const known = latest.get(file.place.path);
    if (!known || 'gone' in known || !hasSizeAndTime(file.entry, known)) return true;
    return !hasVersion(file.entry, known) && hasOtherBytes(run, file, known);
  });
  return found.filter((_, index) => areNew[index]);
}

/** Whether a listing alone shows that a file is the one that was handled. */
export function isUntouched(entry: Listed, known: HandledFile): boolean {
  return hasSizeAndTime(entry, known) && hasVersion(entry, known);
}

export type Listed = Pick<Entry, 'size' | 'modifiedAt' | 'dayOnly' | 'version'>;

function hasSizeAndTime({ size, modifiedAt, dayOnly }: Listed, known: HandledFile): boolean {
  const time = known.modifiedAt - (dayOnly ? known.modifiedAt % DAY_MS : 0);
  return size === known.size && modifiedAt === time;
}

function hasVersion({ version }: Listed, known: HandledFile): boolean {
  return !version || !known.version || version === known.version;
}

/** A version changes with a file's owner or its disk too, so only the bytes can tell. */
async function hasOtherBytes(
  run: Run,
  { place, entry }: Found,
  known: HandledFile,
): Promise<boolean> {
  try {
    if (!known.sha256 || known.sha256 !== (await digestOf(place, entry))) return true;
    run.files.touch(handledAs(place, entry, known.sha256));
  } catch (error) {
    if (!(error instanceof ScriptError) || run.signal.aborted) throw error;
    run.log.warn(`A later run will tell whether ${place.path} was replaced. ${error.message}`);
  }
  return false;
}
