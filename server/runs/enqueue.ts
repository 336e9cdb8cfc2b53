import { randomUUID } from 'node:crypto';
import type { Services } from '../services.ts';
import type { Store } from '../store/store.ts';
import type { Row } from '../store/tables.ts';
import { now } from '../time.ts';

export type RunOrder = Pick<Row<'runs'>, 'trigger' | 'startedBy' | 'onConflict'> & {
  runDate: Date;
};

/** Puts a run at the end of its data set's line. Once that is committed, call `deliverNext`. */
export async function insertRun(
  store: Store,
  dataset: Pick<Row<'datasets'>, 'id' | 'version'>,
  order: RunOrder,
): Promise<string> {
  const id = randomUUID();
  await store
    .insertInto('runs')
    .values({
      ...order,
      id,
      datasetId: dataset.id,
      version: dataset.version,
      status: 'queued',
      runDate: order.runDate.toISOString(),
      queuedAt: now(),
    })
    .execute();
  return id;
}

/** Sends to the queue the run whose turn it is: of one data set, or of each. */
export async function deliverNext({ store, queue }: Services, datasetId?: string): Promise<void> {
  const running = store.selectFrom('runs').select('datasetId').where('status', '=', 'running');
  const firsts = store
    .selectFrom('runs')
    .select((eb) => eb.fn.min('position').as('position'))
    .where('status', '=', 'queued')
    .$if(datasetId !== undefined, (all) => all.where('datasetId', '=', datasetId!))
    .groupBy('datasetId');
  const next = await store
    .selectFrom('runs')
    .select('id')
    .where('position', 'in', firsts)
    .where('datasetId', 'not in', running)
    .orderBy('position')
    .execute();
  for (const { id } of next) await queue.send(id);
}
