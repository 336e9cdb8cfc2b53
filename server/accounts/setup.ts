import { Refusal } from '../refusal.ts';
import { randomSecret } from '../secrets/vault.ts';
import type { Services } from '../services.ts';
import { establishFact, forgetFact, readFact } from '../store/facts.ts';
import type { Row } from '../store/tables.ts';
import { isSameSecret } from './credentials.ts';
import { hashPassword } from './passwords.ts';
import { countAdministrators, insertUser } from './users.ts';

/** The token of the set-up link, the same on every server; null once there is an administrator. */
export async function setupToken({ store, vault }: Services): Promise<string | null> {
  if (await countAdministrators(store)) return null;
  await establishFact(store, 'setupToken', vault.seal(randomSecret(), 'setupToken'));
  const sealed = await readFact(store, 'setupToken');
  return sealed ? vault.open(sealed, 'setupToken') : null;
}

export async function setUp(
  services: Services,
  { token, name, password }: { token: string; name: string; password: string },
): Promise<Row<'users'>> {
  const used = new Refusal('FORBIDDEN', 'Millrace is already set up. Log in instead.');
  const expected = await setupToken(services);
  if (!expected) throw used;
  if (!isSameSecret(token, expected)) {
    throw new Refusal('FORBIDDEN', 'This is not the set-up link. The server prints it at start.');
  }
  const passwordHash = await hashPassword(password);
  return services.store.transaction().execute(async (store) => {
    if (!(await forgetFact(store, 'setupToken')) || (await countAdministrators(store))) throw used;
    return insertUser(store, { name, passwordHash, role: 'administrator' });
  });
}
