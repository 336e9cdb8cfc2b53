import { sql } from 'kysely';
import {
  belongsTo,
  index,
  type Migration,
  numberedTable,
  onePer,
  required,
  zero,
} from './migration.ts';

export const createRuns: Migration = async (store, kind) => {
  await numberedTable(store, kind, 'runs', 'position')
    .addColumn('id', 'text', (column) => column.notNull().unique())
    .addColumn('dataset_id', 'text', belongsTo('datasets.id'))
    .addColumn('version', 'integer', required)
    .addColumn('status', 'text', required)
    .addColumn('trigger', 'text', required)
    .addColumn('attempt', 'integer', (column) => column.notNull().defaultTo(1))
    .addColumn('started_by', 'text')
    .addColumn('on_conflict', 'text', required)
    .addColumn('run_date', 'text', required)
    .addColumn('queued_at', 'text', required)
    .addColumn('claim', 'text')
    .addColumn('heartbeat_at', 'text')
    .addColumn('cancel_requested', 'integer', zero)
    .addColumn('started_at', 'text')
    .addColumn('finished_at', 'text')
    .addColumn('duration_ms', 'double precision')
    .addColumn('error', 'text')
    .addColumn('result_kept', 'integer', zero)
    .addColumn('row_count', 'bigint')
    .addColumn('rows_written', 'bigint', zero)
    .addColumn('rows_rejected', 'bigint', zero)
    .addColumn('files_loaded', 'integer', zero)
    .addColumn('files_rejected', 'integer', zero)
    .execute();
  await index(store, 'runs', ['dataset_id', 'position']);
  await index(store, 'runs', ['status', 'dataset_id', 'position']);
  await index(store, 'runs', ['status', 'position']);
  await index(store, 'runs', ['result_kept', 'dataset_id', 'position']);
  await index(store, 'runs', ['finished_at']);
  await index(store, 'runs', ['claim']);
  // Two claims that each see no running run can't both commit.
  await store.schema
    .createIndex('runs_one_at_a_time')
    .on('runs')
    .unique()
    .column('dataset_id')
    .where(sql.ref('status'), '=', 'running')
    .execute();

  await store.schema
    .createTable('run_reports')
    .addColumn('run_id', 'text', onePer('runs.id'))
    .addColumn('report', 'text', required)
    .execute();

  await numberedTable(store, kind, 'run_events')
    .addColumn('run_id', 'text', belongsTo('runs.id'))
    .addColumn('event', 'text', required)
    .execute();
  await index(store, 'run_events', ['run_id', 'id']);
};
