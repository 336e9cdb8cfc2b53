import type { Run } from '../run/run.ts';
import { MAX_PRECISION } from '../tables/column-type.ts';
import { engineOf, type Engine } from '../tables/engine.ts';
import type { Reading, Table } from '../tables/table.ts';
import { readAs, type Form } from './form.ts';
import { detectedForms } from './forms.ts';
import { notationsOf, numberForms, numberSpelling, toPlainNumber } from './numbers.ts';
import { quoteValue } from './problems.ts';
import { findForms, textsOf, weighDoubt, widestOf, type Finding, type Search } from './search.ts';

const formsFor = {
  text: detectedForms,
  number: jsonNumberForms,
  string: (reading, example) =>
    detectedForms(reading, example).filter(({ type }) => type === 'DATE' || type === 'TIMESTAMP'),
} satisfies Record<string, (reading: Reading, example: string) => Form[]>;

/** A column to detect: `text` as a person typed it, a `number` in JSON's syntax, or a `string` that may be a date. */
export interface Undetected {
  index: number;
  holds: keyof typeof formsFor;
}

export interface Detection {
  table: Table;
  findings: Finding[];
}

const JSON_READING: Reading = { decimalSeparator: '.' };

const WHOLE = /^ *-?\d+ *$/;
const PHONE = /^ *\d+(?: \d{3})* *$/;
const IP_ADDRESS = /^(?:[12]?\d?\d\.){3}[12]\d\d$/;
const SHORT_YEAR = /^\d\d?[-/.](?:\d\d?|[a-z]{3})[-/.]\d\d(?: |$)/i;

/**
 * Gives text columns the narrowest type that every one of their values survives. `samples` has some
 * values of each of the table's columns.
 */
export async function detectTypes(
  run: Run,
  table: Table,
  columns: readonly Undetected[],
  reading: Reading,
  samples: readonly string[][],
): Promise<Detection> {
  if (!columns.length) return { table, findings: [] };
  const engine = await engineOf(run);
  const values = columns.map(({ index }) => table.parts.map(({ cells }) => cells[index]!.value));
  const texts = textsOf(table.parts, values);
  const searches = columns.map(({ index, holds }, at): Search => ({
    text: `x${at}`,
    seen: [...samples[index]!],
    widest: widestOf(table.parts, index, values[at]!),
    forms: (example) => formsFor[holds](reading, example),
  }));
  const found = await findForms(engine, texts, searches);

  const forms = new Map<number, Form>();
  const findings: Finding[] = [];
  for (const [at, { index, holds }] of columns.entries()) {
    const search = searches[at]!;
    const stays = `Column "${table.columns[index]!.name}" stays text:`;
    const form =
      found[at] ??
      (holds === 'string'
        ? null
        : await findDecimal(engine, texts, search, holds === 'text' ? reading : JSON_READING));
    if (!form) {
      const hint = whyText(search);
      if (hint) run.log.info(`${stays} ${hint}.`);
    } else if (holds === 'number' || !isLookalike(form, search.seen)) {
      const finding = await weighDoubt(engine, texts, search, form, true);
      const { doubtful } = finding;
      findings.push(finding);
      if (doubtful === null) forms.set(index, form);
      else run.log.warn(`${stays} ${quoteValue(doubtful)} ${form.doubt!.reason}.`);
    }
  }

  const typed = table.with({
    columns: table.columns.map(({ name, type }, i) => ({ name, type: forms.get(i)?.type ?? type })),
    parts: table.parts.map((part) => ({
      ...part,
      cells: part.cells.map((cell, index) =>
        forms.has(index) ? readAs(cell, cell.value, forms.get(index)!) : cell,
      ),
    })),
  });
  return { table: typed, findings };
}

function jsonNumberForms(): Form[] {
  return [
    ...numberForms('INT', 'plain', 'detected', JSON_READING),
    ...numberForms('DOUBLE', 'plain', 'exact', JSON_READING),
  ];
}

/** Long ids, phone numbers and IP addresses can pass for numbers. */
function isLookalike({ type }: Form, seen: readonly string[]): boolean {
  const all = (pattern: RegExp): boolean => seen.every((text) => pattern.test(text));
  if (type === 'DATE' || type === 'TIMESTAMP') return false;
  return all(WHOLE) ? type !== 'INT' : all(PHONE) || all(IP_ADDRESS);
}

/** For a column that a person would take for numbers or dates, what keeps it from being so. */
function whyText({ seen, forms }: Search): string | null {
  if (!seen.length) return null;
  if (seen.every((text) => SHORT_YEAR.test(text))) {
    return `if ${quoteValue(seen[0]!)} is a date, give dateFormat`;
  }
  const example = seen[seen.length >> 1]!;
  const form = forms(example).find(
    ({ pattern, shortcut, type }) => !shortcut && type !== 'INT' && pattern.test(example),
  );
  const odd = form ? seen.filter((text) => !form.pattern.test(text)) : [];
  if (!odd.length || odd.length * 2 > seen.length) return null;
  return `${quoteValue(odd[0]!)} is unlike its other values. If it means none, give nullValues`;
}

/** For numbers with more digits than a DOUBLE holds. */
async function findDecimal(
  engine: Engine,
  texts: string,
  search: Search,
  reading: Reading,
): Promise<Form | null> {
  const notation = notationsOf(reading).find((each) => {
    const { pattern } = numberSpelling(each, 'detected');
    return (
      search.seen.some((text) => text.length > 15) && search.seen.every((t) => pattern.test(t))
    );
  });
  if (!notation) return null;
  const digits = (pattern: string): string =>
    `max(strlen(regexp_extract(${toPlainNumber(notation, search.text)}, '${pattern}', 1)))`;
  const [row] = await engine.rows<bigint[]>(
    `SELECT ${digits('^[ -]*0?(\\d*)')}, ${digits('\\.(\\d*)')} FROM ${texts}`,
  );
  const [whole, scale] = row!.map(Number) as [number, number];
  if (whole + scale > MAX_PRECISION) return null;
  const forms = numberForms(`DECIMAL(${whole + scale},${scale})`, notation, 'detected', reading);
  const [fitting] = await findForms(engine, texts, [{ ...search, forms: () => forms }]);
  return fitting ?? null;
}

/**
 * Whether `1.234` may well be a thousand in this table: other values have a decimal comma, or the
 * file has semicolons, as where commas are decimal, and no value shows a decimal point.
 */
export function isCommaLikely(values: readonly string[], semicolons: boolean): boolean {
  const point = numberSpelling('point', 'detected').pattern;
  const comma = numberSpelling('comma', 'detected').pattern;
  if (values.some((text) => text.includes(',') && comma.test(text) && !point.test(text))) {
    return true;
  }
  return semicolons && !values.some((text) => point.test(text) && !comma.test(text));
}
