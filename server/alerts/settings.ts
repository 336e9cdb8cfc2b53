import type { AlertSettings } from '../api-types.ts';
import { alertEvent } from '../api/alerts.ts';
import { lastLoadedAt } from '../datasets/files.ts';
import type { Store } from '../store/store.ts';
import { fromJson, type Row, toJson } from '../store/tables.ts';
import { now } from '../time.ts';
import { destinationNamed } from './destinations.ts';
import { expectNextLoad } from './overdue.ts';

export async function alertSettingsOf(
  store: Store,
  dataset: Row<'datasets'>,
): Promise<AlertSettings> {
  const chosen = await store
    .selectFrom('subscriptions')
    .select('destination')
    .where('datasetId', '=', dataset.id)
    .orderBy('destination')
    .execute();
  const muted = fromJson(dataset.mutedAlerts);
  return {
    destinations: chosen.map(({ destination }) => destination),
    events: alertEvent.options.filter((event) => !muted.includes(event)),
    overdueMinutes: dataset.overdueMinutes,
  };
}

export async function setAlertSettings(
  transaction: Store,
  dataset: Row<'datasets'>,
  { destinations, events, overdueMinutes }: AlertSettings,
): Promise<void> {
  const { id: datasetId } = dataset;
  const mutedAlerts = toJson(alertEvent.options.filter((event) => !events.includes(event)));
  await transaction
    .updateTable('datasets')
    .set({ mutedAlerts })
    .where('id', '=', datasetId)
    .execute();
  await transaction.deleteFrom('subscriptions').where('datasetId', '=', datasetId).execute();
  for (const destination of new Set(destinations)) {
    await destinationNamed(transaction, destination);
    await transaction.insertInto('subscriptions').values({ datasetId, destination }).execute();
  }
  if (overdueMinutes === dataset.overdueMinutes) return;
  const since = (await lastLoadedAt(transaction, datasetId)) ?? now();
  await expectNextLoad(transaction, datasetId, overdueMinutes, since);
}
