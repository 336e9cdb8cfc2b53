// What stands under a header and may be no part of its table.
import { ScriptError } from '../errors.ts';
import { quoteValue } from '../typing/problems.ts';
import { askedColumns, type FormatInput } from './format.ts';
import { extent, filled, type GridRow, isFilled } from './grid.ts';
import { looksLikeUnits } from './header/names.ts';

const NO_ROWS =
  /\b(?:no|keine)\b(?: \w+){0,2} (?:data|daten|entries|items|records?|results?|rows?|transactions)\b|\bnothing (?:found|to)\b/i;

/** Refuses or tells of such things, going by the first rows that aren't blank. */
export function checkRows(input: FormatInput, header: GridRow, rows: readonly GridRow[]): void {
  const { run, content, options } = input;
  const [first, ...rest] = rows;
  if (!first) return;
  if (!rest.length && filled(header).length > 1 && !options.header) assertNoExcuse(input, first);
  if (options.skipRows === undefined && looksLikeUnits(first, rest)) {
    run.log.warn(
      `${content.label}, line ${first.line} has words where the other rows have numbers or dates, so ` +
        'those columns stay text. If it holds units or more names, filter it out and then cast.',
    );
  }
  const side = askedColumns(options) ? -1 : startOfSideBlock(header, rows);
  if (side >= 0) {
    run.log.warn(
      `${content.label}: column ${side + 1} and those after it stand apart, and are read as part of ` +
        'the rows beside them. If they are another table or notes, give columns, or in Excel range.',
    );
  }
}

/** On a day with no rows, a report may say so where they would be. */
function assertNoExcuse({ content }: FormatInput, row: GridRow): void {
  const [note, ...more] = filled(row);
  if (more.length || !NO_ROWS.test(note!)) return;
  const start = row.text?.slice(0, row.text.indexOf(note!) + note!.length) ?? note;
  throw new ScriptError(
    'AMBIGUOUS',
    `${content.label}, line ${row.line} (${quoteValue(note!)}) looks like a note that there are no ` +
      `rows. Give commentTokens: ${JSON.stringify([start])} to leave it out, or header: true to keep it.`,
  );
}

/** The first column after an empty one, if what starts there lacks names or has rows of its own. */
function startOfSideBlock(header: GridRow, rows: readonly GridRow[]): number {
  const all = [header, ...rows];
  const used = Array.from({ length: Math.max(...all.map(extent)) }, (_, index) =>
    all.some(({ cells }) => isFilled(cells[index])),
  );
  const gap = used.indexOf(false, used.indexOf(true));
  // A ragged row is told of as such.
  if (gap < 0 || used.length > header.cells.length) return -1;
  const start = used.indexOf(true, gap);
  const lastWith = (from: number, to?: number): number =>
    rows.findLastIndex(({ cells }) => cells.slice(from, to).some(isFilled));
  const isTable = used.slice(start).filter(Boolean).length > 1 && lastWith(start) >= 0;
  const isUnnamed = !header.cells.slice(start).some(isFilled);
  const isUneven = Math.abs(lastWith(0, gap) - lastWith(start)) > Math.max(1, rows.length / 4);
  return isUnnamed || (isTable && isUneven) ? start : -1;
}
