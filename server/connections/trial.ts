import {
  type Access,
  isDatabase,
  messageOf,
  parseConnection,
  Secrets,
  secretsOf,
  testDatabase,
  testLocation,
} from '../../runtime/index.ts';
import type { ConnectionTest } from '../api-types.ts';
import { memoryOf } from '../datasets/memory.ts';
import type { Services } from '../services.ts';

/** Tries a connection as a run with this access would. */
export async function tryConnection(
  services: Services,
  access: Access,
  name: string,
  url: string,
): Promise<ConnectionTest> {
  const connection = parseConnection(name, url);
  const outcome = isDatabase(connection.kind)
    ? await testDatabase(connection, access).then(
        () => ({ ok: true, message: 'Logging in and reading both work.' }),
        (error: unknown) => ({ ok: false, message: messageOf(error) }),
      )
    : await testLocation(connection, memoryOf(services, null));
  return new Secrets(secretsOf(connection)).mask(outcome);
}
