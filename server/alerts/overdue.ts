import { lastLoadedAt } from '../datasets/files.ts';
import type { Store } from '../store/store.ts';
import { DAY, fromNow, MINUTE, now, wallClockOf } from '../time.ts';
import { raiseAlert } from './raise.ts';

/** Starts the wait for a data set's next file at an instant; with null minutes, ends it. */
export async function expectNextLoad(
  store: Store,
  datasetId: string,
  minutes: number | null,
  since: string,
): Promise<void> {
  const overdueAt = minutes ? new Date(Date.parse(since) + minutes * MINUTE).toISOString() : null;
  await store
    .updateTable('datasets')
    .set({ overdue: 0, overdueMinutes: minutes, overdueAt })
    .where('id', '=', datasetId)
    .execute();
}

/** Raises an alert for each data set whose time has run out, and again each day that it stays so. */
export async function raiseOverdue(store: Store): Promise<void> {
  const late = await store
    .selectFrom('datasets')
    .select('id')
    .where('overdueAt', '<=', now())
    .execute();
  for (const { id } of late) {
    await store.transaction().execute(async (transaction) => {
      const dataset = await transaction
        .updateTable('datasets')
        .set({ overdue: 1, overdueAt: fromNow(DAY) })
        .where('id', '=', id)
        .where('overdueAt', '<=', now())
        .returning(['overdueMinutes', 'timezone'])
        .executeTakeFirst();
      if (!dataset) return;
      const last = await lastLoadedAt(transaction, id);
      const since = last ? `since ${wallClockOf(last, dataset.timezone)}` : 'yet';
      const expected = `One is expected every ${lengthOf(dataset.overdueMinutes!)}.`;
      await raiseAlert(transaction, id, 'overdue', `No file has been loaded ${since}. ${expected}`);
    });
  }
}

function lengthOf(minutes: number): string {
  const [count, unit] = minutes % 60 ? [minutes, 'minute'] : [minutes / 60, 'hour'];
  return count === 1 ? unit : `${count} ${unit}s`;
}
