import {
  belongsTo,
  index,
  key,
  type Migration,
  numberedTable,
  required,
  uniqueNames,
  zero,
} from './migration.ts';

export const createAlerts: Migration = async (store, kind) => {
  await store.schema
    .createTable('destinations')
    .addColumn('name', 'text', key)
    .addColumn('kind', 'text', required)
    .addColumn('url', 'text', required)
    .addColumn('sealed_url', 'text')
    .addColumn('sender', 'text')
    .addColumn('recipients', 'text', required)
    .addColumn('all_datasets', 'integer', zero)
    .addColumn('next_at', 'text', required)
    .addColumn('failures', 'integer', zero)
    .addColumn('problem', 'text')
    .execute();
  await uniqueNames(store, 'destinations');

  await store.schema
    .createTable('subscriptions')
    .addColumn('dataset_id', 'text', belongsTo('datasets.id'))
    .addColumn('destination', 'text', belongsTo('destinations.name'))
    .addPrimaryKeyConstraint('subscriptions_key', ['dataset_id', 'destination'])
    .execute();

  await numberedTable(store, kind, 'alerts')
    .addColumn('destination', 'text', belongsTo('destinations.name'))
    .addColumn('event', 'text', required)
    .addColumn('dataset', 'text', required)
    .addColumn('run_id', 'text')
    .addColumn('message', 'text', required)
    .addColumn('raised_at', 'text', required)
    .addColumn('delivered_at', 'text')
    .execute();
  await index(store, 'alerts', ['delivered_at', 'destination', 'id']);
  await index(store, 'alerts', ['dataset', 'raised_at']);

  const datasets = store.schema.alterTable('datasets');
  await datasets.addColumn('muted_alerts', 'text', (it) => it.notNull().defaultTo('[]')).execute();
  await datasets.addColumn('overdue', 'integer', zero).execute();
  await datasets.addColumn('overdue_minutes', 'integer').execute();
  await datasets.addColumn('overdue_at', 'text').execute();
  await index(store, 'datasets', ['overdue_at']);
};
