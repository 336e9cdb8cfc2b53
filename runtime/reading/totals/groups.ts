// Which of a file's marked rows add up a group of others.
import { type Addends, addendsOf, isOfSeveral, runOn, type Running, type Stretch } from './sums.ts';

/** A total of subtotals is looked for over so many of them, or else over all. */
const MAX_GROUPS = 500;
/** With each level of totals among them, rows add up to their true total once more. */
const MULTIPLES = [2, 3, 4];

/** By their lines. */
export type Totals = Map<number, Addends>;

/** Totals stand below their groups, or else above them. On a `strict` line, every figure must be a sum. */
export function totalsAmong(stretches: readonly Stretch[], strict: ReadonlySet<number>): Totals {
  const [below, above] = [stretches, stretches.toReversed()].map((inOrder) =>
    closingTotals(inOrder, strict, summedColumns(closingTotals(inOrder, strict, []))),
  );
  return above!.size > below!.size ? above! : below!;
}

/** A row may have one sum by chance, but not all those that half of the totals have. */
function summedColumns(totals: Totals): number[] {
  const telling = [...totals.values()].filter(isOfSeveral);
  return [...(telling[0]?.keys() ?? [])].filter(
    (column) => telling.filter((addends) => addends[column]! > 1).length * 2 >= telling.length,
  );
}

/** The marked rows that add up those before them. */
function closingTotals(
  stretches: readonly Stretch[],
  strict: ReadonlySet<number>,
  summed: readonly number[],
): Totals {
  const totals: Totals = new Map();
  /** Where the groups start that a total may yet cover. */
  const starts: Running[] = [[]];
  let running = starts[0]!;
  /** A marked row that adds up nothing is data, or a wrong total after which a group starts. */
  let afterMark = running;

  function closes(row: Stretch, start: Running): boolean {
    const addends = addendsOf(row, start, running);
    const misses = strict.has(row.line)
      ? addends.includes(0)
      : summed.some((column) => addends[column] === 0);
    const fits = addends.some(Boolean) && !misses;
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

/** Whether some rows add up to several times a total, and not because it is their average. */
export function isFractionOf(total: Stretch, rows: readonly Stretch[]): boolean {
  const all = rows.reduce(runOn, []);
  return MULTIPLES.some((times) => {
    const sums = total.sums.map((sum) => sum && { ...sum, value: sum.value * times });
    return addendsOf({ ...total, sums }, [], all).some((count) => count! > times + 1);
  });
}
