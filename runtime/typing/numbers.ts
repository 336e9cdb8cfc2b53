import { decimalSize, engineType, type ColumnType } from '../tables/column-type.ts';
import { quoteText } from '../tables/engine.ts';
import type { Reading } from '../tables/table.ts';
import { matches, patternOf, type Doubt, type Form, type OfText, type Spelling } from './form.ts';

/** `plain` is `1234.5`, `point` is `1,234.5` and `comma` is `1.234,5`. */
export type Notation = 'plain' | 'point' | 'comma';

/**
 * How much is taken for a number. `detected` leaves alone what may be a code (`12E3`), `exact`
 * takes any exponent, and `declared` also lets go of leading zeros and a plus sign.
 */
export type Latitude = 'detected' | 'exact' | 'declared';

/** Spaces and apostrophes, which group digits in either notation. */
const GAPS = " \u00a0\u202f'\u2019";
const MINUS = '\u2212';

function translation(from: string, to: string): OfText {
  return (text) => `translate(${text}, ${quoteText(from)}, ${quoteText(to)})`;
}

const notations = {
  plain: { point: '\\.', groups: [], toPlain: (text) => text },
  point: {
    point: '\\.',
    groups: [...groupedBy(`,${GAPS}`), '[1-9]\\d?(?:,\\d\\d)+,\\d{3}'],
    toPlain: translation(`${MINUS},${GAPS}`, '-'),
  },
  comma: {
    point: ',',
    groups: groupedBy(`.${GAPS}`),
    toPlain: translation(`${MINUS},.${GAPS}`, '-.'),
  },
} satisfies Record<Notation, { point: string; groups: string[]; toPlain: OfText }>;

function groupedBy(marks: string): string[] {
  return Array.from(marks, (mark) => `[1-9]\\d{0,2}(?:[${mark}]\\d{3})+`);
}

function numberPattern(notation: Notation, latitude: Latitude, wholeOnly = false): RegExp {
  const { point, groups } = notations[notation];
  const sign = `[-${latitude === 'declared' ? '+' : ''}${notation === 'plain' ? '' : MINUS}]?`;
  const digits = latitude === 'declared' ? '\\d+' : '0|[1-9]\\d*';
  const whole = `(?:${[digits, ...groups].join('|')})`;
  if (wholeOnly) return patternOf(sign + whole);

  const exponent = '(?:[eE][-+]?\\d{1,3})?';
  const fractional = `${whole}?${point}\\d+${exponent}`;
  const unpointed = {
    detected: `${whole}(?:[eE][-+]\\d{1,3})?|[1-9]e\\d{1,2}`,
    exact: whole + exponent,
    declared: `${whole}${point}?${exponent}`,
  }[latitude];
  return patternOf(`${sign}(?:${fractional}|${unpointed})`);
}

export function numberSpelling(notation: Notation, latitude: Latitude): Spelling {
  const pattern = numberPattern(notation, latitude);
  const { toPlain } = notations[notation];
  return {
    pattern,
    meaning: (text) =>
      `CASE WHEN ${matches(text, pattern)} THEN TRY_CAST(${toPlain(text)} AS DOUBLE) END`,
  };
}

export function toPlainNumber(notation: Notation, text: string): string {
  return notations[notation].toPlain(text);
}

export function notationsOf({ decimalSeparator }: Reading): Notation[] {
  if (!decimalSeparator) return ['plain', 'point', 'comma'];
  return decimalSeparator === ',' ? ['comma'] : ['plain', 'point'];
}

/** Numbers that are too short to lose a digit, as nearly all are. */
function shortNumbers(type: ColumnType, point: string): { source: string; longest?: number } {
  if (type === 'INT') return { source: '0|-?[1-9]\\d{0,17}' };
  const size = decimalSize(type);
  if (!size) return { source: `-?(?:0|[1-9]\\d*)(?:${point}\\d+)?`, longest: 15 };
  const room = size.precision - size.scale;
  const whole = room ? `(?:0|[1-9]\\d{0,${room - 1}})` : '0';
  return { source: `-?${whole}${size.scale ? `(?:${point}\\d{1,${size.scale}})?` : ''}` };
}

/** Rounding always changes these, so a cast that keeps them has kept the number. */
function significantDigits(text: string): string {
  return `trim(regexp_replace(${text}, '[eE].*|\\D', '', 'g'), '0')`;
}

function doubtOf(notation: Notation, latitude: Latitude, reading: Reading): Doubt | undefined {
  const { decimalSeparator, commaLikely, amidCommas, mixedOrigins } = reading;
  const open = !decimalSeparator && (notation !== 'plain' || commaLikely || mixedOrigins);
  if (!open && !amidCommas) return undefined;
  const wayOut = amidCommas
    ? 'Its column has both numbers and texts: have it written as one or the other'
    : 'Give decimalSeparator: "." or ","';
  return {
    ours: numberSpelling(notation, latitude),
    theirs: numberSpelling(notation === 'comma' ? 'point' : 'comma', latitude),
    reason: `may have a decimal mark or a thousands mark. ${wayOut}`,
    lasting: amidCommas || mixedOrigins,
  };
}

/** A cheap form for a column of short numbers, and then the form for any. */
export function numberForms(
  type: ColumnType,
  notation: Notation,
  latitude: Latitude,
  reading: Reading,
): Form[] {
  const { point, toPlain } = notations[notation];
  const decimalSeparator = notation === 'comma' ? ',' : '.';
  const wholeOnly = latitude === 'detected' && type === 'INT';
  const pattern = numberPattern(notation, latitude, wholeOnly);
  const value: OfText = (text) => `TRY_CAST(${toPlain(text)} AS ${engineType(type)})`;
  const printed: OfText = (text) => `CAST(${value(text)} AS VARCHAR)`;
  const { source, longest } = shortNumbers(type, point);
  const isShort: OfText = (text) =>
    (longest ? `strlen(${text}) <= ${longest} AND ` : '') + matches(text, source);
  const any: Form = {
    type,
    pattern,
    value,
    fits: (text) => `CASE
      WHEN ${isShort(text)} THEN true
      WHEN NOT ${matches(text, pattern)} THEN false
      WHEN ${printed(text)} = ${toPlain(text)} THEN true
      ELSE ${significantDigits(printed(text))} = ${significantDigits(text)} END`,
    doubt: doubtOf(notation, latitude, reading),
    implies: reading.decimalSeparator ? undefined : { decimalSeparator },
    ungrouped: notation === 'plain',
  };
  const short = new RegExp(`^(?=.{1,${longest ?? ''}}$)(?:${source})$`);
  const shortcut: Form = { ...any, pattern: short, fits: isShort, shortcut: true };
  const takesUpTo = (widest: string): boolean => short.test(widest);
  return [{ ...shortcut, takesUpTo, numerals: notation === 'plain' }, any];
}
