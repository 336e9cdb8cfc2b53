import type { KeyboardEvent } from 'react';

export interface CellPlace {
  row: number;
  column: number;
}

/** Where a key takes the active cell, as in a spreadsheet; `null` for any other key. */
export function placeAfterKey(
  event: KeyboardEvent,
  from: CellPlace | null,
  last: CellPlace,
  rowsInView: number,
): CellPlace | null {
  const far = event.ctrlKey || event.metaKey;
  const step = far ? Infinity : 1;
  const moves: Record<string, [rows: number, columns: number]> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-rowsInView, 0],
    PageDown: [rowsInView, 0],
    Home: [far ? -Infinity : 0, -Infinity],
    End: [far ? Infinity : 0, Infinity],
  };
  const move = moves[event.key];
  if (!move || last.row < 0) return null;
  const { row, column } = from ?? { row: -1, column: -1 };
  return {
    row: Math.max(Math.min(row + move[0], last.row), 0),
    column: Math.max(Math.min(column + move[1], last.column), 0),
  };
}
