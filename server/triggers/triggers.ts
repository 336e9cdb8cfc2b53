import { sql } from 'kysely';
import { ScriptError } from '../../runtime/index.ts';
import type { Triggers, TriggerSettings } from '../api-types.ts';
import type { Services } from '../services.ts';
import type { Store } from '../store/store.ts';
import { type Row, toJson } from '../store/tables.ts';
import { now } from '../time.ts';
import { setLeaders } from './followers.ts';
import { filesMatching } from './watch.ts';

export async function describeTriggers(store: Store, datasetId: string): Promise<Triggers> {
  const linked = async (own: Side, other: Side): Promise<string[]> => {
    const rows = await store
      .selectFrom('followers')
      .innerJoin('datasets', 'datasets.id', other)
      .select('name')
      .where(own, '=', datasetId)
      .orderBy('name')
      .execute();
    return rows.map(({ name }) => name);
  };
  return {
    files: (await findWatch(store, datasetId)) ?? null,
    after: await linked('datasetId', 'leaderId'),
    followers: await linked('leaderId', 'datasetId'),
  };
}

type Side = keyof Row<'followers'>;

export async function setTriggers(
  services: Services,
  dataset: Row<'datasets'>,
  { files, after }: TriggerSettings,
  signal: AbortSignal,
): Promise<void> {
  const { store, storeKind } = services;
  const isNewPattern = files?.pattern !== (await findWatch(store, dataset.id))?.pattern;
  if (files && isNewPattern) {
    // A pattern that is wrong or not granted is refused now. A folder or server may yet come.
    await filesMatching(services, dataset.id, files.pattern, signal).catch((error: unknown) => {
      if (!(error instanceof ScriptError) || error.kind !== 'environment') throw error;
    });
  }
  await store.transaction().execute(async (transaction) => {
    // Two changes that each see no circle could make one together.
    if (storeKind === 'postgres') {
      await sql`lock table followers in exclusive mode`.execute(transaction);
    }
    await setLeaders(transaction, dataset, after);
    if (isNewPattern) {
      await transaction.deleteFrom('watches').where('datasetId', '=', dataset.id).execute();
    }
    if (!files) return;
    const fields = { ...files, nextAt: now() };
    await transaction
      .insertInto('watches')
      .values({ ...fields, datasetId: dataset.id, seen: toJson({ announced: [], settling: [] }) })
      .onConflict((conflict) => conflict.column('datasetId').doUpdateSet(fields))
      .execute();
  });
}

function findWatch(store: Store, id: string): Promise<Triggers['files'] | undefined> {
  return store
    .selectFrom('watches')
    .select(['pattern', 'everySeconds', 'checkedAt', 'problem'])
    .where('datasetId', '=', id)
    .executeTakeFirst();
}
