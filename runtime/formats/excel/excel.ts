import { Body } from '../../reading/body.ts';
import {
  askedColumns,
  type Format,
  type FormatInput,
  type RawTable,
  type RowFile,
} from '../../reading/format.ts';
import type { GridRow } from '../../reading/grid.ts';
import {
  findLayout,
  isComment,
  LAYOUT_ROWS,
  type Layout,
  logSkipped,
} from '../../reading/layout.ts';
import { columnKey } from '../../tables/table.ts';
import { columnLetters, parseRange, type Range } from './address.ts';
import { SheetColumn } from './column.ts';
import { pickSheet } from './pick-sheet.ts';
import { type Cell, cellKinds, type SheetRow } from './sheet.ts';
import { withSheets } from './workbook.ts';

interface Row extends GridRow {
  values: (Cell | undefined)[];
}

export const readExcel: Format = (input) => {
  const range = parseRange(input.options.range);
  return withSheets(input.content, async (sheets) => {
    const sheet = await pickSheet(sheets, input);
    const table = new SheetTable(input, range);
    await sheet.eachRow((row) => table.add(row));
    const { detected, ...raw } = await table.finish();
    const picked = input.options.sheet === undefined && sheets.length > 1;
    // Two ranges of one sheet are different rows, each to be loaded once.
    const part = [sheet.name, input.options.range?.toUpperCase()].filter(Boolean).join('!');
    return { ...raw, part, detected: { ...detected, ...(picked && { sheet: sheet.name }) } };
  });
};

/** Finds the table among a sheet's rows. */
class SheetTable {
  readonly #input: FormatInput;
  readonly #range: Range;
  readonly #file: RowFile;
  readonly #columns: SheetColumn[] = [];
  readonly #first: Row[] = [];
  #layout: Layout<Row> | undefined;
  #body: Body<Row> | undefined;
  #leftOut: boolean[] = [];
  #lastLine = 0;
  #comments = 0;

  constructor(input: FormatInput, range: Range) {
    this.#input = input;
    this.#range = range;
    this.#file = input.newRowFile();
  }

  /** False once the range is passed. */
  add({ line, cells }: SheetRow): boolean {
    const { left, right, top, bottom } = this.#range;
    if (line > bottom) return false;
    if (line < top + (this.#input.options.skipRows ?? 0)) return true;

    // A sheet leaves its blank rows out, but a gap is what sets a title apart.
    if (this.#lastLine && line > this.#lastLine + 1) this.#take(rowOf(line - 1, []));
    this.#lastLine = line;
    const row = rowOf(line, cells.slice(left, right + 1));
    if (isComment(row.cells.find(Boolean), this.#input)) this.#comments++;
    else this.#take(row);
    return true;
  }

  async finish(): Promise<RawTable> {
    const { header, detected } = this.#layout ?? this.#findLayout();
    this.#body!.end();
    logSkipped(this.#input, this.#comments, 'comment row');
    const length = Math.max(header?.values.length ?? 0, this.#columns.length);
    const columns = Array.from({ length }, (_, index) => {
      const name = header?.values[index]?.text ?? '';
      return { name, holds: this.#columns[index]?.holds(name) ?? 'nothing' };
    });
    return { columns, from: await this.#file.finish(columns), detected };
  }

  #take(row: Row): void {
    if (this.#body) this.#body.add(row);
    else if (this.#first.push(row) === LAYOUT_ROWS) this.#findLayout();
  }

  #findLayout(): Layout<Row> {
    const { options } = this.#input;
    // Every row of a sheet is as wide as the sheet.
    const length = Math.max(0, ...this.#first.map(({ cells }) => cells.length));
    const rows = this.#first.map((row) => ({
      ...row,
      cells: Array.from({ length }, (_, index) => row.cells[index] ?? null),
    }));
    // A range that starts below the top says where the header is.
    const skipRows = options.skipRows ?? (this.#range.top > 1 ? 0 : undefined);
    this.#layout = findLayout({ ...this.#input, options: { ...options, skipRows } }, rows);
    this.#leftOut = leftOutOf(this.#layout.header, this.#input);
    this.#body = new Body(this.#input, this.#layout.tops, (row) => this.#keep(row));
    for (const row of this.#first.slice(this.#layout.start)) this.#body.add(row);
    return this.#layout;
  }

  #keep({ line, values }: Row): void {
    const uncalculated = values.findIndex(
      (cell, index) => cell?.kind === cellKinds.uncalculated && !this.#leftOut[index],
    );
    if (uncalculated >= 0) {
      const address = `${columnLetters(this.#range.left + uncalculated)}${line}`;
      return this.#input.badRow({
        line,
        column: this.#layout!.header?.values[uncalculated]?.text,
        text: values[uncalculated]!.text,
        reason: `the formula in ${address} has no saved value. Open the workbook and save it again`,
      });
    }
    const cells: (string | null)[] = [];
    for (let index = 0; index < values.length; index++) {
      const cell = values[index];
      cells.push(cell ? (this.#columns[index] ??= new SheetColumn(this.#input)).spell(cell) : null);
    }
    this.#file.add(line, cells);
  }
}

/** For each cell of a header, whether the read asks for other columns only. */
function leftOutOf(header: Row | null, { options }: FormatInput): boolean[] {
  const asked = askedColumns(options);
  if (!asked || !header) return [];
  // A repeated name is asked for with a number after it.
  const keys = new Set(asked.flatMap((name) => [name, name.replace(/_\d+$/, '')]).map(columnKey));
  return header.values.map((cell) => {
    const name = cell?.text.trim();
    return !!name && !keys.has(columnKey(name));
  });
}

function rowOf(line: number, values: (Cell | undefined)[]): Row {
  while (values.length && !values.at(-1)) values.pop();
  const cells: (string | null)[] = [];
  for (const cell of values) cells.push(cell?.text ?? null);
  return { line, cells, values };
}
