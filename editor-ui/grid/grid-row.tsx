import type { VirtualItem } from '@tanstack/react-virtual';
import { memo, type ReactNode } from 'react';
import type { Cell, Column } from '../../server/api-types.ts';
import type { CellPlace } from './active-cell.ts';
import { CellValue } from './cell-value.tsx';
import { isNumeric } from './column-width.ts';
import classes from './grid.module.css';

interface GridRowProps {
  row: number;
  top: number;
  /** `undefined` while they are on their way. */
  cells: Cell[] | undefined;
  columns: Column[];
  shownColumns: VirtualItem[];
  /** Where the active cell is in this row. */
  activeColumn: number | undefined;
  activeId: string;
  onActivate(place: CellPlace): void;
}

/** Scrolling draws only the rows that come into view. */
export const GridRow = memo(function GridRow(props: GridRowProps): ReactNode {
  const { row, top, cells, columns, shownColumns, activeColumn, activeId, onActivate } = props;
  return (
    <div
      role="row"
      aria-rowindex={row + 2}
      className={classes.row}
      style={{ top, paddingLeft: shownColumns[0]?.start }}
    >
      {shownColumns.map(({ index: column, size }) => (
        <div
          key={column}
          id={column === activeColumn ? activeId : undefined}
          role="gridcell"
          aria-colindex={column + 1}
          aria-selected={column === activeColumn}
          data-numeric={isNumeric(columns[column]!.type) || undefined}
          className={classes.cell}
          style={{ width: size }}
          onMouseDown={() => onActivate({ row, column })}
        >
          {cells && <CellValue value={cells[column] ?? null} />}
        </div>
      ))}
    </div>
  );
});
