import { randomUUID } from 'node:crypto';
import type { Trigger } from '../api-types.ts';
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

/** As `insertRun`, for a run that a rule asks for. */
export async function insertAutomaticRun(
  store: Store,
  datasetId: string,
  trigger: Exclude<Trigger, 'manual'>,
  runDate: string,
  order: Pick<RunOrder, 'startedBy' | 'onConflict'> = { startedBy: null, onConflict: 'fail' },
): Promise<string> {
  const dataset = await store
    .selectFrom('datasets')
    .select(['id', 'version'])
    .where('id', '=', datasetId)
    .executeTakeFirstOrThrow();
  return insertRun(store, dataset, { ...order, trigger, runDate: new Date(runDate) });
}

/** How many of a data set's runs of one trigger are queued or running. */
export async function unfinishedRuns(
  store: Store,
  datasetId: string,
  trigger: Trigger,
): Promise<number> {
  const { count } = await store
    .selectFrom('runs')
    .select((eb) => eb.fn.countAll<number>().as('count'))
    .where('status', 'in', ['queued', 'running'])
    .where('datasetId', '=', datasetId)
    .where('trigger', '=', trigger)
    .executeTakeFirstOrThrow();
  return count;
}

/** Sends to the queue the run whose turn it is: of some data sets, or of each. */
export async function deliverNext(
  { store, queue }: Services,
  datasetIds?: string[],
): Promise<void> {
  const running = store.selectFrom('runs').select('datasetId').where('status', '=', 'running');
  const firsts = store
    .selectFrom('runs')
    .select((eb) => eb.fn.min('position').as('position'))
    .where('status', '=', 'queued')
    .$if(datasetIds !== undefined, (all) => all.where('datasetId', 'in', datasetIds!))
    .groupBy('datasetId');
  const next = await store
    .selectFrom('runs')
    .select('id')
    .where('position', 'in', firsts)
    .where('datasetId', 'not in', running)
    .where((eb) => eb('retryAt', 'is', null).or('retryAt', '<=', now()))
    .orderBy('position')
    .execute();
  if (next.length) await queue.send(next.map(({ id }) => id));
}
