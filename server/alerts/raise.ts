import type { AlertEvent } from '../api-types.ts';
import type { Store } from '../store/store.ts';
import { fromJson } from '../store/tables.ts';
import { now } from '../time.ts';

const MAX_MESSAGE_LENGTH = 2000;

/** Puts an alert in the outbox. `store` is the transaction that makes it true. */
export async function raiseAlert(
  store: Store,
  datasetId: string,
  event: AlertEvent,
  text: string,
  runId: string | null = null,
): Promise<void> {
  const { name: dataset, mutedAlerts } = await store
    .selectFrom('datasets')
    .select(['name', 'mutedAlerts'])
    .where('id', '=', datasetId)
    .executeTakeFirstOrThrow();
  if (fromJson(mutedAlerts).includes(event)) return;
  const chosen = store
    .selectFrom('subscriptions')
    .select('destination')
    .where('datasetId', '=', datasetId);
  const destinations = await store
    .selectFrom('destinations')
    .select('name')
    .where((eb) => eb('allDatasets', '=', 1).or('name', 'in', chosen))
    .execute();
  if (!destinations.length) return;

  // An error may quote a file's bytes, and PostgreSQL can't hold a NUL.
  const message = text.slice(0, MAX_MESSAGE_LENGTH).toWellFormed().replaceAll('\0', ' ');
  const alert = { event, dataset, runId, message, raisedAt: now() };
  await store
    .insertInto('alerts')
    .values(destinations.map(({ name }) => ({ ...alert, destination: name })))
    .execute();
}
