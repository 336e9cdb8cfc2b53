// Which of a file's rows may be totals or a count of rows, going by their words.
import type { RowPlace } from '../batch.ts';

const WORD =
  '(?:(?:sub-? ?|sous-)?totals?|totale|(?:sub|eind)?totaal|sum|(?:zwischen)?summe|ergebnis|gesamt(?:ergebnis|summe)?)';
const MENTION = new RegExp(`\\b${WORD}\\b`, 'i');
const LABEL = new RegExp(`^\\W*(?:(?:grand|report|overall|account|net|gross) )?${WORD}\\b`, 'i');
const BARE_LABEL = new RegExp(`^\\W*(?:grand )?${WORD}\\W*$`, 'i');
const GRAND = /^\W*(?:grand total|gesamtergebnis|eindtotaal|total g[eé]n[eé]ral)\W*$/i;
const SUB = /^\W*(?:sub-? ?totaa?l|sous-total|zwischensumme)\W*$/i;
const NET = /^\W*net(?:to)?\W*$/i;
/** As psql, sqlcmd and SQL*Plus end their output. */
const ROW_COUNT = /^ *(?:\(\d+ rows?(?: affected)?\)|\d+ rows? selected\.) *$/m;
const SENTENCE = /^ *(?:sources?|notes?|quelle):|(?: \p{L}+[,.:;]?){6}/iu;
/** What stands with a total at the end of a report or an invoice. */
const COMPANION = new RegExp(
  `\\b(?:${`average mean median min minimum max maximum count vat tax gst hst mwst tva iva btw
  shipping freight discount due paid balance`.replace(/\s+/g, '|')})\\b`,
  'i',
);

/** Patterns for DuckDB: the word anywhere, and a label such as "Total North" or "North Total". */
export const TOTAL_WORD = `(?i)${MENTION.source}`;
export const GROUP_LABEL = `(?i)${LABEL.source}|\\b${WORD}\\W*$`;

export interface NamedRow extends RowPlace {
  label: string;
  /** The columns in which it has a figure. */
  figures: number[];
}

/** Its label is its first filled cell. */
export interface LastRow extends NamedRow {
  filled: number;
  startsEmpty: boolean;
  /** It has fewer filled cells than the row above. */
  isSparser: boolean;
}

export function mentionsTotal(text: string): boolean {
  return MENTION.test(text);
}

export function isRowCount(text: string): boolean {
  return ROW_COUNT.test(text);
}

export function isSentence(text: string): boolean {
  return SENTENCE.test(text);
}

/** Whether the text of a file's last lines calls for a closer look at them. */
export function hintsAtFooter(text: string): boolean {
  return mentionsTotal(text) || isRowCount(text);
}

/** Such as "Total sales", which may also name a row of data. */
export function isNamedAsTotal({ label, isSparser }: LastRow): boolean {
  return LABEL.test(label) || (isSparser && (MENTION.test(label) || NET.test(label)));
}

export function isCalledTotal(text: string): boolean {
  return BARE_LABEL.test(text) || GRAND.test(text);
}

/** Whether a label leaves no doubt, even where the row has averages or counts for sums. */
export function isSurelyTotal(label: string, isSparse: boolean): boolean {
  return GRAND.test(label) || (isSparse && SUB.test(label));
}

/**
 * The rows that may be totals: only others of their kind follow them, and averages, taxes, notes
 * and other rows with fewer cells than the data has.
 */
export function totalsIn(tail: readonly LastRow[]): LastRow[] {
  // Two rows often have a value in common, so there the label must leave no doubt.
  const isNamed = (row: LastRow): boolean =>
    tail.length > 2 ? isNamedAsTotal(row) : isCalledTotal(row.label);
  const unnamed = tail.filter(({ startsEmpty }) => startsEmpty);
  const isTotal = (row: LastRow): boolean =>
    isNamed(row) || (row.startsEmpty && unnamed.length === 1);
  const totals = tail.filter((row, index) => {
    const least = isNamed(row) ? Math.max(tail[index - 1]?.filled ?? 0, 2) : 2;
    const isData = (next: LastRow): boolean =>
      next.filled >= least && !isTotal(next) && !COMPANION.test(next.label);
    return isTotal(row) && !tail.slice(index + 1).some(isData);
  });
  return totals.filter((_, index) => index === 0 || index === totals.length - 1);
}
