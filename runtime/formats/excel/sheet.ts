/** What a cell holds. They are bits, so that a column's kinds add up to one number. */
export const cellKinds = {
  text: 1,
  number: 2,
  boolean: 4,
  date: 8,
  timestamp: 16,
  /** A time of day, a duration, an error such as `#N/A`: text that is never detected as more. */
  verbatim: 32,
  /** A formula that was saved without its value. */
  uncalculated: 64,
} as const;

export interface Cell {
  kind: (typeof cellKinds)[keyof typeof cellKinds];
  /** In the plain spelling of its kind. */
  text: string;
}

export interface SheetRow {
  /** From 1, as Excel shows it. */
  line: number;
  /** By column, from A; an empty cell is a hole. */
  cells: (Cell | undefined)[];
}

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Visits the rows that have a value, in order, until `visit` returns false. */
  eachRow(visit: (row: SheetRow) => boolean | void): Promise<void>;
}

export function textCell(text: string): Cell | undefined {
  return text === '' ? undefined : { kind: cellKinds.text, text };
}

export function booleanCell(value: boolean): Cell {
  return { kind: cellKinds.boolean, text: String(value) };
}
