import { DAY_NAMES, MONTH_NAMES, parsePattern } from '../dates/pattern.ts';
import type { DateField, DateToken } from '../dates/pattern.ts';
import { ScriptError } from '../errors.ts';
import { patternOf } from './form.ts';

/** A Java date pattern in DuckDB's terms. */
export interface DateLayout {
  dateFormat: string;
  /** For `strptime`, which alone is too lax: it takes `24` for the year 24. */
  format: string;
  /** The same texts, strictly. */
  pattern: RegExp;
  /** Those texts, with or without a time after them. */
  timedPattern: RegExp;
  hasTime: boolean;
  fields: DateField[];
  /** Whether `strptime` could take the wrong digits for a field, as in `2024111` or `1.2.3`. */
  slippery: boolean;
}

type Piece = [format: string, source: string];

const OFFSET = '(?:Z|[-+]\\d\\d(?::?\\d\\d)?)';

const TIME = `(?:T|,? )\\d\\d?:\\d\\d(?::\\d\\d(?:[.,]\\d{1,6}0*)?)?(?: ?[AaPp][Mm]| ?${OFFSET}| UTC)?`;

function names(all: string[], width: number): string {
  return `(?i:${all.map((name) => (width > 3 ? name : name.slice(0, 3))).join('|')})`;
}

/** `zero` is the leading zero, which may be missing only where a separator ends the field. */
const pieces = {
  year: (width) => (width === 2 ? ['%y', '\\d\\d'] : ['%Y', '(?:[1-9]\\d{3}|000[1-9])']),
  month: (width, zero) =>
    width > 2
      ? [width > 3 ? '%B' : '%b', names(MONTH_NAMES, width)]
      : ['%m', `(?:1[0-2]|${zero}[1-9])`],
  day: (_, zero) => ['%d', `(?:[12]\\d|3[01]|${zero}[1-9])`],
  dayOfYear: (_, zero) => ['%j', zero === '0' ? '\\d{3}' : '\\d{1,3}'],
  weekday: (width) => [width > 3 ? '%A' : '%a', names(DAY_NAMES, width)],
  hour: (_, zero) => ['%H', `(?:[12]\\d|${zero}\\d)`],
  hour12: (_, zero) => ['%I', `(?:1[0-2]|${zero}[1-9])`],
  halfDay: () => ['%p', '[AaPp][Mm]'],
  minute: (_, zero) => ['%M', `(?:[1-5]\\d|${zero}\\d)`],
  second: (_, zero) => ['%S', `(?:[1-5]\\d|${zero}\\d)`],
  // A TIMESTAMP ends at microseconds, so further digits must be zeros.
  fraction: (width) => [width > 6 ? '%n' : '%f', width > 6 ? '\\d{1,6}0{0,3}' : '\\d{1,6}'],
  offset: () => ['%z', OFFSET],
} satisfies Record<DateField, (width: number, zero: string) => Piece>;

function isDigits(token: DateToken | undefined): boolean {
  if (!token || !('field' in token)) return false;
  if (token.field === 'month') return token.width < 3;
  return !['weekday', 'halfDay', 'offset'].includes(token.field);
}

export function dateLayout(pattern: string): DateLayout {
  const tokens = parsePattern(pattern);
  const fields = tokens.flatMap((token) => ('field' in token ? [token.field] : []));
  const units = fields.map((field) => field.replace(/OfYear|12/, ''));
  if (!fields.includes('year') || new Set(units).size < fields.length) {
    throw new ScriptError(
      'BAD_PATTERN',
      `The dateFormat "${pattern}" must have a year and no field twice, as in dd/MM/yyyy.`,
    );
  }
  const packed = tokens.some((token, index) => isDigits(token) && isDigits(tokens[index + 1]));
  const parts = tokens.map((token): Piece => {
    if ('field' in token) return pieces[token.field](token.width, packed ? '0' : '0?');
    return [token.text.replaceAll('%', '%%'), token.text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')];
  });
  const format = parts.map(([piece]) => piece).join('');
  const source = parts.map(([, piece]) => piece).join('');
  return {
    dateFormat: pattern,
    format,
    pattern: patternOf(source),
    timedPattern: patternOf(`${source}(?:${TIME})?`),
    fields,
    hasTime: fields.includes('hour') || fields.includes('hour12'),
    slippery: packed || /%[yn]/.test(format),
  };
}
