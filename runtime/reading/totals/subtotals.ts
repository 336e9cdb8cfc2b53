// Tells the totals among a file's rows from data that has the word, or a sum by chance.
import type { Engine } from '../../tables/engine.ts';
import type { Batch } from '../batch.ts';
import { type Candidate, findCandidates } from './candidates.ts';
import { isFractionOf, type Totals, totalsAmong } from './groups.ts';
import { isCalledTotal, isSurelyTotal } from './labels.ts';
import { type Stretch, stretchesOf } from './sums.ts';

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

/** Whether adding up is what these rows do, and not what one of them happens to. */
function isHabit(rows: readonly Candidate[], totals: Totals): boolean {
  const sums = rows.flatMap(({ line }) => (totals.has(line) ? [totals.get(line)!] : []));
  return sums.length > 1 && sums.length * 2 > rows.length && sums.some(isOfSeveral);
}

function isOfSeveral(addends: readonly (number | null)[]): boolean {
  return addends.some((count) => count! > 1);
}

/** The other candidates are totals too if the marked ones only add up that way, or by habit. */
function findTotals(rows: readonly Candidate[], stretches: readonly Stretch[]): Totals {
  const lines = new Set(rows.filter(isMarked).map(({ line }) => line));
  const ofMarked = totalsAmong(
    stretches.map((each) => ({ ...each, marked: lines.has(each.line) })),
  );
  const ofAll = totalsAmong(stretches);
  const explained = [...ofAll.keys()].filter((line) => lines.has(line)).length;
  const others = rows.filter(({ line }) => !lines.has(line));
  const isBetter = explained > ofMarked.size || (!ofMarked.size && isHabit(others, ofAll));
  return isBetter ? ofAll : ofMarked;
}

function judge(rows: readonly Candidate[], stretches: readonly Stretch[]): Judged[] {
  const totals = findTotals(rows, stretches);
  const marks = stretches.filter(({ marked }) => marked);
  const isRegular = isHabit(
    rows.filter((row) => isMarked(row) || totals.has(row.line)),
    totals,
  );
  const ends = [stretches[0], stretches.at(-1)];

  function verdictOf(row: Candidate, own: Stretch): Verdict {
    const { label, line, isSparse, isPlain } = row;
    const addends = totals.get(line);
    const isApart = isSparse || isPlain;
    if (addends && isRegular) return !isApart && /^total$/i.test(label) ? 'category' : 'total';
    // A product's name may have the word, and its quantity be the sum of two others.
    const isChance = !isCalledTotal(label) && addends?.includes(0);
    if (addends && isApart && !isChance && (isSparse || isOfSeveral(addends))) return 'total';
    if (!isMarked(row) || !isPlain || isChance) return 'data';
    const others = (): Stretch[] =>
      stretches.filter((each) => each !== own && !totals.has(each.line));
    if (ends.includes(own) && isFractionOf(own, others())) return 'fraction';
    if (row.figures.length && isSurelyTotal(label, isSparse)) return 'total';
    if (!isSparse) return 'data';
    // The total of a group that has only zeros shows by the file's other totals.
    const isNought = own.sums.some(Boolean) && own.sums.every((sum) => !sum?.addends);
    return isNought && totals.size ? 'total' : 'lookalike';
  }
  return rows.map((row, index) => ({ ...row, verdict: verdictOf(row, marks[index]!) }));
}
