import type { Backfill, RunStatus } from '../api-types.ts';
import { insertAutomaticRun } from '../runs/enqueue.ts';
import { Rule } from '../schedules/rule.ts';
import type { Store } from '../store/store.ts';
import type { Row } from '../store/tables.ts';

/**
 * Counts a backfill's run that has ended, and queues the next. With only one of its runs in the
 * line at a time, a long backfill doesn't hold up the schedule.
 */
export async function advanceBackfill(
  store: Store,
  run: Row<'runs'>,
  ended: RunStatus,
): Promise<void> {
  const backfill = await store
    .updateTable('backfills')
    .set((eb) => ({
      done: eb('done', '+', ended === 'cancelled' ? 0 : 1),
      failed: eb('failed', '+', ended === 'failed' ? 1 : 0),
      runId: null,
    }))
    .where('runId', '=', run.id)
    .returningAll()
    .executeTakeFirst();
  if (backfill?.status !== 'running') return;
  const status = statusAfter(backfill, ended);
  if (status === 'running')
    return queueDate(store, backfill, new Rule(backfill).after(run.runDate)!);
  await store.updateTable('backfills').set({ status }).where('id', '=', backfill.id).execute();
}

function statusAfter(backfill: Row<'backfills'>, ended: RunStatus): Backfill['status'] {
  if (ended === 'cancelled') return 'cancelled';
  if (backfill.done === backfill.total) return 'finished';
  return ended === 'failed' && backfill.stopOnFailure ? 'stopped' : 'running';
}

export async function queueDate(
  store: Store,
  backfill: Row<'backfills'>,
  at: string,
): Promise<void> {
  const { id, datasetId, startedBy, onConflict } = backfill;
  const runId = await insertAutomaticRun(store, datasetId, 'backfill', at, {
    startedBy,
    onConflict,
  });
  await store.updateTable('backfills').set({ runId }).where('id', '=', id).execute();
}
