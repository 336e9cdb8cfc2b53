import { statSync } from 'node:fs';
import { posix } from 'node:path';
import { ScriptError } from '../errors.ts';
import { Fault, nameTaken } from '../locations/fault.ts';
import { partName } from '../locations/keys.ts';
import type { UploadOptions } from '../locations/location.ts';
import { type Scratch, digestOf } from './fetch.ts';
import { Place, ignoring } from './place.ts';

const MAX_NAMESAKES = 100_000;

/** Gives a file the wanted name or, under "rename", the first free one of `a-2.csv`, `a-3.csv`, … */
export async function takeName(
  wanted: Place,
  whenTaken: Millrace.WhenTaken,
  put: (target: Place, replace: boolean) => Promise<unknown>,
): Promise<Place> {
  const existing = await wanted.stat();
  if (existing?.kind === 'folder') {
    const fault = new Fault('FILE_EXISTS', 'a folder has that name', 'Choose another name.');
    throw wanted.failure('write', fault);
  }
  if (whenTaken !== 'rename') {
    if (existing && !whenTaken) throw wanted.failure('write', nameTaken());
    await put(wanted, whenTaken);
    return wanted;
  }
  // Another run may take a name between our look and our move.
  const tryName = async (target: Place): Promise<boolean> =>
    (await put(target, false).then(() => true, ignoring('FILE_EXISTS'))) ?? false;
  if (!existing && (await tryName(wanted))) return wanted;

  const [, stem, ending] = /^(.+?)((?:\.[^.]+)?(?:\.gz)?)$/s.exec(wanted.name)!;
  const siblings = await wanted.folder.list((name) => name.startsWith(`${stem}-`));
  const taken = new Set(siblings.map(({ name }) => name));
  for (let number = 2; number < MAX_NAMESAKES; number++) {
    const name = `${stem}-${number}${ending}`;
    if (taken.has(name)) continue;
    const target = await wanted.folder.child(name);
    if (await tryName(target)) return target;
  }
  throw new ScriptError('FILE_EXISTS', `"${wanted.path}" has too many namesakes. Clear some out.`);
}

export interface Parcel extends Omit<UploadOptions, 'replace'> {
  localPath: string;
  /** If given, the copy is read back and must have this digest. */
  sha256?: string;
}

/** Puts a scratch file at a place, where it appears whole or not at all. */
export async function deliver(
  scratch: Scratch,
  parcel: Parcel,
  target: Place,
  replace: boolean,
): Promise<void> {
  const { objects } = target.location.traits;
  const staged = objects ? target : partBeside(target);
  try {
    await target.attempt('write', (location) =>
      location.upload(parcel.localPath, staged.key, { ...parcel, replace }),
    );
    if (!(await arrived(scratch, parcel, staged))) {
      if (objects) await target.remove();
      throw target.failure(
        'write',
        new Fault('FILE_ACCESS', 'the copy differs from what was sent'),
      );
    }
    if (objects) return;
    await target.attempt('write', async (location) => {
      if (await location.rename(staged.key, target.key, replace)) return;
      throw new Fault('FILE_ACCESS', 'the finished upload could not be given its name');
    });
  } catch (error) {
    if (!objects) await staged.remove().catch(() => {});
    throw error;
  }
}

export function partBeside({ site, key }: Place): Place {
  return new Place(site, posix.join(posix.dirname(key), partName()));
}

async function arrived(scratch: Scratch, parcel: Parcel, copy: Place): Promise<boolean> {
  const entry = await copy.stat();
  if (entry?.size !== statSync(parcel.localPath).size) return false;
  return !parcel.sha256 || (await digestOf(scratch, copy, entry)) === parcel.sha256;
}
