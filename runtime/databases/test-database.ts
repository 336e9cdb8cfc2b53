import type { Connection } from '../connections/url.ts';
import type { Access } from '../run/request.ts';
import { addressOf } from './address.ts';
import { dialects } from './dialects.ts';

/** Logs in and changes nothing. Throws a ScriptError that says what is wrong. */
export async function testDatabase(connection: Connection, access: Access): Promise<void> {
  const address = await addressOf(access, connection);
  const dialect = await dialects[address.kind]();
  const signal = AbortSignal.timeout(2 * address.settings.connectSeconds * 1000);
  const session = await dialect.open(address, { readOnly: true, timezone: 'UTC', signal });
  try {
    await session.describe({ schema: null, name: 'millrace_receipts' });
  } finally {
    await session.close();
  }
}
