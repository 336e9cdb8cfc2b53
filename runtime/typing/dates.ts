import { quoteText } from '../tables/engine.ts';
import type { Reading } from '../tables/table.ts';
import { dateLayout, type DateLayout } from './date-layout.ts';
import { matches, type Form, type OfText, type Spelling } from './form.ts';

const YEAR_FIRST = ['yyyy-MM-dd', 'yyyy/MM/dd', 'yyyy.MM.dd'].map(dateLayout);
const DAY_FIRST = ['dd/MM/yyyy', 'dd-MM-yyyy', 'dd.MM.yyyy'].map(dateLayout);
const MONTH_FIRST = ['MM/dd/yyyy', 'MM-dd-yyyy', 'MM.dd.yyyy'].map(dateLayout);
const NAMED = ['MMM', 'MMMM']
  .flatMap((month) => [`d ${month} yyyy`, `d-${month}-yyyy`, `${month} d, yyyy`, `${month} d yyyy`])
  .map(dateLayout);

const CLOCKS = [' %H:%M:%S', ' %H:%M', ' %H:%M:%S.%f'];
const HALF_DAY_CLOCKS = CLOCKS.map((clock) => `${clock.replace('%H', '%I')} %p`);

/** Each brings another way of writing a time to the one that the clocks above have. */
const TIDYING = [
  ['(\\d)(?:T|, )(\\d\\d?:)', '\\1 \\2'],
  ['(:\\d\\d)[.,](\\d{1,6})0*', '\\1.\\2'],
  [' ?(?:Z|UTC)$', '+00'],
  [' ([-+][\\d:]+)$', '\\1'],
  ['(\\d)([AaPp][Mm])$', '\\1 \\2'],
];

function parse(text: string, formats: string[], zone: string): string {
  const list = formats.map(quoteText).join(', ');
  const parsed = `try_strptime(${text}, ${formats.length > 1 ? `[${list}]` : list})`;
  if (formats[0]!.includes('%z')) return `timezone(${quoteText(zone)}, ${parsed})`;
  return `CAST(${parsed} AS TIMESTAMP)`;
}

function parseWithAnyTime(text: string, { format }: DateLayout, zone: string): string {
  const tidy = TIDYING.reduce(
    (sql, [from, to]) => `regexp_replace(${sql}, '${from}', '${to}')`,
    `trim(${text})`,
  );
  const local = ['', ...CLOCKS, ...HALF_DAY_CLOCKS].map((clock) => format + clock);
  const zoned = CLOCKS.map((clock) => `${format}${clock}%z`);
  return `coalesce(${parse(tidy, local, zone)}, ${parse(tidy, zoned, zone)})`;
}

/** The format of an example's time. Most columns have one throughout, and one is quick to try. */
function clockOf(example: string): string {
  const [, gap, seconds, fraction, half, offset] =
    /([T ])\d\d?:\d\d(:\d\d)?(\.\d+)?( [AP]M)?(Z|[-+][\d:]+)?$/i.exec(example) ?? [];
  if (!gap) return '';
  const rest = [seconds && ':%S', fraction && '.%f', half && ' %p', offset && '%z'];
  return `${gap}${half ? '%I' : '%H'}:%M${rest.join('')}`;
}

/** With `timed`, any time may follow the layout. */
function dateSpelling(layout: DateLayout, zone: string, timed: boolean): Spelling {
  const pattern = timed ? layout.timedPattern : layout.pattern;
  const value: OfText = (text) =>
    timed ? parseWithAnyTime(text, layout, zone) : parse(text, [layout.format], zone);
  return {
    pattern,
    meaning: (text) => `CASE WHEN ${matches(text, pattern)} THEN ${value(text)} END`,
  };
}

/** A `dateFormat` comes first, and settles the order of day and month in other layouts too. */
function layoutsOf({ dateFormat }: Reading): { layout: DateLayout; rival?: DateLayout }[] {
  const given = dateFormat ? [dateLayout(dateFormat)] : [];
  const alone = (layouts: DateLayout[]): { layout: DateLayout }[] =>
    layouts.map((layout) => ({ layout }));
  const order = given[0]?.fields.filter((field) => ['year', 'month', 'day'].includes(field)).join();
  if (order === 'year,day,month') return alone([...given, ...NAMED]);
  const plain = alone([...given, ...YEAR_FIRST, ...NAMED]);
  if (order === 'day,month,year') return [...plain, ...alone(DAY_FIRST)];
  if (order === 'month,day,year') return [...plain, ...alone(MONTH_FIRST)];
  return [
    ...plain,
    ...DAY_FIRST.map((layout, index) => ({ layout, rival: MONTH_FIRST[index] })),
    ...MONTH_FIRST.map((layout, index) => ({ layout, rival: DAY_FIRST[index] })),
  ];
}

const EITHER_ORDER = 'may have the day or the month first. Give dateFormat, such as "dd/MM/yyyy"';

/** The forms to try for a declared type, or with none for detection. */
export function dateForms(reading: Reading, example: string, type?: 'DATE' | 'TIMESTAMP'): Form[] {
  const zone = reading.timezone ?? 'UTC';
  return layoutsOf(reading).flatMap(({ layout, rival }) => {
    const formsOf = (as: 'DATE' | 'TIMESTAMP', timed: boolean): Form[] => {
      const ours = dateSpelling(layout, zone, timed);
      const doubt = rival && {
        ours,
        theirs: dateSpelling(rival, zone, timed),
        reason: EITHER_ORDER,
      };
      const likely: OfText = (text) =>
        parse(text, [layout.format + (timed ? clockOf(example) : '')], zone);
      const formFor = (meaning: OfText, test: string): Form => ({
        type: as,
        pattern: ours.pattern,
        doubt,
        implies: rival && { dateFormat: layout.dateFormat },
        fits: (text) =>
          as === 'DATE' && (timed || layout.hasTime)
            ? `${meaning(text)} ${test} AND CAST(${meaning(text)} AS TIME) = TIME '00:00:00'`
            : `${meaning(text)} ${test}`,
        value: (text) => `CAST(${meaning(text)} AS ${as})`,
      });
      if (layout.slippery) return [formFor(ours.meaning, 'IS NOT NULL')];
      // What strptime wrongly takes (a short year, "epoch") all lands before 1901.
      const sure = ">= TIMESTAMP '1901-01-01'";
      const either: OfText = (text) =>
        `CASE WHEN ${likely(text)} ${sure} THEN ${likely(text)} ELSE ${ours.meaning(text)} END`;
      return [{ ...formFor(likely, sure), shortcut: true }, formFor(either, 'IS NOT NULL')];
    };
    const dates = layout.hasTime || type === 'TIMESTAMP' ? [] : formsOf('DATE', false);
    return [...dates, ...formsOf(type ?? 'TIMESTAMP', !layout.hasTime)];
  });
}
