import type { Cell, Column } from '../../server/api-types.ts';

export const characterWidth = 7.3;
export const narrowestColumn = 64;

export function isNumeric(type: string): boolean {
  return type === 'INT' || type === 'DOUBLE' || type.startsWith('DECIMAL');
}

/** Wide enough for each column's heading and first values, within reason. */
export function fittingWidths(columns: Column[], rows: Cell[][]): number[] {
  const sample = rows.slice(0, 200);
  return columns.map(({ name, type }, index) => {
    const longest = Math.max(0, ...sample.map((row) => String(row[index]).length));
    const heading = name.length * 7.6 + type.length * 6.4 + 14;
    const summary = type === 'DATE' ? 132 : 104;
    return Math.round(Math.min(Math.max(longest * characterWidth, heading, summary), 380)) + 22;
  });
}
