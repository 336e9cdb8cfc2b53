import type { Column } from '../tables/column-type.ts';
import { Table } from '../tables/table.ts';

const columns: Column[] = [
  { name: 'file', type: 'STRING' },
  { name: 'line', type: 'INT' },
  { name: 'column', type: 'STRING' },
  { name: 'text', type: 'STRING' },
  { name: 'reason', type: 'STRING' },
];

const NONE = "SELECT '', 0::BIGINT, '', '', '' WHERE false";

export function rejects(table: Pick<Table, 'rejects'>): Table {
  const selects = [NONE, ...table.rejects].map((select) => `(${select})`);
  return Table.over(
    `(FROM (${selects.join(' UNION ALL ')}) AS rejects(c0, c1, c2, c3, c4))`,
    columns,
  );
}
