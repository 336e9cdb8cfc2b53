import type { Column } from '../tables/column-type.ts';

/** Rows for a report or a page pass through the server's memory, and a cell may be a whole file. */
export const ANSWER_MB = 16;

const OTHER_CELL_BYTES = 8;

/** A SELECT of `c0`, `c1`, … for as many of a subquery's first rows as fit in one answer. */
export function withinBudget(from: string, columns: readonly Column[]): string {
  const sizes = columns.flatMap(({ type }, index) => {
    if (type === 'STRING') return `strlen(c${index})`;
    return type === 'BINARY' ? `octet_length(c${index})` : [];
  });
  const rowBytes = `list_sum([${[columns.length * OTHER_CELL_BYTES, ...sizes].join(', ')}])`;
  const cells = columns.map((_, index) => `c${index}`).join(', ');
  return `SELECT ${cells || 'NULL'} FROM ${from}
    QUALIFY sum(${rowBytes}) OVER (ROWS UNBOUNDED PRECEDING) <= ${ANSWER_MB * 1024 * 1024}`;
}
