import type { Store } from '../store/store.ts';
import { now } from '../time.ts';

/** The key first seen at an address, which is `fingerprint` if this is the first time. */
export async function trustedHostKey(
  store: Store,
  address: string,
  fingerprint: string,
): Promise<string> {
  await store
    .insertInto('hostKeys')
    .values({ address, fingerprint, seenAt: now() })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  const known = await store
    .selectFrom('hostKeys')
    .select('fingerprint')
    .where('address', '=', address)
    .executeTakeFirstOrThrow();
  return known.fingerprint;
}
