import type { Store } from './store.ts';

/** Single values about the installation as a whole. */
type Fact = 'storeId' | 'keyCheck' | 'setupToken' | 'exampleInstalled';

export async function readFact(store: Store, name: Fact): Promise<string | undefined> {
  const row = await store
    .selectFrom('facts')
    .select('value')
    .where('name', '=', name)
    .executeTakeFirst();
  return row?.value;
}

/** Records a fact unless it is known. True for the one process that was first. */
export async function establishFact(store: Store, name: Fact, value: string): Promise<boolean> {
  const added = await store
    .insertInto('facts')
    .values({ name, value })
    .onConflict((conflict) => conflict.doNothing())
    .returning('name')
    .executeTakeFirst();
  return added !== undefined;
}

/** True for the one process that removed it. */
export async function forgetFact(store: Store, name: Fact): Promise<boolean> {
  const result = await store.deleteFrom('facts').where('name', '=', name).executeTakeFirstOrThrow();
  return result.numDeletedRows > 0;
}
