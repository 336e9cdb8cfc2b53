import { hash, randomUUID, timingSafeEqual } from 'node:crypto';
import { randomSecret } from '../secrets/vault.ts';
import type { Store } from '../store/store.ts';
import type { Row } from '../store/tables.ts';
import { DAY, fromNow, MINUTE, now } from '../time.ts';

type Credential = Row<'credentials'>;

/** The store holds only this of a login or a token, so a copy of the store lets nobody in. */
export function digestOf(secret: string): string {
  return hash('sha256', secret);
}

export function isSameSecret(given: string, expected: string): boolean {
  return timingSafeEqual(Buffer.from(digestOf(given)), Buffer.from(digestOf(expected)));
}

export async function issueCredential(
  store: Store,
  { days, ...fields }: Pick<Credential, 'kind' | 'userId' | 'name'> & { days?: number },
): Promise<Credential & { secret: string }> {
  const secret = `mr_${randomSecret()}`;
  const credential = {
    ...fields,
    id: randomUUID(),
    hash: digestOf(secret),
    createdAt: now(),
    expiresAt: days ? fromNow(days * DAY) : null,
    lastUsedAt: null,
  };
  await store.insertInto('credentials').values(credential).execute();
  return { ...credential, secret };
}

export async function holderOf(
  store: Store,
  kind: Credential['kind'],
  secret: string,
): Promise<Row<'users'> | null> {
  const digest = digestOf(secret);
  const found = await store
    .selectFrom('credentials')
    .innerJoin('users', 'users.id', 'credentials.userId')
    .selectAll('users')
    .select(['expiresAt', 'lastUsedAt'])
    .where('hash', '=', digest)
    .where('kind', '=', kind)
    .where('disabled', '=', 0)
    .executeTakeFirst();
  if (!found) return null;
  const { expiresAt, lastUsedAt, ...user } = found;
  if (expiresAt && expiresAt <= now()) return null;
  // Roughly is enough, and spares nearly every request a write.
  if (kind === 'token' && (lastUsedAt ?? '') < fromNow(-10 * MINUTE)) {
    await store
      .updateTable('credentials')
      .set({ lastUsedAt: now() })
      .where('hash', '=', digest)
      .execute();
  }
  return user;
}

export async function endLogins(store: Store, userId: string): Promise<void> {
  await store
    .deleteFrom('credentials')
    .where('userId', '=', userId)
    .where('kind', '=', 'login')
    .execute();
}
