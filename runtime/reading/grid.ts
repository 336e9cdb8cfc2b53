// What the rows of a CSV file, a fixed-width file or a sheet look like before they have a header.

export interface GridRow {
  line: number;
  cells: readonly (string | null)[];
  /** As a text file has it. */
  text?: string;
}

const DIGITS = String.raw`[.,]?\d[\d.,' \u00a0]*`;

const spellings = {
  date: /^\d{1,4}[-/. ](?:\d\d?|[a-z]{3,9})[-/. ]\d{2,4}(?:$|[ T]\d)/i,
  number: new RegExp(String.raw`^[-+]?${DIGITS}(?:e[-+]?\d+)?%?$`, 'i'),
  day: /^[a-z]{3,9}\.? \d\d?, \d{4}(?:$|,? \d)/i,
  time: /^\d\d?(?::\d\d){1,2}(?: ?[ap]m)?$/i,
  amount: new RegExp(String.raw`^[-+]?(?:\p{Sc} ?-?${DIGITS}|${DIGITS}\p{Sc})$`, 'u'),
};

export type ValueKind = keyof typeof spellings;

const KINDS = Object.keys(spellings) as ValueKind[];
const YEAR = /^ *(?:19|20)\d\d *$/;
const PLACEHOLDER = /^ *(?:#?n\/?a|nan|null|\\N|[-?.]+) *$/i;

export function isFilled(cell: string | null | undefined): cell is string {
  return !!cell && (cell > '!' || /[^ \t]/.test(cell));
}

/** Filled, and not with a word for "no value". */
export function isTelling(cell: string | null | undefined): cell is string {
  return isFilled(cell) && !PLACEHOLDER.test(cell);
}

export function valueKind(cell: string | null | undefined): ValueKind | null {
  const text = cell?.trim() ?? '';
  return KINDS.find((kind) => spellings[kind].test(text)) ?? null;
}

/** A number or a date in digits. Days in words, times and amounts often head a column. */
export function isFigure(cell: string | null | undefined): boolean {
  const kind = valueKind(cell);
  return kind === 'number' || kind === 'date';
}

export function isYear(cell: string | null | undefined): boolean {
  return YEAR.test(cell ?? '');
}

/** How many cells there are, up to the last that is filled. */
export function extent({ cells }: GridRow): number {
  return cells.findLastIndex(isFilled) + 1;
}

export function filled({ cells }: GridRow): string[] {
  return cells.filter(isFilled);
}

/** The stretches of rows between blank ones. */
export function blocksOf(rows: readonly GridRow[]): GridRow[][] {
  const blocks: GridRow[][] = [[]];
  for (const row of rows) {
    if (extent(row)) blocks.at(-1)!.push(row);
    else blocks.push([]);
  }
  return blocks.filter(({ length }) => length);
}

/** A cell above a column that has values of one kind only. */
export interface Top {
  cell: string | null;
  kind: ValueKind;
  values: string[];
}

/** A row's cells above those columns of `below` whose values are all of one kind. */
export function topsOf(row: GridRow, below: readonly GridRow[]): Top[] {
  return row.cells.slice(0, extent(row)).flatMap((cell, index) => {
    const values = below.map(({ cells }) => cells[index]).filter(isTelling);
    const kind = valueKind(values[0]);
    return kind && values.every((value) => valueKind(value) === kind) ? { cell, kind, values } : [];
  });
}
