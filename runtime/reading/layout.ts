import { ScriptError } from '../errors.ts';
import { quoteValue } from '../typing/problems.ts';
import type { FormatInput } from './format.ts';
import { extent, filled, type GridRow } from './grid.ts';
import { findHeader } from './header/choose.ts';
import { isUnlikeData } from './header/names.ts';
import { checkRows } from './oddities.ts';

/** How many of a file's first rows its layout is found from. */
export const LAYOUT_ROWS = 100;

export interface Layout<Row extends GridRow> {
  /** Null under `header: false`. */
  header: Row | null;
  /** The header, if a later row that equals it can only be the header again. */
  tops: Row[];
  /** The index of the first row after the header. */
  start: number;
  /** What was worked out. */
  detected: Millrace.ReadOptions;
}

export function isComment(text: string | null | undefined, { options }: FormatInput): boolean {
  return !!text && !!options.commentTokens?.some((token) => text.startsWith(token));
}

export function emptyFile({ content, options }: FormatInput): ScriptError {
  const left = options.skipRows || options.commentTokens ? ' once the skipped lines are gone' : '';
  return new ScriptError('EMPTY_FILE', `${content.label} is empty${left}.`);
}

/** The first rows but for the footer, should they reach that far. It must not pass for the header. */
export function withoutFooter<Row extends GridRow>(
  { options }: FormatInput,
  rows: readonly Row[],
): readonly Row[] {
  const last = rows.filter(extent).at(-1 - (options.skipFooterRows ?? 0));
  return last ? rows.slice(0, rows.indexOf(last) + 1) : rows;
}

/**
 * Finds the header among a file's first rows, from which `skipRows` and comments have been taken,
 * and logs the titles above it. Given `skipRows`, the first row that isn't blank is the header.
 */
export function findLayout<Row extends GridRow>(
  input: FormatInput,
  rows: readonly Row[],
): Layout<Row> {
  const { run, content, options } = input;
  const first = rows.findIndex(extent);
  if (first < 0) throw emptyFile(input);
  if (options.header === false) return { header: null, tops: [], start: first, detected: {} };

  const at = options.skipRows === undefined ? findHeader(input, withoutFooter(input, rows)) : first;
  for (const row of rows.slice(0, at).filter(extent)) {
    const text = quoteValue(filled(row).join(' '));
    run.log.info(`${content.label}: skipped line ${row.line}, above the header: ${text}.`);
  }
  logSkipped(
    input,
    rows.slice(0, at).filter((row) => !extent(row)).length,
    'blank row',
    ' above the header',
  );
  const header = rows[at]!;
  checkRows(input, header, rows.slice(at + 1).filter(extent));
  return {
    header,
    tops: isUnlikeData(header, rows.slice(at + 1)) ? [header] : [],
    start: at + 1,
    detected: at > first ? { skipRows: header.line - 1 } : {},
  };
}

export function logSkipped(
  { run, content }: FormatInput,
  count: number,
  what: string,
  where = '',
): void {
  if (count)
    run.log.info(`${content.label}: skipped ${count} ${what}${count > 1 ? 's' : ''}${where}.`);
}
