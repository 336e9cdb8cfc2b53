// Finds the rows that are called a total, and tells which of them add up a group of others.
import { quoteText, type Engine } from '../tables/engine.ts';
import type { Batch } from './batch.ts';
import { addendsOf, runOn, type Running, type Stretch, stretchesOf } from './sums.ts';
import { GROUP_LABEL, LABEL_COLUMNS, type NamedRow } from './totals.ts';

/** A longer text is prose. */
const LABEL_LENGTH = 80;
/** How many columns are looked at, and how many of those with figures are added up. */
const SEEN_COLUMNS = 64;
const SUMMED_COLUMNS = 16;
/** A total of subtotals is looked for over so many of them, or else over all. */
const MAX_GROUPS = 500;

export interface CalledTotal extends NamedRow {
  /** It has fewer filled cells than most rows. */
  isSparse: boolean;
  /** It has no number but 0. */
  isNought: boolean;
  /** For each column, of how many numbers it has the sum. Empty if it is no total. */
  addends: readonly (number | null)[];
}

/** Those of some files of a batch, by the file's place in it. */
export async function findCalledTotals(
  engine: Engine,
  batch: Batch,
  files: readonly number[],
): Promise<Map<number, CalledTotal[]>> {
  if (!files.length || !batch.columns.length) return new Map();
  const cells = batch.columns.slice(0, SEEN_COLUMNS).map((_, i) => `CAST(t${i} AS VARCHAR)`);
  const labels = cells.slice(0, LABEL_COLUMNS).map(
    (cell) => `WHEN length(${cell}) <= ${LABEL_LENGTH}
      AND regexp_matches(${cell}, ${quoteText(GROUP_LABEL)}) THEN trim(${cell})`,
  );
  const filled = cells.map((cell) => `((trim(${cell}) <> '') IS true)::INTEGER`).join(' + ');
  const figures = cells.map((cell) => `regexp_full_match(${cell}, '\\PL*\\d\\PL*')`);
  const rows = `(FROM ${batch.from} WHERE source IN (${files.join()}))`;
  const found = await engine.rows<[number, bigint, string, number, ...(boolean | null)[]]>(`
    SELECT source, line, CASE ${labels.join(' ')} END AS label, ${filled}, ${figures.join()}
    FROM ${rows} WHERE label IS NOT NULL ORDER BY source, line`);
  if (!found.length) return new Map();

  const usual = new Map(
    await engine.rows<[number, number]>(
      `SELECT source, quantile_disc(${filled}, 0.75) FROM ${rows} GROUP BY 1`,
    ),
  );
  const named = found.map(([at, line, label, count]): NamedRow => ({
    at,
    line: Number(line),
    label,
    filled: count,
  }));
  const columns = [...cells.keys()].filter((index) => found.some((row) => row[4 + index]));
  const stretches = await stretchesOf(engine, batch, named, columns.slice(-SUMMED_COLUMNS));

  function judge(at: number, own: readonly NamedRow[]): CalledTotal[] {
    const totals = totalsAmong(stretches.get(at)!);
    const marked = stretches.get(at)!.filter((stretch) => stretch.marked);
    return own.map((row, index) => ({
      ...row,
      isSparse: row.filled < usual.get(at)!,
      isNought: marked[index]!.sums.every((sum) => !sum?.addends),
      addends: totals.get(row.line) ?? [],
    }));
  }
  return new Map([...Map.groupBy(named, ({ at }) => at)].map(([at, own]) => [at, judge(at, own)]));
}

/** The addends of each total, by its line. */
type Totals = Map<number, CalledTotal['addends']>;

/** Totals stand below their groups, or else above them. */
function totalsAmong(stretches: readonly Stretch[]): Totals {
  const [below, above] = [stretches, stretches.toReversed()].map((inOrder) =>
    closingTotals(inOrder, summedColumns(closingTotals(inOrder, []))),
  );
  return above!.size > below!.size ? above! : below!;
}

/** A row may have one sum by chance, but not all those that half of the totals have. */
function summedColumns(totals: Totals): number[] {
  const telling = [...totals.values()].filter((addends) => addends.some((count) => count! > 1));
  return [...(telling[0]?.keys() ?? [])].filter(
    (column) => telling.filter((addends) => addends[column]! > 1).length * 2 >= telling.length,
  );
}

/** The marked rows that add up those before them. */
function closingTotals(stretches: readonly Stretch[], summed: readonly number[]): Totals {
  const totals: Totals = new Map();
  /** Where the groups start that a total may yet cover. */
  const starts: Running[] = [[]];
  let running = starts[0]!;
  /** A marked row that adds up nothing is data, or a wrong total after which a group starts. */
  let afterMark = running;

  function closes(row: Stretch, start: Running): boolean {
    const addends = addendsOf(row, start, running);
    const fits = addends.some(Boolean) && summed.every((column) => addends[column] !== 0);
    if (fits) totals.set(row.line, addends);
    return fits;
  }

  /** The index of the start that a total goes back to, or -1. */
  function startOf(row: Stretch): number {
    const last = starts.length - 1;
    if (closes(row, starts[last]!) || closes(row, afterMark)) return last;
    // Only a total that follows another can cover several groups.
    const least = running === starts[last] ? Math.max(last - MAX_GROUPS, 1) : last;
    for (let at = last - 1; at >= least; at--) if (closes(row, starts[at]!)) return at;
    return closes(row, starts[0]!) ? 0 : -1;
  }

  for (const stretch of stretches) {
    const start = stretch.marked ? startOf(stretch) : -1;
    if (start < 0) running = runOn(running, stretch);
    else starts.splice(start + 1, Infinity, running);
    if (stretch.marked) afterMark = running;
  }
  return totals;
}
