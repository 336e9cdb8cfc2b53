// Tells the totals among a file's rows from data that has the word, or a sum by chance.
import type { Engine } from '../../tables/engine.ts';
import type { Batch } from '../batch.ts';
import { type Candidate, findCandidates } from './candidates.ts';
import { isFractionOf, type Totals, totalsAmong } from './groups.ts';
import { isCalledTotal, isSurelyTotal } from './labels.ts';
import { type Addends, isOfSeveral, type Stretch, stretchesOf } from './sums.ts';

const SUMMED_COLUMNS = 16;

/**
 * A `category` is a total that is as whole a row as any, as `2024,Total,30` is in statistics. A
 * `fraction` is the total of only a half or a third of what the rows add up to, so more totals hide
 * among them. A `lookalike` has the shape of a total and no sum.
 */
export type Verdict = 'total' | 'category' | 'fraction' | 'lookalike' | 'data';

export interface Judged extends Candidate {
  verdict: Verdict;
}

/** The first candidates of some files of a batch, by the file's place in it. */
export async function judgeTotals(
  engine: Engine,
  batch: Batch,
  files: readonly number[],
  most = Infinity,
): Promise<Map<number, Judged[]>> {
  const candidates = await findCandidates(engine, batch, files, most);
  const columns = [...new Set(candidates.flatMap(({ figures }) => figures))];
  const byFile = Map.groupBy(candidates, ({ at }) => at);
  // Where a file has more candidates, the rows after the last one here are of no use.
  const ends = [...byFile.values()].map((own) => (own.length < most ? Infinity : own.at(-1)!.line));
  const end = ends.reduce((last, line) => Math.max(last, line), 0);
  const from = end < Infinity ? `(FROM ${batch.from} WHERE line <= ${end})` : batch.from;
  const summed = columns.slice(-SUMMED_COLUMNS);
  const stretches = await stretchesOf(engine, { ...batch, from }, candidates, summed);
  return new Map([...byFile].map(([at, own]) => [at, judge(own, stretches.get(at)!)]));
}

/** It would pass for a total at a glance, unlike a sale of `Total Wine`. */
function isMarked({ label, isSparse, isPlain }: Candidate): boolean {
  return isCalledTotal(label) || (label !== '' && isSparse && isPlain);
}

/** In how many columns a row is the sum of several numbers, if it is nothing else in any. */
function proofsIn(addends: Addends): number {
  return addends.includes(0) ? 0 : addends.filter((count) => count! > 1).length;
}

/** Whether some rows add up by more than chance: most do, at `least` so many of several rows. */
function isHabit(rows: readonly Candidate[], totals: Totals, least: number): boolean {
  const sums = rows.flatMap(({ line }) => (totals.has(line) ? [totals.get(line)!] : []));
  const ofSeveral = sums.filter(isOfSeveral);
  const isMost = sums.length * 2 > rows.length;
  if (sums.length > 1 && isMost && ofSeveral.length >= least) return true;
  return sums.length * 2 >= rows.length && sums.some((addends) => proofsIn(addends) > 1);
}

/** The other candidates are totals too if the marked ones only add up that way, or by habit. */
function findTotals(rows: readonly Candidate[], stretches: readonly Stretch[]): Totals {
  const linesOf = (some: Candidate[]): Set<number> => new Set(some.map(({ line }) => line));
  const marked = linesOf(rows.filter(isMarked));
  const unlabelled = linesOf(rows.filter(({ label }) => !label));
  const ofAll = totalsAmong(stretches, unlabelled);
  const others = rows.filter(({ line }) => !marked.has(line));
  if (!others.length) return ofAll;

  const ofMarked = totalsAmong(
    stretches.map((each) => ({ ...each, marked: marked.has(each.line) })),
    unlabelled,
  );
  const explained = [...ofAll.keys()].filter((line) => marked.has(line)).length;
  const isBetter = explained > ofMarked.size || (!ofMarked.size && isHabit(others, ofAll, 2));
  return isBetter ? ofAll : ofMarked;
}

function judge(rows: readonly Candidate[], stretches: readonly Stretch[]): Judged[] {
  const totals = findTotals(rows, stretches);
  const marks = stretches.filter(({ marked }) => marked);
  const found = rows.filter(({ line }) => totals.has(line));
  const likely = rows.filter((row) => isMarked(row) || totals.has(row.line));
  const isRegular = isHabit(likely, totals, Number(!found.every(({ isSparse }) => isSparse)));
  const hasFullTotals = isRegular && found.some((row) => row.isPlain && !isMarked(row));
  const ends = [stretches[0], stretches.at(-1)];

  function verdictOf(row: Candidate, own: Stretch): Verdict {
    const { label, line, isSparse, isPlain } = row;
    const addends = totals.get(line);
    const isApart = isSparse || isPlain;
    if (addends && isRegular) return !isApart && /^total$/i.test(label) ? 'category' : 'total';
    if (addends && isApart && proofsIn(addends)) return 'total';
    if (!label || !isPlain) return 'data';
    if (!isMarked(row)) return hasFullTotals ? 'lookalike' : 'data';
    const others = (): Stretch[] =>
      stretches.filter((each) => each !== own && !totals.has(each.line));
    if (ends.includes(own) && isFractionOf(own, others())) return 'fraction';
    // Where no other total is a sum, they may all be averages.
    const hasSums = totals.size > Number(!!addends);
    if (row.figures.length && isSurelyTotal(label, isSparse) && (addends || !hasSums))
      return 'total';
    // The total of a group that has only zeros shows by the file's other totals.
    const isNought = own.sums.some(Boolean) && own.sums.every((sum) => !sum?.addends);
    if (isNought && hasSums && (isSparse || isCalledTotal(label))) return 'total';
    return isSparse || hasSums ? 'lookalike' : 'data';
  }
  return rows.map((row, index) => ({ ...row, verdict: verdictOf(row, marks[index]!) }));
}
