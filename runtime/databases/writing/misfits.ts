import { type ColumnType, familyOf } from '../../tables/column-type.ts';
import { quoteText } from '../../tables/engine.ts';
import { matches } from '../../typing/form.ts';
import type { Holds } from '../target.ts';
import type { Job } from './job.ts';

/** SQL that is true of a value that the target would change or refuse, and what to say of it. */
type Rule = [when: string, reason: string];

export interface Misfit {
  column: number;
  when: string;
  reason: string;
}

const NUMBER = String.raw`-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d{1,3})?`;
const LOOKS_NUMERIC = String.raw`\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?\s*`;

/** All the ways in which a write's rows may not fit, as SQL over `c0`, `c1`, … */
export function misfitsOf({ run, table, into, keys, mode }: Job): Misfit[] {
  return into.flatMap(({ holds, nullable }, column) => {
    const value = `c${column}`;
    const rules = surelyFits(holds, table.boundOf(column))
      ? []
      : rulesFor(holds, value, table.columns[column]!.type, run.request.timezone);
    if (keys.includes(column)) rules.push([`${value} IS NULL`, `can't be a key of the ${mode}`]);
    else if (!nullable) rules.push([`${value} IS NULL`, 'is not allowed']);
    return rules.map(([when, reason]) => ({ column, when, reason }));
  });
}

/** Spares the conversion of a column whose numbers the read has seen to be short. */
function surelyFits(holds: Holds, bound: number): boolean {
  if (holds.kind === 'integer') return holds.min <= -bound && bound <= holds.max;
  return holds.kind === 'float' && !holds.single && holds.scale === undefined && bound < Infinity;
}

function rulesFor(holds: Holds, value: string, type: ColumnType, zone: string): Rule[] {
  switch (holds.kind) {
    case 'text':
      return textRules(holds, value);
    case 'integer':
      if (type === 'INT' && holds.min <= -(2n ** 63n)) return [];
      return [
        [
          `${value} NOT BETWEEN ${holds.min} AND ${holds.max}`,
          `is not between ${holds.min} and ${holds.max}`,
        ],
      ];
    case 'decimal':
      return decimalRules(holds, value, type);
    case 'float':
      return floatRules(holds, value);
    case 'date':
      return [calendarRule(value)];
    case 'timestamp':
      return timestampRules(holds, value, zone);
    case 'binary':
      return binaryRules(holds, value);
    case 'number':
    case 'any':
      return looseRules(holds.kind === 'any' && holds.convertsNumbers, value, type);
    case 'boolean':
      return [];
  }
}

type HoldsOf<Kind> = Extract<Holds, { kind: Kind }>;

function textRules(
  { characters, bytes, shapes = [], choices }: HoldsOf<'text'>,
  value: string,
): Rule[] {
  const rules = shapes.map(({ pattern, otherwise }): Rule => [
    `NOT ${matches(value, pattern)}`,
    otherwise,
  ]);
  if (bytes) rules.push([`strlen(${value}) > ${bytes}`, `is longer than ${bytes} bytes`]);
  if (characters !== undefined) {
    const when = `strlen(${value}) > ${characters} AND length(${value}) > ${characters}`;
    rules.push([when, `is longer than ${characters} characters`]);
  }
  if (choices)
    rules.push([
      `${value} NOT IN (${choices.map(quoteText).join(', ')})`,
      'is none of the choices',
    ]);
  return rules;
}

/** How many digits a number's shortest text has before and after its point. */
function digitsOf(value: string): { whole: string; fraction: string } {
  const text = `lower(CAST(${value} AS VARCHAR))`;
  const exponent = `coalesce(try_cast(split_part(${text}, 'e', 2) AS INTEGER), 0)`;
  const part = (n: number): string => `split_part(split_part(${text}, 'e', 1), '.', ${n})`;
  const all = `ltrim(${part(1)} || ${part(2)}, '-0')`;
  const zeros = `(strlen(${all}) - strlen(rtrim(${all}, '0')))`;
  const unlessZero = (digits: string): string => `CASE WHEN ${all} <> '' THEN ${digits} END`;
  return {
    whole: unlessZero(`strlen(${all}) - strlen(${part(2)}) + ${exponent}`),
    fraction: unlessZero(`strlen(${part(2)}) - ${zeros} - ${exponent}`),
  };
}

function roundingRule(value: string, type: ColumnType, scale: number): Rule {
  const when = `${digitsOf(value).fraction} > ${scale}`;
  // Arithmetic settles nearly every DOUBLE, far more cheaply than its text.
  const short = `abs(${value}) < 1e${15 - scale} AND round(${value} * 1e${scale}) / 1e${scale} = ${value}`;
  const quick = type === 'DOUBLE' && scale >= 0 && scale <= 15;
  return [
    quick ? `CASE WHEN ${short} THEN false ELSE ${when} END` : when,
    `would be rounded to ${scale} decimals`,
  ];
}

function decimalRules({ size }: HoldsOf<'decimal'>, value: string, type: ColumnType): Rule[] {
  const rules: Rule[] = [];
  if (type === 'STRING') rules.push([`NOT ${matches(value, NUMBER)}`, 'is not a number']);
  if (type === 'DOUBLE') rules.push([`NOT isfinite(${value})`, 'is not a finite number']);
  if (!size) return rules;
  const room = size.precision - size.scale;
  const surely = `abs(try_cast(${value} AS DOUBLE)) < 0.99e${room}`;
  const large = `CASE WHEN ${surely} THEN false ELSE ${digitsOf(value).whole} > ${room} END`;
  return [
    ...rules,
    [large, `has more than ${room} digits before the point`],
    roundingRule(value, type, size.scale),
  ];
}

function floatRules({ single, special, scale }: HoldsOf<'float'>, value: string): Rule[] {
  const rules: Rule[] = [];
  if (special !== 'all') {
    rules.push([
      special === 'none' ? `NOT isfinite(${value})` : `isnan(${value})`,
      'is not a finite number',
    ]);
  }
  if (single) {
    const kept = `CAST(CAST(try_cast(${value} AS FLOAT) AS VARCHAR) AS DOUBLE)`;
    rules.push([`${kept} IS DISTINCT FROM ${value}`, 'would be rounded to single precision']);
  }
  if (scale !== undefined) rules.push(roundingRule(value, 'DOUBLE', scale));
  return rules;
}

function calendarRule(value: string): Rule {
  const when = `${value} < DATE '0001-01-01' OR ${value} >= DATE '10000-01-01'`;
  return [when, 'is not in the years 1 to 9999'];
}

function timestampRules(
  { digits, zoned, range }: HoldsOf<'timestamp'>,
  value: string,
  zone: string,
): Rule[] {
  const rules = [calendarRule(value)];
  if (digits < 6) {
    rules.push([
      `epoch_us(${value}) % ${10 ** (6 - digits)} <> 0`,
      'would lose part of its second',
    ]);
  }
  if (range)
    rules.push([`${value} NOT BETWEEN '${range[0]}' AND '${range[1]}'`, 'is out of range']);
  if (zoned && zone !== 'UTC') {
    // It gives a wall-clock time's instant, the later of two, and an instant's wall-clock time.
    const turned = (moment: string): string => `timezone(${quoteText(zone)}, ${moment})`;
    const hourBefore = `make_timestamptz(epoch_us(${turned(value)}) - 3600000000)`;
    rules.push(
      [`${turned(turned(value))} <> ${value}`, `is a time that the clocks skip in ${zone}`],
      [
        `${turned(hourBefore)} = ${value}`,
        `is a time that the clocks have twice in ${zone}, unlike in UTC`,
      ],
    );
  }
  return rules;
}

function binaryRules({ bytes, padded }: HoldsOf<'binary'>, value: string): Rule[] {
  if (bytes === undefined) return [];
  if (padded) return [[`octet_length(${value}) <> ${bytes}`, `is not exactly ${bytes} bytes long`]];
  return [[`octet_length(${value}) > ${bytes}`, `is longer than ${bytes} bytes`]];
}

function looseRules(convertsNumbers: boolean, value: string, type: ColumnType): Rule[] {
  if (type === 'DOUBLE') return [[`isnan(${value})`, 'is not a finite number']];
  if (!convertsNumbers || (type !== 'STRING' && familyOf(type) !== 'DECIMAL')) return [];
  const text = `CAST(${value} AS VARCHAR)`;
  const kept = `${text} = CAST(try_cast(${text} AS BIGINT) AS VARCHAR)`;
  return [
    [`${matches(text, LOOKS_NUMERIC)} AND (${kept}) IS NOT TRUE`, 'would be turned into a number'],
  ];
}
