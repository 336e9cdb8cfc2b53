import { setImmediate } from 'node:timers/promises';
import { deliverNext, insertAutomaticRun, unfinishedRuns } from '../runs/enqueue.ts';
import type { Services } from '../services.ts';
import type { Store } from '../store/store.ts';
import type { Row } from '../store/tables.ts';
import { now } from '../time.ts';
import { decide } from './due.ts';
import { Rule } from './rule.ts';
import { recordSkip } from './skips.ts';

/** Schedules to a transaction: a commit for each would make the last of a thousand late. */
const BATCH = 50;

/** Queues a run for each occurrence that is due. Any number of processes may do so at once. */
export async function fireSchedules(services: Services): Promise<void> {
  const { store, storeKind } = services;
  const dueIn = (place: Store): Promise<Row<'schedules'>[]> =>
    place
      .selectFrom('schedules')
      .selectAll()
      .where('paused', '=', 0)
      .where('nextAt', '<=', now())
      .orderBy('nextAt')
      .limit(BATCH)
      .$if(storeKind === 'postgres', (all) => all.forUpdate().skipLocked())
      .execute();

  for (let count = BATCH; count === BATCH;) {
    const fired = await store.transaction().execute(async (transaction) => {
      const due = await dueIn(transaction);
      for (const schedule of due) await settle(transaction, schedule, now());
      return due.map(({ datasetId }) => datasetId);
    });
    if (fired.length) await deliverNext(services, fired);
    count = fired.length;
    // SQLite answers without a pause, which would leave no turn for requests and runners.
    await setImmediate();
  }
}

/**
 * Turns a locked schedule's due occurrences into runs and skips, and moves it on, all in the one
 * transaction: this is what makes each occurrence happen once. Gives the newest that it has had.
 */
export async function settle(
  transaction: Store,
  schedule: Row<'schedules'>,
  instant: string,
): Promise<string | null> {
  const { datasetId, nextAt, lastAt } = schedule;
  if (nextAt === null || nextAt > instant) return lastAt;
  const rule = new Rule(schedule);
  const unfinished = await unfinishedRuns(transaction, datasetId, 'schedule');
  const { runs, skips, last } = decide(rule, schedule, { first: nextAt, now: instant, unfinished });

  for (const at of runs) await insertAutomaticRun(transaction, datasetId, 'schedule', at);
  for (const stretch of skips) {
    await recordSkip(transaction, datasetId, stretch, stretch.first === nextAt ? lastAt : null);
  }
  await transaction
    .updateTable('schedules')
    .set({ lastAt: last, nextAt: rule.after(last) })
    .where('datasetId', '=', datasetId)
    .execute();
  return last;
}
