import { UnstyledButton } from '@mantine/core';
import { IconArrowDown, IconArrowUp } from '@tabler/icons-react';
import type { PointerEvent, ReactNode } from 'react';
import type { Column } from '../../server/api-types.ts';
import { narrowestColumn } from './column-width.ts';
import classes from './grid.module.css';

export interface Sort {
  column: string;
  order: 'asc' | 'desc';
}

interface ColumnHeadingProps {
  column: Column;
  index: number;
  left: number;
  width: number;
  sort?: Sort | null;
  onSort?(sort: Sort | null): void;
  onResize(width: number): void;
  children: ReactNode;
}

export function ColumnHeading(props: ColumnHeadingProps): ReactNode {
  const { column, index, left, width, sort, onSort, onResize, children } = props;
  const order = sort?.column === column.name ? sort.order : undefined;
  const nextSort: Sort | null =
    order === 'desc' ? null : { column: column.name, order: order ? 'desc' : 'asc' };

  function drag({ currentTarget, pointerId, clientX }: PointerEvent<HTMLElement>): void {
    if (!currentTarget.hasPointerCapture(pointerId)) return;
    const start = currentTarget.parentElement!.getBoundingClientRect().left;
    onResize(Math.max(clientX - start, narrowestColumn));
  }

  const title = (
    <>
      <span className={classes.name} title={column.name}>
        {column.name}
      </span>
      {order === 'asc' && <IconArrowUp size={12} />}
      {order === 'desc' && <IconArrowDown size={12} />}
      <span className={classes.type}>{column.type}</span>
    </>
  );
  return (
    <div
      role="columnheader"
      aria-colindex={index + 1}
      aria-sort={order && (order === 'asc' ? 'ascending' : 'descending')}
      className={classes.heading}
      style={{ left, width }}
    >
      {onSort ? (
        <UnstyledButton className={classes.title} onClick={() => onSort(nextSort)}>
          {title}
        </UnstyledButton>
      ) : (
        <div className={classes.title}>{title}</div>
      )}
      {children}
      <div
        className={classes.resizer}
        onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
        onPointerMove={drag}
      />
    </div>
  );
}
