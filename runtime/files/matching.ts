import type { Surroundings } from '../locations/location.ts';
import type { Access } from '../run/request.ts';
import type { Listed } from './handled.ts';
import { findAmong } from './list.ts';
import { withSites } from './sites.ts';

export type ListedFile = Listed & { path: string };

/** The files that `listFiles` would give a run with this access. Throws ScriptError. */
export async function matchingFiles(
  access: Access,
  pattern: string,
  around: Surroundings,
): Promise<ListedFile[]> {
  const found = await withSites(access, around, (sites) => findAmong(sites, pattern, {}));
  return found.map(({ place, entry }) => ({ ...entry, path: place.path }));
}
