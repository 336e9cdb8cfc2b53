import type { Run } from '../run/run.ts';
import type { Column, ColumnType } from '../tables/column-type.ts';
import type { ByteCursor } from './byte-cursor.ts';

export type ReadOptions = Omit<Millrace.ReadOptions, 'schema'> & { schema?: Column[] };

/** The only columns that a read wants, if it says. */
export function askedColumns({ columns, schema }: ReadOptions): string[] | undefined {
  return columns ?? schema?.map(({ name }) => name);
}

/** One file's bytes in scratch, after any unpacking. */
export interface Content {
  localPath: string;
  /** The file's name without `.gz`, or the zip member's. */
  name: string;
  /** For messages: the file's path, and the member. */
  label: string;
  /** The zip member's path, else empty. */
  member: string;
  file: Millrace.FileInfo;
}

const untyped = ['text', 'number', 'string', 'mixed', 'nothing'] as const;

type Untyped = (typeof untyped)[number];

export function isUntyped(holds: RawColumn['holds']): holds is Untyped {
  return untyped.includes(holds as Untyped);
}

export interface RawColumn {
  /** As in the file: the pipeline trims it, and mends blank and repeated names. */
  name: string;
  /**
   * What the cells hold. `text` is as a person typed it, and its type is detected. `number` is
   * text in JSON's number syntax, which becomes the narrowest type that holds it all. A `string`
   * stays one unless it is a date. `mixed` stays text, though its numbers are in JSON's syntax.
   * `nothing` has only nulls, so it takes on what other files hold there. A column
   * type is the file's own word: the cells have that type, or in a RowFile its plain spelling
   * (`2024-09-18 04:09:08.5`, `true`, base64).
   */
  holds: Untyped | ColumnType;
  /**
   * A number such as `-9999.99`, if every cell that isn't null is known to be as plain: no more digits
   * on either side of the same decimal mark, no leading zero, and no `-0` unless this has a fraction.
   */
  widest?: string;
  /** In a RowFile, its index among a row's cells, if that isn't its index among the columns. */
  cell?: number;
}

/** A file's rows before typing. */
export interface RawTable {
  columns: RawColumn[];
  /** A subquery in brackets with the columns `t0`, `t1`, … and a BIGINT `line`. */
  from: string;
  /** The sheet or document path, which is part of the rows' origin. */
  part?: string;
  /** The options that were worked out. */
  detected?: Millrace.ReadOptions;
}

/**
 * Text as a stretch of a cursor's bytes, which saves making a string of it. It has no control
 * character but tabs. Only a string tells its characters, so a row near its limit must have strings.
 */
export interface Span {
  source: ByteCursor;
  start: number;
  length: number;
}

export type RowCell = string | Span | null;

/** Takes the rows of a format that is parsed in JavaScript to DuckDB, through scratch. */
export interface RowFile {
  /** A row may be shorter than later ones; its missing cells are null. Writes synchronously. */
  add(line: number, cells: readonly RowCell[]): void;
  /** Gives the `from` of a RawTable. The first columns may be `constants`, the same in all rows. */
  finish(columns: readonly RawColumn[], constants?: readonly (string | null)[]): Promise<string>;
}

/** What the pipeline hands a format for one file. */
export interface FormatInput {
  run: Run;
  content: Content;
  options: ReadOptions;
  /** False where the format has seen that the last rows are no total and no notes, which spares a query. */
  mayHaveFooter: boolean;
  /** The first or the last rows speak of a total, as they do where groups of rows have one each. */
  mayHaveTotals: boolean;
  /** The last line of each of the first stretches of blank rows below the header. */
  gaps: Set<number>;
  newRowFile(): RowFile;
  /** Throws BAD_ROW, or under `onBadRow: "reject"` sets the row aside. */
  badRow(row: { line: number; column?: string; text: string; reason: string }): void;
}

export type Format = (input: FormatInput) => Promise<RawTable>;
