import { Fault, noSuchFolder } from '../locations/fault.ts';
import type { Run } from '../run/run.ts';
import { changeFile } from './effect.ts';
import { handledAs } from './fetch.ts';
import { moveFile } from './move.ts';
import type { Place } from './place.ts';
import { writeText } from './publish.ts';
import { sitesOf } from './sites.ts';
import { assertStillHolds, forgetReads, lastRead } from './snapshot.ts';

export function deleteFile(run: Run, path: string): Promise<boolean> {
  return changeFile(run, { kind: 'delete', path, repeatable: true }, async (place) => {
    const entry = await place.file('delete');
    const read = lastRead(run, place);
    if (read) await assertStillHolds(run, read, entry);
    await place.remove();
    run.files.leave(place.path);
    forgetReads(run, place);
    return { value: true };
  });
}

export function createFolder(run: Run, path: string): Promise<boolean> {
  return changeFile(run, { kind: 'createFolder', path, repeatable: true }, async (place) => ({
    value: true,
    skipped: !(await ensureFolder(place)),
  }));
}

/** True if it had to be created. */
async function ensureFolder(place: Place): Promise<boolean> {
  const entry = await place.stat();
  if (entry?.kind === 'folder') return false;
  if (entry) {
    const fault = new Fault('FILE_EXISTS', 'a file has that name', 'Choose another name.');
    throw place.failure('create the folder', fault);
  }
  if (!place.location.traits.objects) {
    // A missing root is more likely an unmounted disk than something to create.
    if (place.folder.key === place.key) throw place.failure('create a folder in', noSuchFolder());
    await ensureFolder(place.folder);
  }
  try {
    await place.attempt('create the folder', (location) => location.createFolder(place.key));
  } catch (error) {
    // Another run may have been quicker.
    if ((await place.stat())?.kind !== 'folder') throw error;
  }
  return true;
}

export async function reject(
  run: Run,
  path: string,
  reason: string,
  folder?: string | null,
): Promise<boolean> {
  const place = await sitesOf(run).resolve(path);
  const read = lastRead(run, place);
  const entry = read?.entry ?? (await place.file('reject'));
  run.files.dismiss(handledAs(place, entry, read?.sha256 ?? null), reason);
  run.log.once('warning', `Rejected ${place.path}: ${reason}`);
  if (!folder) return true;
  const moved = await moveFile(run, place.path, { folder }, 'rename');
  return writeText(run, `${moved}.reason.txt`, `${reason}\n`);
}
