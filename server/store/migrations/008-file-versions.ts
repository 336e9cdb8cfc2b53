import type { Migration } from './migration.ts';

/** What tells a handled file from another of its size and time. */
export const addFileVersions: Migration = async (store) => {
  for (const column of ['version', 'sha256']) {
    await store.schema.alterTable('handled_files').addColumn(column, 'text').execute();
  }
};
