import { quoteText } from '../tables/engine.ts';
import type { Reading } from '../tables/table.ts';
import { dateLayout, OFFSET, type DateLayout } from './date-layout.ts';
import { matches, patternOf, type Form, type OfText, type Spelling } from './form.ts';

const YEAR_FIRST = ['yyyy-MM-dd', 'yyyy/MM/dd', 'yyyy.MM.dd'].map(dateLayout);
const DAY_FIRST = ['d/M/yyyy', 'd-M-yyyy', 'd.M.yyyy'].map(dateLayout);
const MONTH_FIRST = ['M/d/yyyy', 'M-d-yyyy', 'M.d.yyyy'].map(dateLayout);
const NAMED = ['MMM', 'MMMM']
  .flatMap((month) => [`d ${month} yyyy`, `d-${month}-yyyy`, `${month} d, yyyy`, `${month} d yyyy`])
  .map(dateLayout);

const TIME = `(?:T|,? )\\d\\d?:\\d\\d(?::\\d\\d(?:[.,]\\d{1,6}0*)?)?(?: ?[AaPp][Mm]| ?${OFFSET}| UTC)?`;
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

interface DateSpelling extends Spelling {
  fits: OfText;
  value: OfText;
}

/** With an `example`, any time may follow the layout; without, nothing may. */
function dateSpelling(layout: DateLayout, zone: string, example?: string): DateSpelling {
  const timed = example !== undefined;
  const pattern = patternOf(timed ? `${layout.source}(?:${TIME})?` : layout.source);
  const likely: OfText = (text) =>
    parse(text, [layout.format + (timed ? clockOf(example) : '')], zone);
  const value: OfText = (text) =>
    timed ? `coalesce(${likely(text)}, ${parseWithAnyTime(text, layout, zone)})` : likely(text);
  const meaning: OfText = (text) => `CASE WHEN ${matches(text, pattern)} THEN ${value(text)} END`;
  // What strptime wrongly takes (a short year, "epoch") all lands before 1901.
  const fits: OfText = (text) =>
    layout.slippery
      ? `${meaning(text)} IS NOT NULL`
      : `CASE WHEN ${likely(text)} >= TIMESTAMP '1901-01-01' THEN true
         ELSE ${meaning(text)} IS NOT NULL END`;
  return { pattern, meaning, fits, value };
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

function formOf(type: 'DATE' | 'TIMESTAMP', ours: DateSpelling, theirs?: Spelling): Form {
  const reason = 'may have the day or the month first. Give dateFormat, such as "dd/MM/yyyy"';
  return {
    type,
    pattern: ours.pattern,
    fits: ours.fits,
    value: (text) => `CAST(${ours.value(text)} AS ${type})`,
    doubt: theirs && { ours, theirs, reason },
  };
}

/** The forms to try for a declared type, or with none for detection. */
export function dateForms(reading: Reading, example: string, type?: 'DATE' | 'TIMESTAMP'): Form[] {
  const zone = reading.timezone ?? 'UTC';
  return layoutsOf(reading).flatMap(({ layout, rival }) => {
    const hasTime = layout.fields.includes('hour') || layout.fields.includes('hour12');
    const bare = dateSpelling(layout, zone);
    const dates = formOf('DATE', bare, rival && dateSpelling(rival, zone));
    const timed = hasTime ? bare : dateSpelling(layout, zone, example);
    const times = formOf('TIMESTAMP', timed, rival && dateSpelling(rival, zone, example));
    if (type === 'TIMESTAMP') return [times];
    const midnights: Form = {
      ...formOf('DATE', timed, times.doubt?.theirs),
      fits: (text) => `CAST(${timed.meaning(text)} AS TIME) = TIME '00:00:00'`,
    };
    return [...(hasTime ? [] : [dates]), type === 'DATE' ? midnights : times];
  });
}
