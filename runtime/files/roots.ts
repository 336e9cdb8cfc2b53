import path from 'node:path';
import { ScriptError } from '../errors.ts';
import { isWithin } from '../locations/keys.ts';
import { localLocation } from '../locations/local.ts';
import type { Location } from '../locations/location.ts';
import type { Access } from '../run/request.ts';
import { type Site, placeAt } from './place.ts';

const SCRATCH = /\/millrace-scratch-/;

/** Says why a real local path is out of reach of these real folders, or null if it isn't. */
export async function localGuard(
  folders: readonly string[],
  dataFolder: string | null,
  outside: string,
): Promise<Site['refusal']> {
  const data = dataFolder === null ? null : await realOrGiven(dataFolder);
  const files = path.join(data ?? '/', 'files');
  return (key) => {
    const holders = folders.filter((folder) => isWithin(folder, key));
    if (holders.length === 0) return outside;
    if (SCRATCH.test(key)) return "is in a run's scratch folder, which no script may reach";
    if (data && isWithin(data, key) && !holders.some((folder) => isWithin(files, folder))) {
      return "is in Millrace's data folder, which no script may reach";
    }
    return null;
  };
}

/** The granted roots, as one site. */
export async function rootsSite(access: Access, location: Location): Promise<Site> {
  const roots = await Promise.all(access.roots.map(realOrGiven));
  const outside = `is outside the granted folders (${access.roots.join(', ') || 'none'})`;
  return {
    location,
    base: roots[0] ?? '/',
    pathOf: (key) => key,
    refusal: await localGuard(roots, access.dataFolder, outside),
  };
}

/** The real path of a local file, which need not exist yet, if it lies in a granted root. */
export async function grantedLocalPath(access: Access, given: string): Promise<string> {
  assertNoNul(given);
  const site = await rootsSite(access, localLocation);
  const place = await placeAt(site, path.resolve(site.base, given), given);
  return localLocation.realKey(place.key);
}

export function assertNoNul(given: string): void {
  if (!given.includes('\0')) return;
  throw new ScriptError('BAD_ARGUMENT', `The path ${JSON.stringify(given)} has a NUL character.`);
}

/** One root that can't be looked at must not close the others. */
function realOrGiven(folder: string): Promise<string> {
  return localLocation.realKey(path.resolve(folder)).catch(() => path.resolve(folder));
}
