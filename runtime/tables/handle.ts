import { z } from 'zod';
import type { Table } from './table.ts';

/** What a script's DataTable stands for. Only `validateSchema` changes its table. */
export class TableHandle {
  table: Table;

  constructor(table: Table) {
    this.table = table;
  }
}

export const handleArgument = z.instanceof(TableHandle, { error: 'expected a DataTable' });

export const tableArgument = handleArgument.transform((handle) => handle.table);

/** One column's name, or several. */
export const namesArgument = z.union(
  [z.string().transform((name) => [name]), z.array(z.string())],
  {
    error: 'expected a column name or a list of them',
  },
);
