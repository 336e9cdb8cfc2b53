// A report often ends in a total, or in notes. Loaded as data, the one would double every sum and
// the others be rows that nobody sent.
import { ScriptError } from '../errors.ts';
import { engineOf, type Engine } from '../tables/engine.ts';
import { quoteValue } from '../typing/problems.ts';
import type { Batch } from './batch.ts';
import { blame } from './records.ts';
import { findSums } from './sums.ts';

const WORD = '(?:totals?|totale|totaal|sum|summe|gesamt(?:ergebnis|summe)?)';
const MENTION = new RegExp(`\\b${WORD}\\b`, 'i');
const LABEL = new RegExp(`^\\W*(?:(?:grand|report|overall|account) )?${WORD}\\b`, 'i');
const BARE_LABEL = new RegExp(`^\\W*(?:grand )?${WORD}\\W*$`, 'i');
/** What stands with a total at the end of a report or an invoice. */
const COMPANION =
  /^\W*(?:sub-? ?total|average|mean|median|min(?:imum)?|max(?:imum)?|count|vat|tax)\b/i;
const SUBTOTAL = /^\W*sub-? ?total\W*$/i;
const PROSE = /\p{L}[:.,)]? +\S|\p{L}:$/u;

/** A footer is looked for in so many last lines. */
export const FOOTER_LINES = 16;

interface LastRow {
  /** Its file's place in the batch. */
  at: number;
  line: number;
  /** Its first filled cell. */
  label: string;
  filled: number;
  startsEmpty: boolean;
}

export function isCalledTotal(text: string): boolean {
  return BARE_LABEL.test(text);
}

export function mentionsTotal(text: string): boolean {
  return MENTION.test(text);
}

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
  const total = totals.find(({ label }, index) =>
    LABEL.test(label) || SUBTOTAL.test(label) ? sums[index]!.some : sums[index]!.plainly,
  );
  if (total) throw refuse(total, 'is the total of the rows above it');

  for (const [at, tail] of tails) {
    const note = firstNote(tail);
    if (note) throw refuse(note, `(${quoteValue(note.label)}) looks like a note, not a row`);
    if (!isCalledTotal(tail.at(-1)!.label)) continue;
    run.log.warn(
      `${sources[at]!.content.label}: the last row is called a total but isn't the sum of the ` +
        'others, so it is read as data. To leave it out, give skipFooterRows: 1.',
    );
  }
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
  const lastRows = rows.map(([at, line, label, filled, startsEmpty]): LastRow => ({
    at,
    line: Number(line),
    label,
    filled: Number(filled),
    startsEmpty,
  }));
  return Map.groupBy(lastRows, ({ at }) => at);
}

/** The rows that may be totals: only others of their kind, averages and the like, and notes follow them. */
function totalsIn(tail: readonly LastRow[]): LastRow[] {
  // Two rows often have a value in common, so there the label must leave no doubt.
  const label = tail.length > 2 ? LABEL : BARE_LABEL;
  const unnamed = tail.filter(({ startsEmpty }) => startsEmpty);
  const isTotal = (row: LastRow): boolean =>
    label.test(row.label) || SUBTOTAL.test(row.label) || (row.startsEmpty && unnamed.length === 1);
  const isData = (row: LastRow): boolean =>
    row.filled > 1 && !isTotal(row) && !COMPANION.test(row.label);
  const start = tail.findLastIndex(isData) + 1;
  const totals = tail.slice(start).filter(isTotal);
  return totals.filter((_, index) => index === 0 || index === totals.length - 1);
}

/** Notes have one cell each, and a gap above them where the rows have none. */
function firstNote(tail: readonly LastRow[]): LastRow | undefined {
  const start = tail.findLastIndex(({ filled }) => filled > 1) + 1;
  const [rows, note] = [tail.slice(0, start), tail[start]];
  const isSolid = rows.every((row, i) => row.filled > 1 && row.line === rows[0]!.line + i);
  const isApart = note && start > 1 && note.line > rows.at(-1)!.line + 1;
  return isSolid && isApart && PROSE.test(note.label) ? note : undefined;
}
