// A report often ends in a total, or in notes. Loaded as data, the one would double every sum and
// the others be rows that nobody sent.
import type { ScriptError } from '../../errors.ts';
import { engineOf, type Engine } from '../../tables/engine.ts';
import { quoteValue } from '../../typing/problems.ts';
import type { Batch } from '../batch.ts';
import { addendsOf, isFigureIn, runOn, type Stretch, stretchesOf } from './sums.ts';
import { isNamedAsTotal, isRowCount, isSentence, type LastRow, totalsIn } from './labels.ts';

const PROSE = /\p{L}[:.,)]? +\S|\p{L}:$/u;

/** A footer is looked for in so many last lines. */
export const FOOTER_LINES = 16;

/** Adding up more at once would take much memory, and a total shows in these. */
const MAX_COLUMNS = 200;

/**
 * Refuses a file that ends in a total which adds up, or in notes. It goes by the file's own cells, as
 * the script may have left out the label or the types. Gives the last rows that it has looked at.
 */
export async function checkFooters(batch: Batch): Promise<LastRow[]> {
  const { sources } = batch;
  const { run, options } = sources[0]!;
  if (options.skipFooterRows !== undefined || !sources.some((each) => each.mayHaveFooter))
    return [];
  const engine = await engineOf(run);
  const tails = await tailsOf(engine, batch);

  function refuse({ at, line }: LastRow, what: string): ScriptError {
    const count = tails.get(at)!.filter((row) => row.line >= line).length;
    return sources[at]!.ambiguous(
      `line ${line} ${what}. Give skipFooterRows: ${count} to leave ` +
        `${count > 1 ? 'it and what follows' : 'it'} out, or skipFooterRows: 0 to keep it.`,
    );
  }

  const totals = options.totalRows === 'keep' ? [] : [...tails.values()].flatMap(totalsIn);
  const columns = [...new Set(totals.flatMap(({ figures }) => figures))].slice(0, MAX_COLUMNS);
  const stretches = await stretchesOf(engine, batch, totals, columns);
  const total = totals.find((row) => sumsAllAbove(row, stretches.get(row.at)!));
  if (total) throw refuse(total, 'is the total of the rows above it');

  for (const tail of tails.values()) {
    const note = firstNote(tail);
    if (note) throw refuse(note, `(${quoteValue(note.label)}) looks like a note, not a row`);
  }
  return [...tails.values()].flat();
}

/** With no name to go by, every number must be a sum, one of three or more, under named rows. */
function sumsAllAbove(row: LastRow, stretches: readonly Stretch[]): boolean {
  const above = stretches.filter(({ line }) => line < row.line);
  const addends = addendsOf(stretches[above.length]!, [], above.reduce(runOn, []));
  if (isNamedAsTotal(row)) return addends.some(Boolean);
  return (
    !addends.includes(0) &&
    addends.some((count) => count! > 2) &&
    above.every(({ labelled }) => labelled)
  );
}

/** The last rows of each file that may have a footer, by its place in the batch. */
async function tailsOf(
  engine: Engine,
  { sources, columns, from }: Batch,
): Promise<Map<number, LastRow[]>> {
  const places = sources.flatMap(({ mayHaveFooter }, at) => (mayHaveFooter ? [at] : []));
  const cells = columns.map((_, index) => `CAST(t${index} AS VARCHAR)`);
  const rows = await engine.rows<[number, bigint, string, bigint, boolean, string]>(`
    SELECT source, line, coalesce(list_any_value(cells), ''), list_count(cells), cells[1] IS NULL,
      [i - 1 FOR cell, i IN cells IF ${isFigureIn('cell')}]::VARCHAR
    FROM (
      SELECT source, line, list_transform([${cells.join()}], lambda x: nullif(trim(x), '')) AS cells
      FROM ${from} JOIN (
        SELECT source, max(line) AS last FROM ${from} WHERE source IN (${places.join()}) GROUP BY 1
      ) USING (source)
      WHERE line > last - ${FOOTER_LINES})
    ORDER BY source, line`);
  const lastRows = rows.map(([at, line, label, filled, startsEmpty, figures], index): LastRow => ({
    at,
    line: Number(line),
    label,
    filled: Number(filled),
    figures: JSON.parse(figures) as number[],
    startsEmpty,
    isSparser: rows[index - 1]?.[0] === at && filled < rows[index - 1]![3],
  }));
  return Map.groupBy(lastRows, ({ at }) => at);
}

/**
 * Notes have one cell each. They count the rows, have a gap above where the rows have none, or are
 * sentences below wider rows.
 */
function firstNote(tail: readonly LastRow[]): LastRow | undefined {
  const count = tail.find(({ label, filled }) => filled === 1 && isRowCount(label));
  if (count) return count;
  const start = tail.findLastIndex(({ filled }) => filled > 1) + 1;
  const [rows, note] = [tail.slice(0, start), tail[start]];
  const isSolid = rows.every((row, i) => row.filled > 1 && row.line === rows[0]!.line + i);
  const isApart = note && start > 1 && note.line > rows.at(-1)!.line + 1;
  if (isSolid && isApart && PROSE.test(note.label)) return note;
  const isWide = start > 1 && rows.slice(-3).every(({ filled }) => filled > 2);
  // Under other phrases, as in a list of tasks, it takes punctuation to tell a note.
  const arePhrases = rows.filter(({ label }) => PROSE.test(label)).length * 2 > rows.length;
  const isNote = ({ label, startsEmpty }: LastRow): boolean =>
    isSentence(label) && (startsEmpty || !arePhrases || /:|\.$/.test(label));
  return isWide && tail.slice(start).some(isNote) ? note : undefined;
}
