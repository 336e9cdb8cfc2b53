// What stands above a header: titles, comments and export details.
import { extent, filled, type GridRow, isFigure, isFilled, topsOf, valueKind } from '../grid.ts';
import { couldBeNames, standsOut } from './names.ts';

/** More lines than this are no title. */
const MAX_TITLE_LINES = 4;
/** An export's details have no more numbers in a row than this. */
const MAX_COUNTS = 5;

export function isComment(row: GridRow): boolean {
  return /^# +\S/.test(row.cells[0] ?? '') || filled(row).join() === '#';
}

export function isProse(row: GridRow): boolean {
  return /\S[ :]+\S/.test(filled(row)[0]!);
}

/** `Shop:,North` is a note even in a table of two columns. */
export function hasColon(row: GridRow): boolean {
  const colons = filled(row).map((cell) => cell.trimEnd().endsWith(':'));
  return colons.length === 2 && colons[0]! && !colons[1];
}

/** Such as `Rows,3` or `Shop:,North`, which is seldom a header. */
export function isDetail(row: GridRow): boolean {
  const [label, value, ...more] = filled(row);
  return hasColon(row) || (!more.length && !valueKind(label) && isFigure(value));
}

/** Such as `Time,10:05`, `Shop:,North` or `Exported by,Ann`, which may be a header after all. */
export function mayBeDetail(row: GridRow): boolean {
  return hasColon(row) || isSignature(row) || (extent(row) === 2 && !!valueKind(row.cells[1]));
}

function isSignature(row: GridRow): boolean {
  return (
    extent(row) === 2 &&
    /^ *(?:exported|generated|printed|prepared|run|sent) by *$/i.test(row.cells[0] ?? '')
  );
}

/** A title, or a label with its value, and too narrow to be a header or a row of the table. */
export function isNote(row: GridRow, header: GridRow): boolean {
  if (hasColon(row)) return true;
  const [label, ...rest] = filled(row);
  if (extent(row) >= extent(header) || (rest.length && isFigure(label))) return false;
  return rest.length < 2 || row.cells.length < extent(header);
}

/** It has fewer cells than the header, which may itself lack a name for a column of row numbers. */
export function isSparser(row: GridRow, header: GridRow): boolean {
  const missing = filled(header).length - filled(row).length;
  return missing > (extent(row) === extent(header) && !isFilled(row.cells[0]) ? 1 : 0);
}

/** A few labels with their values, or lines of a title. */
export function isBrief(block: readonly GridRow[]): boolean {
  return block.length <= MAX_TITLE_LINES && block.every((row) => filled(row).length <= 2);
}

/** Three or more names, unlike a sentence that is cut at its commas or a line of signatures. */
export function isTidy(row: GridRow): boolean {
  const names = filled(row);
  return (
    names.length > 2 &&
    names.length === extent(row) &&
    !names.some((name) => /^ |:/.test(name)) &&
    names[0]!.split(' ').length < 3
  );
}

/** Whether a row has a name for all that half of these rows hold. */
export function mayHead(top: GridRow, rows: readonly GridRow[]): boolean {
  if (isDetail(top) || isComment(top) || !couldBeNames(top)) return false;
  const named = rows.filter(
    (row) => extent(row) <= extent(top) && row.cells.length <= top.cells.length,
  );
  return named.length * 2 >= rows.length;
}

/**
 * Whether rows are a table with names above numbers or dates. Export details can pass for one of two
 * columns or of one row, so those count only if they are long, or as long as the `other` table.
 */
export function isTable([top, ...rows]: readonly GridRow[], other: readonly GridRow[]): boolean {
  const width = filled(top!).length;
  const counts = topsOf(top!, rows).some(({ kind }) => kind === 'number');
  if (counts && rows.length > 1 && !other.length) return true;
  if (width < 2 || isDetail(top!) || isComment(top!) || !standsOut(top!, rows)) return false;
  if (width > 2) return rows.length > 1 || rows.length >= other.length;
  return counts && rows.length > 2 && rows.length >= Math.min(other.length, MAX_COUNTS + 1);
}

/** Whether rows may be a table, if only of text, that goes on in the rows `below`. */
export function mayGoOn([top, ...rows]: readonly GridRow[], below: readonly GridRow[]): boolean {
  const fit = rows.length > 0 && rows.every((row) => extent(row) <= extent(top!));
  if (!fit || !mayHead(top!, below) || [top!, ...rows].some(isSignature)) return false;
  if (filled(top!).length > 1) return true;
  const words = rows.filter((row) => !isProse(row));
  return rows.length >= MAX_TITLE_LINES || (words.length > 1 && words.length === rows.length);
}
