import { parseConnection, secretsOf } from '../connections/url.ts';
import { ScriptError } from '../errors.ts';
import type { Surroundings } from '../locations/location.ts';
import type { Access, HandledFile } from '../run/request.ts';
import { Secrets } from '../run/secrets.ts';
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
  } catch (error) {
    if (!(error instanceof ScriptError)) throw error;
    // A server's refusal may quote the password.
    const secrets = Object.entries(access.connections).flatMap(([name, url]) =>
      secretsOf(parseConnection(name, url)),
    );
    throw new ScriptError(error.code, new Secrets(secrets).mask(error.message));
  } finally {
    await sites.close();
  }
}
