import type { Surroundings } from '../locations/location.ts';
import type { Access, HandledFile } from '../run/request.ts';
import { findAmong } from './list.ts';
import { Sites } from './sites.ts';

/** The files that `listFiles` would give a run with this access. Throws ScriptError. */
export async function matchingFiles(
  access: Access,
  pattern: string,
  surroundings: Surroundings,
): Promise<HandledFile[]> {
  const sites = new Sites(access, surroundings);
  try {
    const found = await findAmong(sites, pattern, {});
    return found.map(({ place: { path }, entry: { size, modifiedAt } }) => ({
      path,
      size,
      modifiedAt,
    }));
  } finally {
    await sites.close();
  }
}
