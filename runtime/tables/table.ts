import { ScriptError } from '../errors.ts';
import type { Snapshot } from '../files/snapshot.ts';
import { type Column, engineType } from './column-type.ts';

/** Where rows came from: a file's content, and which part of it. */
export interface Origin {
  snapshot: Snapshot;
  /** The zip member, sheet or document path; empty for a whole file. */
  part: string;
}

/**
 * Rows that are loaded together or not at all. A read makes one unit for each origin; `groupBy`
 * and `sql` make one unit that has all the origins of their first input.
 */
export interface Unit {
  /** Unique in the run. */
  id: number;
  origins: readonly Origin[];
}

/** How text is to be read as numbers and dates. */
export type Reading = Pick<Millrace.ReadOptions, 'dateFormat' | 'decimalSeparator' | 'timezone'> & {
  /** The file gives cause to think that `1.234` may be a thousand. */
  commaLikely?: boolean;
  /** Some files have semicolons and others don't, so one's decimal mark doesn't tell another's. */
  mixedOrigins?: boolean;
  /** Numbers with a point stand among texts with a decimal comma, and can't be told from them. */
  amidCommas?: boolean;
};

/** One column of a part, as SQL expressions over the part's `from`. */
export interface Cell {
  value: string;
  /** The text as the file had it, from which a change of type starts. `widest` is a RawColumn's. */
  text?: { sql: string; reading: Reading; widest?: string };
  /**
   * The file's own text for a number, where it is as plain as `-12.50` and loses no digit. It is NULL
   * where the value is, spares printing the number, and counts only while `of` is the cell's `value`.
   */
  numeral?: { sql: string; of: string; widest?: string };
}

/** A stretch of a table's rows. DuckDB gives them in the same order every time. */
export interface Part {
  /** A DuckDB table's name, or a subquery in brackets. */
  from: string;
  /** One for each of the table's columns. */
  cells: readonly Cell[];
  /** SQL for the INTEGER id of a row's unit; NULL for a row with no origin. */
  unit: string;
  /** SQL for the BIGINT line of a row in its file; NULL where it has none. */
  line: string;
  /** SQL for a BIGINT that rises from row to row. Without it, rows are numbered on one thread. */
  order?: string;
}

export interface TableFields {
  columns: readonly Column[];
  /** At least one. They follow one another, so a union of any length stays flat. */
  parts: readonly Part[];
  /** Also those of which no row is left. */
  units: readonly Unit[];
  /** SELECTs of the rejected rows: file, line, column, text, reason. */
  rejects: readonly string[];
  /** It has no rows, and none ever told its columns: `map` or `fromRows` had nothing to go by. */
  guessed?: boolean;
}

/** An unchanging description of rows in the run's DuckDB. */
export class Table implements TableFields {
  readonly columns: TableFields['columns'];
  readonly parts: TableFields['parts'];
  readonly units: TableFields['units'];
  readonly rejects: TableFields['rejects'];
  readonly guessed: boolean;

  constructor(fields: TableFields) {
    this.columns = fields.columns;
    this.parts = fields.parts;
    this.units = fields.units;
    this.rejects = fields.rejects;
    this.guessed = fields.guessed ?? false;
  }

  /** A table over a DuckDB table with columns `c0`, `c1`, … and no origin. */
  static over(from: string, columns: readonly Column[], prefix = 'c'): Table {
    const cells = columns.map((_, index) => ({ value: `${prefix}${index}` }));
    const part = { from, cells, unit: 'NULL::INTEGER', line: 'NULL::BIGINT' };
    return new Table({ columns, parts: [part], units: [], rejects: [] });
  }

  with(changes: Partial<TableFields>): Table {
    return new Table({ ...this, ...changes });
  }

  /** No rows in these columns, with this table's origins and rejects. */
  blank(columns: readonly Column[]): Table {
    const cells = columns.map(({ type }) => ({ value: `NULL::${engineType(type)}` }));
    const part = { from: 'range(0)', cells, unit: 'NULL::INTEGER', line: 'NULL::BIGINT' };
    return this.with({ columns, parts: [part], guessed: false });
  }

  /** Where the columns are a guess, any that a script names may be among them. */
  having(names: readonly string[]): Table {
    if (!this.guessed) return this;
    const missing = new Map(
      names.filter((name) => this.find(name) < 0).map((name) => [columnKey(name), name]),
    );
    const added = missing.values().map((name): Column => ({ name, type: 'STRING' }));
    return this.blank([...this.columns, ...added]).with({ guessed: true });
  }

  /** All rows in order, as a subquery in brackets with columns `c0`, `c1`, …, `unit`, `line`. */
  get sql(): string {
    return this.#select(({ value }, index) => [`${value} AS c${index}`]);
  }

  /** The same, with the numerals of the columns that have them as `n0`, `n1`, …. */
  get sqlWithNumerals(): string {
    const has = this.columns.map((_, index) => this.hasNumerals(index));
    return this.#select(({ value, numeral }, index) => [
      `${value} AS c${index}`,
      ...(has[index] ? [`${numeral!.sql} AS n${index}`] : []),
    ]);
  }

  /** Whether a column has a `numeral` in every part. */
  hasNumerals(index: number): boolean {
    return this.parts.every(({ cells }) => cells[index]!.numeral?.of === cells[index]!.value);
  }

  /** No value of a column is further from 0 than this. */
  boundOf(index: number): number {
    if (!this.hasNumerals(index)) return Infinity;
    const bounds = this.parts.map(
      ({ cells }) => -Number(cells[index]!.numeral!.widest) || Infinity,
    );
    return bounds.reduce((most, bound) => Math.max(most, bound));
  }

  #select(itemsOf: (cell: Cell, index: number) => string[]): string {
    const selects = this.parts.map(({ from, cells, unit, line }) => {
      const values = cells.flatMap(itemsOf);
      return `SELECT ${[...values, `${unit} AS unit`, `${line} AS line`].join(', ')} FROM ${from}`;
    });
    return `(${selects.join(' UNION ALL ')})`;
  }

  /** A column's index, or -1. */
  find(name: string): number {
    const key = columnKey(name);
    return this.columns.findIndex((column) => columnKey(column.name) === key);
  }

  indexOf(name: string): number {
    const index = this.find(name);
    if (index >= 0) return index;
    const known = this.columns.map((column) => column.name).join(', ');
    throw new ScriptError('UNKNOWN_COLUMN', `No column "${name}". The table has: ${known}.`);
  }

  /** The columns at these indexes, in this order. */
  pick(indexes: readonly number[]): Table {
    return this.with({
      columns: indexes.map((index) => this.columns[index]!),
      parts: this.parts.map((part) => ({ ...part, cells: indexes.map((i) => part.cells[i]!) })),
    });
  }

  /** If the last column has an earlier one's name, it takes that one's place. */
  withLastInPlace(): Table {
    const last = this.columns.length - 1;
    const twin = this.find(this.columns[last]!.name);
    if (twin === last) return this;
    return this.pick(Array.from({ length: last }, (_, index) => (index === twin ? last : index)));
  }

  /** These rows as one unit, with all the origins of the table that they were worked out from. */
  asOneUnitFrom({ units, rejects }: Table): Table {
    const origins = [...new Set(units.flatMap((one) => one.origins))];
    if (origins.length === 0) return this;
    const unit = newUnit(origins);
    const parts = this.parts.map((part) => ({ ...part, unit: `${unit.id}`, line: 'NULL::BIGINT' }));
    return this.with({ parts, units: [unit], rejects });
  }

  /** Where a row came from, for a message: "in/a.csv, line 3". Null if it has no one origin. */
  locate(unit: number | null, line: number | bigint | null): string | null {
    const [origin, ...others] = this.units.find(({ id }) => id === unit)?.origins ?? [];
    if (!origin || others.length) return null;
    const { path } = origin.snapshot.file;
    const file = origin.part ? `${path} (${origin.part})` : path;
    return line === null ? file : `${file}, line ${line}`;
  }
}

/** Column names match without regard to case and outer spaces. */
export function columnKey(name: string): string {
  return name.trim().toLowerCase();
}

export function assertDistinctNames(names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(columnKey(name))) {
      throw new ScriptError(
        'DUPLICATE_COLUMN',
        `Two columns would be named "${name}". Rename one.`,
      );
    }
    seen.add(columnKey(name));
  }
}

let units = 0;

export function newUnit(origins: readonly Origin[]): Unit {
  return { id: ++units % 2 ** 31, origins };
}
