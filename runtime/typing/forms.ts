import { familyOf, type ColumnType, type TypeFamily } from '../tables/column-type.ts';
import type { Reading } from '../tables/table.ts';
import { dateLayout } from './date-layout.ts';
import { dateForms } from './dates.ts';
import { matches, patternOf, type Form } from './form.ts';
import { notationsOf, numberForms, type Latitude } from './numbers.ts';

function booleanForm(yes: string[], no: string[]): Form {
  const pattern = patternOf(`(?i:${[...yes, ...no].join('|')})`);
  const among = (text: string, words: string[]): string => `${text} IN ('${words.join("', '")}')`;
  // Most files spell them in one of three ways, and comparing is quicker than changing the case.
  const usual = (words: string[]): string[] => [
    ...new Set(
      words.flatMap((word) => [word, word.toUpperCase(), word[0]!.toUpperCase() + word.slice(1)]),
    ),
  ];
  return {
    type: 'BOOLEAN',
    pattern,
    fits: (text) =>
      `CASE WHEN ${among(text, usual([...yes, ...no]))} THEN true ELSE ${matches(text, pattern)} END`,
    value: (text) => `CASE
      WHEN ${among(text, usual(yes))} THEN true WHEN ${among(text, usual(no))} THEN false
      WHEN ${among(`lower(trim(${text}))`, yes)} THEN true
      WHEN ${among(`lower(trim(${text}))`, no)} THEN false END`,
  };
}

/** Any text is a STRING and, as UTF-8, a BINARY. */
export type ParsedFamily = Exclude<TypeFamily, 'STRING' | 'BINARY'>;

interface Wanted {
  type: ColumnType;
  reading: Reading;
  latitude: Latitude;
  /** One of the column's values. */
  example: string;
}

function numbers({ type, reading, latitude }: Wanted): Form[] {
  return notationsOf(reading).flatMap((notation) => numberForms(type, notation, latitude, reading));
}

const declared = {
  INT: numbers,
  DOUBLE: numbers,
  DECIMAL: numbers,
  BOOLEAN: () => [booleanForm(['true', 't', 'yes', 'y', '1'], ['false', 'f', 'no', 'n', '0'])],
  DATE: ({ reading, example }) => dateForms(reading, example, 'DATE'),
  TIMESTAMP: ({ reading, example }) => dateForms(reading, example, 'TIMESTAMP'),
} satisfies Record<ParsedFamily, (wanted: Wanted) => Form[]>;

/** The ways in which text can be read as a given type, the likeliest first. */
export function declaredForms(wanted: Wanted): Form[] {
  return declared[familyOf(wanted.type) as ParsedFamily](wanted);
}

/** The ways in which text of no stated type can be read, the narrowest first. */
export function detectedForms(reading: Reading, example: string): Form[] {
  if (!/\d/.test(example)) return [booleanForm(['true'], ['false'])];
  const numeric = notationsOf(reading).flatMap((notation) =>
    (['INT', 'DOUBLE'] as const).flatMap((type) =>
      numberForms(type, notation, 'detected', reading),
    ),
  );
  // Dates come before numbers, as a dateFormat may be all digits.
  return mayBeDate(reading, example) ? [...dateForms(reading, example), ...numeric] : numeric;
}

/** Spares most columns the dates' patterns, which are slow at their first use. */
function mayBeDate({ dateFormat }: Reading, example: string): boolean {
  if (/\d{4}/.test(example) && /[-/. ]/.test(example) && Number.isNaN(Number(example))) return true;
  return !!dateFormat && dateLayout(dateFormat).timedPattern.test(example);
}
