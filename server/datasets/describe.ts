import type { Dataset, DatasetSummary } from '../api-types.ts';
import { selectRuns, summaryOf } from '../runs/describe.ts';
import { describeSchedule } from '../schedules/schedules.ts';
import { sourceVersion } from '../sources/sources.ts';
import type { Store } from '../store/store.ts';
import { fromJson, type Row } from '../store/tables.ts';
import { mayEdit } from './datasets.ts';

const RECENT_RUNS = 20;

export async function summarizeDataset(
  store: Store,
  caller: Row<'users'>,
  dataset: Row<'datasets'>,
): Promise<DatasetSummary> {
  const { name, description, source, version, timezone, health } = dataset;
  const related = await store
    .selectFrom(['users', 'sources'])
    .select(['users.name as owner', 'sources.version as latestVersion'])
    .where('users.id', '=', dataset.ownerId)
    .where('sources.name', '=', source)
    .executeTakeFirstOrThrow();
  const recent = selectRuns(store).where('datasetId', '=', dataset.id).limit(RECENT_RUNS);
  return {
    name,
    description,
    source,
    version,
    timezone,
    ...related,
    canEdit: mayEdit(caller, dataset),
    health,
    overdue: dataset.overdue === 1,
    schedule: await describeSchedule(store, dataset.id),
    rowCount: dataset.rowCount,
    refreshedAt: dataset.refreshedAt,
    recentRuns: (await recent.execute()).map(summaryOf),
    createdAt: dataset.createdAt,
  };
}

export async function describeDataset(
  store: Store,
  caller: Row<'users'>,
  dataset: Row<'datasets'>,
): Promise<Dataset> {
  return {
    ...(await summarizeDataset(store, caller, dataset)),
    variables: (await sourceVersion(store, dataset.source, dataset.version)).variables,
    values: fromJson(dataset.plainValues),
    secrets: fromJson(dataset.secretNames),
    once: dataset.once === 1,
    columns: dataset.resultColumns ? fromJson(dataset.resultColumns) : [],
  };
}
