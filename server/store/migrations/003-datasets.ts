import {
  belongsTo,
  index,
  key,
  type Migration,
  numberedTable,
  required,
  uniqueNames,
} from './migration.ts';

export const createDatasets: Migration = async (store, kind) => {
  await store.schema
    .createTable('sources')
    .addColumn('name', 'text', key)
    .addColumn('version', 'integer', required)
    .execute();
  await uniqueNames(store, 'sources');

  await store.schema
    .createTable('source_versions')
    .addColumn('source', 'text', belongsTo('sources.name'))
    .addColumn('version', 'integer', required)
    .addColumn('description', 'text', required)
    .addColumn('script', 'text', required)
    .addColumn('variables', 'text', required)
    .addColumn('note', 'text', required)
    .addColumn('saved_by', 'text', required)
    .addColumn('saved_at', 'text', required)
    .addPrimaryKeyConstraint('source_versions_key', ['source', 'version'])
    .execute();

  await store.schema
    .createTable('datasets')
    .addColumn('id', 'text', key)
    .addColumn('name', 'text', (column) => column.notNull().unique())
    .addColumn('description', 'text', required)
    .addColumn('source', 'text', (column) => column.notNull().references('sources.name'))
    .addColumn('version', 'integer', required)
    .addColumn('plain_values', 'text', required)
    .addColumn('secret_names', 'text', required)
    .addColumn('sealed_values', 'text')
    .addColumn('timezone', 'text', required)
    .addColumn('once', 'integer', required)
    .addColumn('owner_id', 'text', (column) => column.notNull().references('users.id'))
    .addColumn('created_at', 'text', required)
    .addColumn('health', 'text', (column) => column.notNull().defaultTo('new'))
    .addColumn('result_claim', 'text')
    .addColumn('result_columns', 'text')
    .addColumn('row_count', 'bigint')
    .addColumn('refreshed_at', 'text')
    .execute();
  await uniqueNames(store, 'datasets');

  await numberedTable(store, kind, 'dataset_files')
    .addColumn('dataset_id', 'text', belongsTo('datasets.id'))
    .addColumn('path', 'text', required)
    .addColumn('sha256', 'text', required)
    .addColumn('status', 'text', required)
    .addColumn('conflict', 'integer', required)
    .addColumn('record', 'text', required)
    .addColumn('run_id', 'text', required)
    .addColumn('at', 'text', required)
    .addUniqueConstraint('dataset_files_content', ['dataset_id', 'path', 'sha256'])
    .execute();
  await index(store, 'dataset_files', ['dataset_id', 'at', 'id']);

  await store.schema
    .createTable('handled_files')
    .addColumn('dataset_id', 'text', belongsTo('datasets.id'))
    .addColumn('path', 'text', required)
    .addColumn('size', 'bigint', required)
    .addColumn('modified_at', 'double precision', required)
    .addPrimaryKeyConstraint('handled_files_key', ['dataset_id', 'path'])
    .execute();
};
