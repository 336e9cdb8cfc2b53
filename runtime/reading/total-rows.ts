// A report may have a total for each group of rows. Loaded as data, they would double every sum.
import { ScriptError } from '../errors.ts';
import { engineOf } from '../tables/engine.ts';
import { quoteValue } from '../typing/problems.ts';
import type { Batch } from './batch.ts';
import { checkFooters } from './footer.ts';
import { formats } from './formats.ts';
import { logSkipped } from './layout.ts';
import { blame } from './records.ts';
import type { Source } from './source.ts';
import { type CalledTotal, findCalledTotals } from './subtotals.ts';
import { placesOf } from './sums.ts';
import { isCalledTotal, isSurelyTotal, type NamedRow } from './totals.ts';

/** Unasked, groups are looked for in so many first lines. */
const FIRST_LINES = 50_000;
const LISTED_ROWS = 5;

/** Refuses totals and footers unless an option settles them, and gives the rows that are data. */
export async function settleTotals(batch: Batch): Promise<Batch> {
  const { sources } = batch;
  const { run, options, detected } = sources[0]!;
  if (!formats[detected.format!].isGrid) return batch;
  const data = options.totalRows === 'skip' ? await withoutTotals(batch) : batch;
  const lastRows = await checkFooters(data);
  if (options.totalRows || options.skipFooterRows === 0) return data;

  const called = await findCalledTotals(
    await engineOf(run),
    { ...batch, from: `(FROM ${batch.from} WHERE line <= ${FIRST_LINES})` },
    sources.flatMap(({ mayHaveTotals }, at) => (mayHaveTotals ? [at] : [])),
  );
  for (const [at, rows] of called) {
    if (!isReport(rows)) continue;
    const totals = rows.filter(isTotal);
    throw ambiguous(
      sources[at]!,
      `${listed(totals)} ${totals.length > 1 ? 'are totals' : 'is a total'} of other rows. Give ` +
        'totalRows: "skip" to leave totals out, or totalRows: "keep" to read them as data.',
    );
  }
  const kept = [...called.values(), lastRows.filter(({ line }) => line > FIRST_LINES)].flat();
  for (const [at, rows] of Map.groupBy(kept, (row) => row.at)) warnOfTotals(sources[at]!, rows);
  return batch;
}

function isTotal({ addends, label, isSparse }: CalledTotal): boolean {
  return addends.length > 0 || isSurelyTotal(label, isSparse);
}

/** Whether some row is a total by more than chance, and is not data all the same. */
function isReport(called: readonly CalledTotal[]): boolean {
  const totals = called.filter(isTotal);
  const isHabit = totals.length > 1 && totals.length * 2 > called.length;
  if (totals.some(({ label, isSparse }) => isSurelyTotal(label, isSparse))) return true;
  return totals.some(
    (row) =>
      row.addends.some((count) => count! > 1) &&
      (isHabit || row.isSparse || isCalledTotal(row.label)) &&
      !isCategory(row),
  );
}

/** As in statistics, where `2024,Total,30` is as whole a row as `2024,Female,16`. */
function isCategory({ label, isSparse, filled, addends }: CalledTotal): boolean {
  return /^total$/i.test(label) && !isSparse && filled > 1 + addends.filter(Boolean).length;
}

async function withoutTotals(batch: Batch): Promise<Batch> {
  const { sources } = batch;
  const { run } = sources[0]!;
  const engine = await engineOf(run);
  const called = await findCalledTotals(engine, batch, [...sources.keys()]);
  const totals = [...called].flatMap(([at, rows]) => totalsToSkip(sources[at]!, rows));
  if (!totals.length) return batch;
  const from = await engine.store(
    `FROM ${batch.from} ANTI JOIN ${placesOf(totals)} USING (source, line) ORDER BY source, line`,
  );
  return { ...batch, from };
}

/** Refuses a row that looks just like a total and is none, as rows may be missing above it. */
function totalsToSkip(source: Source, called: readonly CalledTotal[]): CalledTotal[] {
  const fullest = called.filter(isTotal).reduce((most, { filled }) => Math.max(most, filled), 0);
  const isAlike = ({ isSparse, filled, label }: CalledTotal): boolean =>
    isSparse && (filled <= fullest || isCalledTotal(label));
  const wrong = called.find((row) => !isTotal(row) && isAlike(row) && !row.isNought);
  if (wrong) {
    throw ambiguous(
      source,
      `${listed([wrong])} looks like a total, but no rows next to it add up to it. Check that ` +
        'none is missing, or give totalRows: "keep" and filter the table.',
    );
  }
  const isSkipped = (row: CalledTotal): boolean => isTotal(row) || isAlike(row);
  const totals = called.filter(isSkipped);
  logSkipped(source, totals.length, 'total row', `: ${listed(totals)}`);
  warnOfTotals(
    source,
    called.filter((row) => !isSkipped(row)),
  );
  return totals;
}

/** Tells of rows that are called a total, and that nothing else shows to be one. */
function warnOfTotals({ run, content, options }: Source, named: readonly NamedRow[]): void {
  const rows = named.filter(({ label }) => isCalledTotal(label));
  if (!rows.length) return;
  run.log.warn(
    `${content.label}: ${listed(rows)} may be ` +
      `${rows.length > 1 ? 'totals, but are' : 'a total, but is'} read as data. To leave totals ` +
      `out, filter the table${options.totalRows ? '' : '; if this is data, give totalRows: "keep"'}.`,
  );
}

function listed(rows: readonly NamedRow[]): string {
  const first = rows.slice(0, LISTED_ROWS);
  const lines = first.map(({ line, label }) => `line ${line} (${quoteValue(label)})`).join(', ');
  return rows.length > first.length ? `${lines} and more` : lines;
}

function ambiguous({ run, content, snapshot }: Source, what: string): ScriptError {
  return blame(run, [snapshot], new ScriptError('AMBIGUOUS', `${content.label}, ${what}`));
}
