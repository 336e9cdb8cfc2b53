// A report may have a total for each group of rows. Loaded as data, they would double every sum.
import { engineOf } from '../../tables/engine.ts';
import { quoteValue } from '../../typing/problems.ts';
import { type Batch, placesOf } from '../batch.ts';
import { formats } from '../formats.ts';
import { logSkipped } from '../layout.ts';
import type { Source } from '../source.ts';
import { checkFooters } from './footer.ts';
import { isCalledTotal, type NamedRow } from './labels.ts';
import { type Judged, judgeTotals, type Verdict } from './subtotals.ts';

/** Unasked, groups are looked for in so many first lines, and the first candidates tell. */
const FIRST_LINES = 50_000;
const FIRST_CANDIDATES = 40;
const LISTED_ROWS = 5;
const FILTER = 'totalRows: "keep" and filter the table';

/** Refuses totals and footers unless an option settles them, and gives the rows that are data. */
export async function settleTotals(batch: Batch): Promise<Batch> {
  const { sources } = batch;
  const { run, options, detected } = sources[0]!;
  if (!formats[detected.format!].isGrid) return batch;
  const data = options.totalRows === 'skip' ? await withoutTotals(batch) : batch;
  const lastRows = await checkFooters(data);
  if (options.totalRows || options.skipFooterRows === 0) return data;

  const ends = new Map(lastRows.map((row) => [row.at, row]));
  const judged = await judgeTotals(
    await engineOf(run),
    { ...batch, from: `(FROM ${batch.from} WHERE line <= ${FIRST_LINES})` },
    [...sources.keys()].filter((at) => sources[at]!.mayHaveTotals || ends.get(at)?.startsEmpty),
    FIRST_CANDIDATES,
  );
  for (const [at, rows] of judged) assertNoTotals(sources[at]!, rows);
  const late = lastRows.filter(({ line, label }) => line > FIRST_LINES && isCalledTotal(label));
  const doubtful = [...[...judged.values()].flat().filter(isDoubtful), ...late];
  for (const [at, rows] of Map.groupBy(doubtful, (row) => row.at)) warnOfTotals(sources[at]!, rows);
  return batch;
}

function those(rows: readonly Judged[], ...verdicts: Verdict[]): Judged[] {
  return rows.filter(({ verdict }) => verdicts.includes(verdict));
}

function isDoubtful({ verdict, label }: Judged): boolean {
  return verdict === 'lookalike' || isCalledTotal(label);
}

function assertNoTotals(source: Source, rows: readonly Judged[]): void {
  assertNoneHidden(source, rows);
  if (!those(rows, 'total').length) return;
  const totals = those(rows, 'total', 'category');
  throw source.ambiguous(
    `${listed(totals)} ${totals.length > 1 ? 'are totals' : 'is a total'} of other rows. Give ` +
      'totalRows: "skip" to leave totals out, or totalRows: "keep" to read them as data.',
  );
}

function assertNoneHidden(source: Source, rows: readonly Judged[]): void {
  const fractions = those(rows, 'fraction');
  if (!fractions.length) return;
  throw source.ambiguous(
    `${listed(fractions)} is a total, and the other rows add up to a multiple of it, so some of ` +
      `them are totals that no label shows. Have the file sent without them, or give ${FILTER}.`,
  );
}

async function withoutTotals(batch: Batch): Promise<Batch> {
  const { sources } = batch;
  const engine = await engineOf(sources[0]!.run);
  const judged = await judgeTotals(engine, batch, [...sources.keys()]);
  const totals = [...judged].flatMap(([at, rows]) => totalsToSkip(sources[at]!, rows));
  if (!totals.length) return batch;
  const from = await engine.store(
    `FROM ${batch.from} ANTI JOIN ${placesOf(totals)} USING (source, line) ORDER BY source, line`,
  );
  return { ...batch, from };
}

function totalsToSkip(source: Source, rows: readonly Judged[]): Judged[] {
  assertNoneHidden(source, rows);
  const wrong = those(rows, 'lookalike');
  if (wrong.length) {
    throw source.ambiguous(
      `${listed(wrong.slice(0, 1))} looks like a total, but the rows next to it don't add up to ` +
        `it. If none of them is missing, give ${FILTER}.`,
    );
  }
  const totals = those(rows, 'total', 'category');
  logSkipped(source, totals.length, 'total row', `: ${listed(totals)}`);
  warnOfTotals(source, those(rows, 'data').filter(isDoubtful));
  return totals;
}

function warnOfTotals({ run, content, options }: Source, rows: readonly NamedRow[]): void {
  if (!rows.length) return;
  run.log.warn(
    `${content.label}: ${listed(rows)} may be ` +
      `${rows.length > 1 ? 'totals, but are' : 'a total, but is'} read as data. To leave totals ` +
      `out, filter the table${options.totalRows ? '' : '; if this is data, give totalRows: "keep"'}.`,
  );
}

function listed(rows: readonly NamedRow[]): string {
  const lines = rows
    .slice(0, LISTED_ROWS)
    .map(({ line, label }) => (label ? `line ${line} (${quoteValue(label)})` : `line ${line}`));
  return lines.join(', ') + (rows.length > lines.length ? ' and more' : '');
}
