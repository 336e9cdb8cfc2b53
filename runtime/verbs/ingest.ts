import { z } from 'zod';
import { newFilesOptions, pathText } from '../files/arguments.ts';
import type { Run } from '../run/run.ts';
import { optionsOf } from '../sandbox/host-call.ts';
import { columnKey, type Table } from '../tables/table.ts';
import { unionTables } from '../typing/union.ts';
import { arranged } from './columns.ts';

/** Checked before any file is touched, so that a slip shows on a day with no files too. */
export const ingestOptions = optionsOf({
  files: pathText,
  find: newFilesOptions.optional(),
  read: z.looseObject({}).optional(),
  transform: z.undefined().optional(),
  target: z
    .looseObject({ connection: z.string(), table: z.string(), mode: z.string().optional() })
    .refine(({ mode }) => mode !== 'overwrite', {
      error:
        'with the mode "overwrite", each file would erase the one before. Use readFiles and writeTo',
    }),
  processedFolder: pathText.optional(),
  rejectedFolder: pathText.optional(),
});

/** A union that can't fail for differing columns, since the rows are loaded by now. */
export function gather(run: Run, tables: readonly Table[]): Promise<Table> {
  const all = tables.flatMap((table) => table.columns);
  const columns = [...new Map(all.map((column) => [columnKey(column.name), column])).values()];
  return unionTables(
    run,
    tables.map((table) => arranged(table, columns)),
  );
}
