// Whether the row that stands where the header should is something else.
import {
  extent,
  filled,
  type GridRow,
  isFigure,
  isTelling,
  isYear,
  topsOf,
  valueKind,
} from '../grid.ts';
import { isUsualName } from './lookalike.ts';
import { couldBeNames, isName, isYearOfFigures } from './names.ts';

const ADDRESS = /^ *(?:(?:https?|ftp):\/\/\S+|[^\s@]+@[^\s@]+\.\w+) *$/;
/** A name such as `address1` has fewer digits. */
const LONG_CODE = /(?:\d\D*){3}/;
/** Unlike `# Orders`, `# of pieces` or `#Order ID`. */
const COMMENT = /^#(?: +(?! |of )\S+ +\S|\S+(?: +\S+){3})/i;

export function looksLikeData(row: GridRow, below: readonly GridRow[]): boolean {
  const tops = topsOf(row, below);
  const names = tops.filter(isName);
  if (couldBeNames(row)) {
    if (names.length) return false;
    const alike = tops.filter(({ cell }) => isTelling(cell));
    if (!alike.length) return isLikeItsText(row, below);
    const isYearByChance = alike.some(({ cell }) => isYear(cell)) && below.length < 2;
    return !isYearByChance && !alike.some(isYearOfFigures);
  }
  const hasDate = tops.some(({ cell, kind }) => kind === 'date' && valueKind(cell) === kind);
  // pandas numbers the columns that have no name.
  const isCounting = filled(row).every((cell, i, all) => Number(cell) === Number(all[0]) + i);
  const hasNoWord = !names.length && !isCounting && filled(row).every(isFigure);
  if (!below.length || hasDate || hasNoWord || (tops.length > 0 && !names.length)) return true;
  // Numbers that name columns, such as days or sizes, come after the words, and are short or in order.
  const numbers = tops.filter((top) => !isName(top) && isFigure(top.cell) && !isYear(top.cell));
  const values = numbers.map(({ cell }) => Number(cell));
  if (values.every((value, i) => !i || value > values[i - 1]!)) return false;
  const areShort = numbers.every(({ cell }) => /^ *\d{1,3} *$/.test(cell!));
  return isFigure(row.cells[0]) || (!areShort && numbers.length > names.length);
}

const outlineOf = (code: string): string => code.trim().replace(/[\p{L}\d]/gu, 'x');

/** A word shows as a value by being an address or a code like those below it. */
function isLikeItsText(row: GridRow, below: readonly GridRow[]): boolean {
  const others = below.filter((each) => filled(each).join() !== filled(row).join());
  const isValue = (word: string | null, index: number): boolean => {
    const values = others.map(({ cells }) => cells[index]).filter(isTelling);
    if (!isTelling(word) || values.length < 2) return false;
    if (ADDRESS.test(word)) return values.every((value) => ADDRESS.test(value));
    const isAlike = (value: string): boolean =>
      LONG_CODE.test(value) && outlineOf(value) === outlineOf(word);
    return LONG_CODE.test(word) && values.every(isAlike);
  };
  return filled(row).filter(isUsualName).length < 2 && row.cells.some(isValue);
}

/** Above a single column, no wider row can show a comment to be one. */
export function isCommentAlone(row: GridRow): boolean {
  return extent(row) === 1 && COMMENT.test(row.cells[0]!);
}

/** Such as `Customer:,,,Li`: a line of a form, which names few of the columns below it. */
export function isFormLine(row: GridRow, below: readonly GridRow[]): boolean {
  const used = row.cells.filter((_, index) => below.some(({ cells }) => isTelling(cells[index])));
  return filled(row)[0]!.trimEnd().endsWith(':') && used.filter(isTelling).length * 2 < used.length;
}
