import type { Store } from '../store/store.ts';
import type { Stretch } from './due.ts';

/** Records a stretch, as part of an earlier one of its kind if that ends at `previous`. */
export async function recordSkip(
  store: Store,
  datasetId: string,
  stretch: Stretch,
  previous: string | null,
): Promise<void> {
  if (previous && stretch.count) {
    const extended = await store
      .updateTable('skips')
      .set((eb) => ({ last: stretch.last, count: eb('count', '+', stretch.count) }))
      .where('datasetId', '=', datasetId)
      .where('reason', '=', stretch.reason)
      .where('last', '=', previous)
      .returning('id')
      .executeTakeFirst();
    if (extended) return;
  }
  await store
    .insertInto('skips')
    .values({ datasetId, ...stretch })
    .execute();
}
