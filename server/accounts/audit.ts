import type { AuditEntry } from '../api-types.ts';
import type { Store } from '../store/store.ts';
import { now } from '../time.ts';

type Entry = Pick<AuditEntry, 'user' | 'action' | 'target' | 'address'> & { detail?: string };

export async function recordAudit(store: Store, { user, detail, ...entry }: Entry): Promise<void> {
  await store
    .insertInto('audit')
    .values({ ...entry, userName: user, detail: detail ?? '', at: now() })
    .execute();
}
