import { datasetNamed } from '../datasets/datasets.ts';
import { Refusal } from '../refusal.ts';
import { insertAutomaticRun, unfinishedRuns } from '../runs/enqueue.ts';
import { recordSkip } from '../schedules/skips.ts';
import type { Store } from '../store/store.ts';
import type { Row } from '../store/tables.ts';

/** A follower that is slower than its leader would fall behind without end. */
const MAX_WAITING = 1000;

/** Queues a run, with the same run date, of each data set that follows this run's. */
export async function startFollowers(store: Store, run: Row<'runs'>): Promise<string[]> {
  const followers = await store
    .selectFrom('followers')
    .select('datasetId')
    .where('leaderId', '=', run.datasetId)
    .execute();
  for (const { datasetId } of followers) {
    if ((await unfinishedRuns(store, datasetId, 'dataset')) < MAX_WAITING) {
      await insertAutomaticRun(store, datasetId, 'dataset', run.runDate);
    } else {
      const stretch = { first: run.runDate, last: run.runDate, count: 1 };
      await recordSkip(store, datasetId, { reason: 'overlap', ...stretch }, null);
    }
  }
  return followers.map(({ datasetId }) => datasetId);
}

export async function setLeaders(
  transaction: Store,
  dataset: Row<'datasets'>,
  names: string[],
): Promise<void> {
  await transaction.deleteFrom('followers').where('datasetId', '=', dataset.id).execute();
  const downstream = await downstreamOf(transaction, dataset.id);
  for (const name of new Set(names)) {
    const { id: leaderId } = await datasetNamed(transaction, name);
    if (downstream.has(leaderId)) {
      throw new Refusal(
        'BAD_REQUEST',
        `"${dataset.name}" can't run after "${name}": each run would lead to another without end.`,
      );
    }
    await transaction.insertInto('followers').values({ leaderId, datasetId: dataset.id }).execute();
  }
}

/** A data set and all that its success leads to. */
async function downstreamOf(store: Store, datasetId: string): Promise<Set<string>> {
  const links = await store.selectFrom('followers').selectAll().execute();
  const byLeader = Map.groupBy(links, ({ leaderId }) => leaderId);
  const reached = new Set([datasetId]);
  for (const id of reached) byLeader.get(id)?.forEach((link) => reached.add(link.datasetId));
  return reached;
}
