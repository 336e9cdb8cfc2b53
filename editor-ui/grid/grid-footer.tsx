import type { ReactNode } from 'react';
import type { Cell } from '../../server/api-types.ts';
import { plural } from '../wording/quantities.ts';
import { CellValue } from './cell-value.tsx';
import classes from './grid.module.css';

interface GridFooterProps {
  rowCount: number;
  columnCount: number;
  /** The active cell's value, shown whole. */
  value: Cell | undefined;
  children: ReactNode;
}

export function GridFooter({ rowCount, columnCount, value, children }: GridFooterProps): ReactNode {
  return (
    <div className={classes.footer}>
      <span>{`${plural(rowCount, 'row')} · ${plural(columnCount, 'column')}`}</span>
      <div className={`${classes.wholeValue} mono`}>
        {value !== undefined &&
          (typeof value === 'string' && value !== '' ? value : <CellValue value={value} />)}
      </div>
      {children}
    </div>
  );
}
