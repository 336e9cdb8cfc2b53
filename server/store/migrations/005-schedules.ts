import {
  belongsTo,
  index,
  key,
  type Migration,
  numberedTable,
  onePer,
  required,
  zero,
} from './migration.ts';

export const createSchedules: Migration = async (store, kind) => {
  await store.schema
    .createTable('schedules')
    .addColumn('dataset_id', 'text', onePer('datasets.id'))
    .addColumn('cron', 'text', required)
    .addColumn('timezone', 'text', required)
    .addColumn('paused', 'integer', zero)
    .addColumn('missed', 'text', required)
    .addColumn('overlap', 'text', required)
    .addColumn('max_waiting', 'integer', required)
    .addColumn('last_at', 'text')
    .addColumn('next_at', 'text')
    .execute();
  await index(store, 'schedules', ['paused', 'next_at']);

  await numberedTable(store, kind, 'skips')
    .addColumn('dataset_id', 'text', belongsTo('datasets.id'))
    .addColumn('reason', 'text', required)
    .addColumn('first', 'text', required)
    .addColumn('last', 'text', required)
    .addColumn('count', 'integer')
    .execute();
  await index(store, 'skips', ['dataset_id', 'last']);

  await store.schema
    .createTable('backfills')
    .addColumn('id', 'text', key)
    .addColumn('dataset_id', 'text', belongsTo('datasets.id'))
    .addColumn('first_day', 'text', required)
    .addColumn('last_day', 'text', required)
    .addColumn('cron', 'text', required)
    .addColumn('timezone', 'text', required)
    .addColumn('on_conflict', 'text', required)
    .addColumn('stop_on_failure', 'integer', zero)
    .addColumn('status', 'text', required)
    .addColumn('total', 'integer', required)
    .addColumn('done', 'integer', zero)
    .addColumn('failed', 'integer', zero)
    .addColumn('run_id', 'text')
    .addColumn('started_by', 'text', required)
    .addColumn('created_at', 'text', required)
    .execute();
  await index(store, 'backfills', ['dataset_id', 'created_at']);
  await index(store, 'backfills', ['run_id']);

  await store.schema
    .createTable('watches')
    .addColumn('dataset_id', 'text', onePer('datasets.id'))
    .addColumn('pattern', 'text', required)
    .addColumn('every_seconds', 'integer', required)
    .addColumn('seen', 'text', required)
    .addColumn('next_at', 'text', required)
    .addColumn('checked_at', 'text')
    .addColumn('problem', 'text')
    .execute();
  await index(store, 'watches', ['next_at']);

  await store.schema
    .createTable('followers')
    .addColumn('leader_id', 'text', belongsTo('datasets.id'))
    .addColumn('dataset_id', 'text', belongsTo('datasets.id'))
    .addPrimaryKeyConstraint('followers_key', ['leader_id', 'dataset_id'])
    .execute();

  await store.schema
    .createTable('run_attempts')
    .addColumn('run_id', 'text', belongsTo('runs.id'))
    .addColumn('attempt', 'integer', required)
    .addColumn('report', 'text', required)
    .addPrimaryKeyConstraint('run_attempts_key', ['run_id', 'attempt'])
    .execute();

  await store.schema.alterTable('runs').addColumn('retry_at', 'text').execute();
  await index(store, 'runs', ['dataset_id', 'run_date']);
  const datasets = store.schema.alterTable('datasets');
  await datasets.addColumn('retry_times', 'integer', (it) => it.notNull().defaultTo(3)).execute();
  await datasets
    .addColumn('retry_seconds', 'integer', (it) => it.notNull().defaultTo(30))
    .execute();
};
