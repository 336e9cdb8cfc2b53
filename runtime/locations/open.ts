import type { Connection } from '../connections/url.ts';
import { ScriptError } from '../errors.ts';
import type { RunMemory } from '../run/request.ts';
import type { Location } from './location.ts';

export interface Surroundings {
  memory: Pick<RunMemory, 'hostKey'>;
  signal: AbortSignal;
}

export async function openRemote(connection: Connection, _around: Surroundings): Promise<Location> {
  throw new ScriptError('BAD_CONNECTION', `"${connection.name}" is not a local folder.`);
}
