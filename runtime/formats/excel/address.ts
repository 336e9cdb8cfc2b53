import { ScriptError } from '../../errors.ts';

export const MAX_SHEET_ROWS = 1_048_576;
export const MAX_SHEET_COLUMNS = 16_384;

/** Columns count from 0 and rows from 1. Both ends are included. */
export interface Range {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

/** The column of an address such as `AB12`, or -1 if it has no letters. */
export function columnIndex(address: string): number {
  let number = 0;
  for (let at = 0; at < address.length; at++) {
    const letter = (address.charCodeAt(at) | 0x20) - 0x60;
    if (letter < 1 || letter > 26) break;
    number = number * 26 + letter;
  }
  return number - 1;
}

/** `B3:F200`, or with open ends: `B3:F`, `B:F`, `3:200`, `B3`. No range is the whole sheet. */
export function parseRange(given = 'A1'): Range {
  const ends = /^([a-z]{0,3})(\d*)(?::([a-z]{0,3})(\d*))?$/i.exec(given.replace(/[$\s]/g, ''));
  const [all, left, top, right, bottom] = ends ?? [];
  const range = {
    left: left ? columnIndex(left) : 0,
    right: right ? columnIndex(right) : MAX_SHEET_COLUMNS - 1,
    top: top ? Number(top) : 1,
    bottom: bottom ? Number(bottom) : Infinity,
  };
  if (all && range.top >= 1 && range.left <= range.right && range.top <= range.bottom) return range;
  throw new ScriptError(
    'BAD_ARGUMENT',
    `The range "${given}" is not like B3:F200, B3:F or B3. A sheet is named by the option sheet.`,
  );
}
