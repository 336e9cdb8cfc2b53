import { Paper, Table, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './lists.module.css';

export interface ListColumn<Item> {
  title: string;
  /** Columns with none share what is left. */
  width?: number | string;
  /** `actions` is at the right, as numbers are, and shows no title. */
  kind?: 'number' | 'actions';
  cell(item: Item): ReactNode;
}

interface ListTableProps<Item> {
  label: string;
  /** `false` stands for a column that this user doesn't get. */
  columns: (ListColumn<Item> | false)[];
  items: Item[];
  keyOf(item: Item): string | number;
  /** Shown in place of a table with no rows. */
  empty: ReactNode;
  footer?: ReactNode;
}

export function ListTable<Item>(props: ListTableProps<Item>): ReactNode {
  const { label, items, keyOf, empty, footer } = props;
  const columns = props.columns.filter((column) => column !== false);
  return (
    <Paper withBorder className={classes.frame}>
      {items.length === 0 ? (
        empty
      ) : (
        <Table aria-label={label} highlightOnHover layout="fixed" className={classes.table}>
          <Table.Thead>
            <Table.Tr>
              {columns.map(({ title, width, kind }) => (
                <Table.Th key={title} w={width} data-kind={kind}>
                  {kind === 'actions' ? <VisuallyHidden>{title}</VisuallyHidden> : title}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {items.map((item) => (
              <Table.Tr key={keyOf(item)}>
                {columns.map(({ title, kind, cell }) => (
                  <Table.Td key={title} data-kind={kind}>
                    {cell(item)}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      {footer}
    </Paper>
  );
}
