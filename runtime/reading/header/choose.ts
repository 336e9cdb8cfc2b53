import { ScriptError } from '../../errors.ts';
import { columnKey } from '../../tables/table.ts';
import { quoteValue } from '../../typing/problems.ts';
import { type Challenge, challengeAt, judge, mayChallenge, weight } from './challenge.ts';
import { askedColumns, type FormatInput } from '../format.ts';
import { blocksOf, extent, filled, type GridRow, valueKind } from '../grid.ts';
import { isCommentAlone, isFormLine, looksLikeData } from './headless.ts';
import { findLookalike } from './lookalike.ts';
import { couldBeNames, standsOut } from './names.ts';
import { isProse } from './notes.ts';
import { startOfSeries } from './series.ts';

const MAX_PREAMBLE = 40;

export interface HeaderChoice {
  /** The header's index among the rows; -1 if they are all blank. */
  at: number;
  /** The index of a later row that may just as well be the header. */
  rival?: number;
}

/**
 * Finds the header among a file's first rows. A later row takes an earlier one's place only if
 * nothing between them may be a table and something sets it apart, so that no data is passed over.
 */
export function chooseHeader(rows: readonly GridRow[]): HeaderChoice {
  const first = rows.findIndex(extent);
  if (first < 0) return { at: first };
  if (!rows.some((row) => filled(row).length > 1)) return headerOfOneColumn(rows, first);

  let choice: HeaderChoice = { at: first };
  let doubt: Challenge | undefined;
  for (let at = first + 1; at < Math.min(rows.length, first + MAX_PREAMBLE); at++) {
    if (!mayChallenge(rows, choice.at, at)) continue;
    const challenge = challengeAt(rows, choice.at, at);
    const verdict = judge(challenge);
    if (verdict === 'header') [choice, doubt] = [{ at }, undefined];
    else if (verdict && (!doubt || weight(challenge) > weight(doubt))) {
      [choice.rival, doubt] = [at, challenge];
    }
  }
  return choice;
}

/** In a single column, a title shows only by its words, and by the blank row or name after it. */
function headerOfOneColumn(rows: readonly GridRow[], first: number): HeaderChoice {
  const [titles = [], [name, ...values] = []] = blocksOf(rows);
  const isTitle = (row: GridRow, index: number): boolean =>
    couldBeNames(row) &&
    (!index || isProse(row) || (isProse(titles[0]!) && !/\d/.test(filled(row)[0]!)));
  const at = name ? rows.indexOf(name) : Infinity;
  if (name && at <= first + 4 && titles.every(isTitle)) {
    if (standsOut(name, values)) return { at };
    const isSetOff = titles.length === 1 && isProse(titles[0]!) && values.length > 0;
    if (isSetOff && !/\d/.test(filled(name)[0]!)) return { at: first, rival: at };
  }
  const [top, second, ...rest] = titles;
  const isSentence = filled(top!)[0]!.split(' ').length > 2;
  return {
    at: first,
    rival: isSentence && second && standsOut(second, rest) ? first + 1 : undefined,
  };
}

/** The header's index, or an error naming the option that settles it. */
export function findHeader({ content, options }: FormatInput, rows: readonly GridRow[]): number {
  const choice = chooseHeader(rows);
  const { at, rival = at < 0 ? undefined : findLookalike(rows, at) } = choice;
  const asked = askedColumns(options);
  const isAsked = (index: number): boolean => !!asked && hasNames(rows[index]!, asked);
  let doubt: string | undefined;
  if (rival !== undefined) {
    const [named, ...others] = [at, rival].filter(isAsked);
    if (named !== undefined && !others.length) return named;
    doubt = doubtBetween(rows, at, rival);
  } else if (at >= 0 && !options.header && !isAsked(at)) {
    doubt = doubtOf(rows[at]!, rows.slice(at + 1).filter(extent));
  }
  if (doubt) throw new ScriptError('AMBIGUOUS', `${content.label}: ${doubt}.`);
  return at;
}

function doubtBetween(rows: readonly GridRow[], at: number, rival: number): string {
  const early = rows[at]!;
  const isData = looksLikeData(rows[rival]!, rows.slice(rival + 1).filter(extent));
  // Rows with no header start at the first of their shape.
  const shape = (row: GridRow): string => row.cells.map(valueKind).join();
  let first = rival;
  while (isData && first > at + 1 && shape(rows[first - 1]!) === shape(rows[rival]!)) first--;
  const late = rows[first]!;
  const isAlone = early.cells.length < late.cells.length && early.cells.length === 1;
  return (
    `the header may be ${shown(early)} or ${shown(late)}. Give skipRows: ` +
    `${early.line - 1} or ${late.line - 1}` +
    (isData ? ` (with header: false if line ${late.line} is data)` : '') +
    (isAlone ? ', and for a CSV file of one column its delimiter' : '')
  );
}

function doubtOf(header: GridRow, body: readonly GridRow[]): string | undefined {
  if (isCommentAlone(header)) {
    return `${shown(header)} looks like a comment. Give commentTokens: ["#"], or header: true`;
  }
  if (looksLikeData(header, body)) {
    return `${shown(header)} looks like data, not names. Give header: false, or header: true`;
  }
  if (isFormLine(header, body)) {
    return (
      `${shown(header)} looks like a line of a form, not names. Give skipRows for the lines ` +
      'above the header, or header: true'
    );
  }
  const series = startOfSeries(body);
  return (
    series &&
    `the lines above ${shown(series)} look like details, not rows. Give skipRows: ` +
      `${series.line - 1} with header: false, or header: true to keep them`
  );
}

function shown(row: GridRow): string {
  return `line ${row.line} (${quoteValue(filled(row).join(' '))})`;
}

function hasNames(row: GridRow, names: readonly string[]): boolean {
  const own = new Set(filled(row).map(columnKey));
  return names.every((name) => own.has(columnKey(name)));
}
