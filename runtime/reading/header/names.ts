// Whether a row reads as names or as data, going by the rows below it.
import {
  extent,
  filled,
  type GridRow,
  isFigure,
  isFilled,
  isTelling,
  isYear,
  type Top,
  topsOf,
  valueKind,
} from '../grid.ts';

export function isName({ cell, kind }: Top): boolean {
  return isTelling(cell) && valueKind(cell) !== kind;
}

export function isYearOfFigures({ cell, values }: Top): boolean {
  return isYear(cell) && !values.every(isYear);
}

/** Names have no numbers or dates among them, but for a series of years. */
export function couldBeNames(row: GridRow): boolean {
  const values = filled(row).filter(isFigure);
  return !values.length || (values.length > 1 && values.every(isYear));
}

/** Whether a row has names above numbers or dates, and nothing that reads as one of them. */
export function standsOut(row: GridRow, below: readonly GridRow[]): boolean {
  const tops = topsOf(row, below);
  const years = tops.filter(isYearOfFigures);
  const names = [...tops.filter(isName), ...years];
  const valued = names.filter(({ cell }) => valueKind(cell));
  const values = filled(row).filter(valueKind);
  // A label with its value may stand above another with a value of another kind.
  const areNames = values.length === valued.length && filled(row).length > 2;
  if (!areNames && !(couldBeNames(row) && values.every(isYear))) return false;
  return names.length > (years.length === 1 ? 1 : 0);
}

/** Such as `kg,EUR` or a second row of names: it has a word above several columns of values, and no value. */
export function looksLikeUnits(row: GridRow, below: readonly GridRow[]): boolean {
  if (below.length < 2 || row.cells.some(valueKind)) return false;
  const tops = topsOf(row, below);
  return tops.some(isName) && tops.filter(({ cell }) => isFilled(cell)).length > 1;
}

/** One or two words may recur by chance, unless numbers or dates stand below them. */
export function isUnlikeData(header: GridRow, below: readonly GridRow[]): boolean {
  const names = filled(header);
  if (names.some(isFigure)) return false;
  return names.length > 2 || (names.length > 1 && !!below.find(extent)?.cells.some(valueKind));
}
