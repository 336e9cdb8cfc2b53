import { posix } from 'node:path';
import { type Connection, grantedConnection, isDatabase } from '../connections/url.ts';
import { ScriptError } from '../errors.ts';
import { Fault, toScriptError } from '../locations/fault.ts';
import { isWithin } from '../locations/keys.ts';
import { localLocation } from '../locations/local.ts';
import type { Location, Surroundings } from '../locations/location.ts';
import { openRemote } from '../locations/open.ts';
import { PlannedLocation } from '../locations/planned.ts';
import type { Access } from '../run/request.ts';
import { perRun } from '../run/run.ts';
import { type Place, type Site, placeAt } from './place.ts';
import { assertNoNul, localGuard, rootsSite } from './roots.ts';

/** Takes `drop://in/a.csv` apart. The connection of a local path is null. */
export function splitPath(given: string): { connection: string | null; rest: string } {
  const [, connection = null, rest = given] = /^([^/:]+):\/\/(.*)$/s.exec(given) ?? [];
  return { connection, rest };
}

function climbs(rest: string): boolean {
  // A Windows server takes a backslash for a slash, which would hide a step from the checks.
  const hidden = rest.split('/').some((step) => step !== '..' && step.split('\\').includes('..'));
  return hidden || posix.join('.', rest).split('/')[0] === '..';
}

const outside = (name: string): string => `is outside the folder of the connection "${name}"`;

/** The folder of a connection. Call `location.close()` when done. */
export async function connectionSite(
  connection: Connection,
  dataFolder: string | null,
  open: { local: Location; remote(connection: Connection): Promise<Location> },
): Promise<Site> {
  const { name, kind, host, path } = connection;
  if (isDatabase(kind)) {
    throw new ScriptError('BAD_CONNECTION', `"${name}" is a database, so it holds no files.`);
  }
  if (kind === 'folder' && (host || path.includes('\0'))) {
    throw new ScriptError('BAD_CONNECTION', `Write the URL of "${name}" as file:///its/folder.`);
  }
  const location = kind === 'folder' ? open.local : await open.remote(connection);
  try {
    const fromHome = kind !== 'folder' && kind !== 's3' && /^(\/~(\/|$)|$)/.test(path);
    const start = fromHome ? await location.realKey('~') : '/';
    const base = await location.realKey(posix.resolve(start, `./${path.slice(fromHome ? 2 : 0)}`));
    // Else an unmounted folder would look like a day with no files.
    if (!location.traits.objects && (await location.stat(base))?.kind !== 'folder') {
      throw new Fault('FOLDER_NOT_FOUND', 'its folder is not there', 'Check the path in its URL.');
    }
    return {
      location,
      base,
      pathOf: (key) => `${name}://${posix.relative(base, key)}`,
      refusal:
        kind === 'folder'
          ? await localGuard([base], dataFolder, outside(name))
          : (key) => (isWithin(base, key) ? null : outside(name)),
    };
  } catch (error) {
    location.close();
    throw toScriptError(`open the connection "${name}"`, error);
  }
}

/** Turns paths into places, opening each connection once. */
export class Sites {
  readonly #access: Access;
  readonly #open: Parameters<typeof connectionSite>[2];
  readonly #sites = new Map<string | null, Promise<Site>>();

  constructor(access: Access, around: Surroundings, view = (real: Location): Location => real) {
    this.#access = access;
    this.#open = {
      local: view(localLocation),
      remote: async (connection) => view(await openRemote(connection, around)),
    };
  }

  async resolve(given: string): Promise<Place> {
    assertNoNul(given);
    const { connection, rest } = splitPath(given);
    if (connection === null) {
      const site = await this.#site(null);
      return placeAt(site, posix.resolve(site.base, rest), given);
    }
    if (climbs(rest)) throw new ScriptError('NOT_GRANTED', `"${given}" ${outside(connection)}.`);
    const site = await this.#site(connection);
    return placeAt(site, posix.resolve(site.base, `./${rest}`), given);
  }

  async close(): Promise<void> {
    const sites = [...this.#sites.values()];
    await Promise.allSettled(sites.map(async (site) => (await site).location.close()));
  }

  #site(name: string | null): Promise<Site> {
    const known = this.#sites.get(name);
    if (known) return known;
    const access = this.#access;
    const site =
      name === null
        ? rootsSite(access, this.#open.local)
        : connectionSite(grantedConnection(access, name), access.dataFolder, this.#open);
    this.#sites.set(name, site);
    // A script may catch an outage and try again later.
    site.catch(() => this.#sites.delete(name));
    return site;
  }
}

export const sitesOf = perRun((run) => {
  const planned = (real: Location): Location =>
    new PlannedLocation(real, () => run.scratchFile('planned'));
  const around = { memory: run.parent.memory, signal: run.signal };
  const sites = new Sites(run.request.access, around, run.preview ? planned : undefined);
  run.onEnd(() => sites.close());
  return sites;
});
