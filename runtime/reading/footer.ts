// A report often ends in a total, or in notes. Loaded as data, the one would double every sum and
// the others be rows that nobody sent.
import { ScriptError } from '../errors.ts';
import { engineOf, type Engine } from '../tables/engine.ts';
import { quoteValue } from '../typing/problems.ts';
import type { Batch } from './batch.ts';
import { blame } from './records.ts';
import type { Source } from './source.ts';
import { findSums } from './sums.ts';
import {
  isCalledTotal,
  isNamedAsTotal,
  isRowCount,
  type LastRow,
  mentionsTotal,
  totalsIn,
} from './totals.ts';

const PROSE = /\p{L}[:.,)]? +\S|\p{L}:$/u;

/** A footer is looked for in so many last lines. */
export const FOOTER_LINES = 16;

/**
 * Refuses a file that ends in a total which adds up, or in notes set apart by a blank row. It goes
 * by the file's own cells, as the script may have left out the label or the types.
 */
export async function checkFooters(batch: Batch): Promise<void> {
  const { sources } = batch;
  const { run, options } = sources[0]!;
  if (options.skipFooterRows !== undefined || !sources.some((each) => each.mayHaveFooter)) return;
  const engine = await engineOf(run);
  const tails = await tailsOf(engine, batch);

  function refuse({ at, line }: LastRow, what: string): ScriptError {
    const count = tails.get(at)!.filter((row) => row.line >= line).length;
    const message =
      `${sources[at]!.content.label}, line ${line} ${what}. Give skipFooterRows: ${count} to leave ` +
      `${count > 1 ? 'it and what follows' : 'it'} out, or skipFooterRows: 0 to keep it.`;
    return blame(run, [sources[at]!.snapshot], new ScriptError('AMBIGUOUS', message));
  }

  const totals = [...tails.values()].flatMap(totalsIn);
  const sums = await findSums(engine, batch, totals);
  const total = totals.find((row, index) =>
    isNamedAsTotal(row) ? sums[index]!.some : sums[index]!.plainly,
  );
  if (total) throw refuse(total, 'is the total of the rows above it');

  for (const [at, tail] of tails) {
    const note = firstNote(tail);
    if (note) throw refuse(note, `(${quoteValue(note.label)}) looks like a note, not a row`);
    warnOfTotals(sources[at]!, tail);
  }
}

/** Tells of rows that are called a total, and that nothing else shows to be one. */
function warnOfTotals({ run, content }: Source, tail: readonly LastRow[]): void {
  if (!tail.some(({ label }) => isCalledTotal(label))) return;
  const rows = tail.filter(({ label }) => mentionsTotal(label));
  const isAlone = rows[0] === tail.at(-1);
  const named = rows.map(({ line, label }) => `line ${line} (${quoteValue(label)})`);
  run.log.warn(
    `${content.label}: ${named.join(', ')} ` +
      `may be ${rows.length > 1 ? 'totals, but are' : 'a total, but is'} read as data. To leave ` +
      (isAlone ? 'it out, give skipFooterRows: 1.' : 'totals out, filter the table.'),
  );
}

/** The last rows of each file that may have a footer, by its place in the batch. */
async function tailsOf(
  engine: Engine,
  { sources, columns, from }: Batch,
): Promise<Map<number, LastRow[]>> {
  const places = sources.flatMap(({ mayHaveFooter }, at) => (mayHaveFooter ? [at] : []));
  const cells = columns.map((_, index) => `CAST(t${index} AS VARCHAR)`);
  const rows = await engine.rows<[number, bigint, string, bigint, boolean]>(`
    SELECT source, line, coalesce(list_any_value(cells), ''), list_count(cells), cells[1] IS NULL
    FROM (
      SELECT source, line, list_transform([${cells.join()}], lambda x: nullif(trim(x), '')) AS cells
      FROM ${from} JOIN (
        SELECT source, max(line) AS last FROM ${from} WHERE source IN (${places.join()}) GROUP BY 1
      ) USING (source)
      WHERE line > last - ${FOOTER_LINES})
    ORDER BY source, line`);
  const lastRows = rows.map(([at, line, label, filled, startsEmpty], index): LastRow => ({
    at,
    line: Number(line),
    label,
    filled: Number(filled),
    startsEmpty,
    isSparser: rows[index - 1]?.[0] === at && filled < rows[index - 1]![3],
  }));
  return Map.groupBy(lastRows, ({ at }) => at);
}

/** Notes have one cell each. But for a count of rows, they have a gap above where the rows have none. */
function firstNote(tail: readonly LastRow[]): LastRow | undefined {
  const count = tail.find(({ label, filled }) => filled === 1 && isRowCount(label));
  if (count) return count;
  const start = tail.findLastIndex(({ filled }) => filled > 1) + 1;
  const [rows, note] = [tail.slice(0, start), tail[start]];
  const isSolid = rows.every((row, i) => row.filled > 1 && row.line === rows[0]!.line + i);
  const isApart = note && start > 1 && note.line > rows.at(-1)!.line + 1;
  return isSolid && isApart && PROSE.test(note.label) ? note : undefined;
}
