import type { ColumnType } from '../tables/column-type.ts';
import { quoteText } from '../tables/engine.ts';
import type { Cell } from '../tables/table.ts';

/** Makes SQL from the SQL for a text. */
export type OfText = (text: string) => string;

/** One way of writing numbers or dates. */
export interface Spelling {
  /** True of every text that is so spelled, so one value that fails it rules the spelling out. */
  pattern: RegExp;
  /** What a text means; NULL where it isn't so spelled. */
  meaning: OfText;
}

/** A way to read text as a type without changing a value. */
export interface Form {
  type: ColumnType;
  /** True of every text that fits. */
  pattern: RegExp;
  /** Whether a text that isn't blank survives; false or NULL if not. */
  fits: OfText;
  /** The value of a text that fits, and NULL for a blank one. */
  value: OfText;
  /** Takes only the commonest texts of the form that follows it, for less work. */
  shortcut?: boolean;
  /** True only if every plain number fits that has no more digits than this one, on either side. */
  takesUpTo?: (widest: string) => boolean;
  /** Each text that fits is a `numeral`, as a `Cell` has it. */
  numerals?: boolean;
  /** Where the same text could mean something else, such as 06/09/2024. */
  doubt?: Doubt;
  /** For numbers and dates that no option has settled, the one that would say they are so written. */
  implies?: Pick<Millrace.ReadOptions, 'dateFormat' | 'decimalSeparator'>;
  /** Its numbers have no thousands marks. */
  ungrouped?: boolean;
}

export interface Doubt {
  ours: Spelling;
  theirs: Spelling;
  /** Follows the value in a message, and names the option that settles it. */
  reason: string;
  /** The column's other values don't settle it. */
  lasting?: boolean;
}

/** The cell whose value is a text read in a form. */
export function readAs(cell: Cell, text: string, form: Form): Cell {
  const value = form.value(text);
  const widest = cell.text?.sql === text ? cell.text.widest : undefined;
  const sql = widest ? text : `CASE WHEN ${text} >= '!' THEN ${text} END`;
  const numeral = { sql, of: value, widest };
  return { ...cell, value, numeral: form.numerals ? numeral : undefined };
}

/** Patterns are kept to the syntax that JavaScript and DuckDB's RE2 share. */
export function patternOf(source: string): RegExp {
  return new RegExp(`^ *(?:${source}) *$`);
}

export function matches(text: string, pattern: RegExp | string): string {
  const source = typeof pattern === 'string' ? pattern : pattern.source;
  return `regexp_full_match(${text}, ${quoteText(source)})`;
}

/** Whether a text is NULL, blank or fits. CASE spares the rows that are already decided. */
export function passes(text: string, fits: string): string {
  return `CASE WHEN ${text} IS NULL THEN true WHEN ${fits} THEN true ELSE trim(${text}, ' ') = '' END`;
}
