import type { Run } from '../run/run.ts';
import type { Found } from './walk.ts';

/** Leaves out links such as `latest.csv` to another of the files, whose rows would load twice. */
export async function withoutAliases(run: Run, found: Found[]): Promise<Found[]> {
  const links = found.filter(({ entry }) => entry.link);
  if (!links.length) return found;
  const files = found.filter(({ entry }) => !entry.link);
  const paths = new Map(files.map(({ place }) => [place.key, place.path]));
  const aliases = new Set<Found>();
  for (const link of links) {
    const { place } = link;
    const key = await place.attempt('reach', (location) => location.realKey(place.key));
    if (paths.has(key)) {
      run.log.info(`Passed over ${place.path}, a link to the same file as ${paths.get(key)}.`);
      aliases.add(link);
    } else paths.set(key, place.path);
  }
  return found.filter((each) => !aliases.has(each));
}
