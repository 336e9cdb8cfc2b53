import { DocumentFault } from '../documents/fault.ts';
import type { Attributes, XmlVisitor } from '../xml/scan.ts';
import { columnIndex, columnLetters, MAX_SHEET_COLUMNS } from './address.ts';
import { numberCell, type Showing, spelledDateCell } from './numbers.ts';
import { booleanCell, type Cell, cellKinds, type SheetRow, textCell } from './sheet.ts';
import { localName } from './xlsx-package.ts';
import { isInText, unescapeText } from './xlsx-texts.ts';

/** What a workbook's sheets share. */
export interface Book {
  from1904: boolean;
  /** It asks for its formulas to be worked out on opening. XlsxWriter then saves 0 for each. */
  recalculates: boolean;
  strings: string[];
  showings: Showing[];
}

/** Makes rows of a sheet's XML. The dimensions that a sheet states are often wrong, and unused. */
export class CellVisitor implements XmlVisitor {
  done = false;
  readonly #book: Book;
  readonly #visit: (row: SheetRow) => boolean | void;
  readonly #open: string[] = [];
  #inData = false;
  #row: SheetRow = { line: 0, cells: [] };
  #column = -1;
  #attributes: Attributes = {};
  #value: string | null = null;
  #formula: string | null = null;
  #hasResults = false;

  constructor(book: Book, visit: (row: SheetRow) => boolean | void) {
    this.#book = book;
    this.#visit = visit;
  }

  open(spelled: string, attributes: Attributes): void {
    const name = spelled.length === 1 ? spelled : localName(spelled);
    if (name === 'sheetData') this.#inData = true;
    if (!this.#inData) return;
    this.#open.push(name);
    if (name === 'c') {
      this.#column = attributes.r ? columnIndex(attributes.r) : this.#column + 1;
      this.#attributes = attributes;
      this.#value = this.#formula = null;
    } else if (name === 'f') {
      this.#formula = '=';
    } else if (name === 'is' || (name === 'v' && this.#attributes.t === 'str')) {
      this.#value = '';
    } else if (name === 'row') {
      const line = attributes.r ? Number(attributes.r) : this.#row.line + 1;
      if (!(line > this.#row.line)) throw new DocumentFault(`row ${attributes.r} is out of order`);
      this.#row = { line, cells: [] };
      this.#column = -1;
    }
  }

  text(text: string): void {
    const name = this.#open.at(-1);
    if (name === 'v' || isInText(this.#open)) {
      this.#value = (this.#value ?? '') + text;
    } else if (name === 'f') {
      this.#formula += text;
    }
  }

  close(): void {
    const name = this.#open.pop();
    if (name === 'c') {
      if (this.#column < 0 || this.#column >= MAX_SHEET_COLUMNS)
        throw this.#fault('is off the sheet');
      const cell = this.#cell();
      if (cell) this.#row.cells[this.#column] = cell;
    } else if (name === 'row') {
      if (this.#row.cells.length) this.done ||= this.#visit(this.#row) === false;
    } else if (name === 'sheetData') {
      this.#inData = false;
    }
  }

  #cell(): Cell | undefined {
    const value = this.#value;
    if (this.#formula) {
      const isStandIn = value === '0' && this.#book.recalculates && !this.#hasResults;
      if (value === null || isStandIn) return { kind: cellKinds.uncalculated, text: this.#formula };
      this.#hasResults = true;
    }
    if (value === null) return undefined;
    switch (this.#attributes.t) {
      case 's': {
        const text = this.#book.strings[Number(value)];
        if (text === undefined) throw this.#fault('refers to a text that is missing');
        return textCell(text);
      }
      case 'str':
      case 'inlineStr':
        return textCell(unescapeText(value));
      case 'b':
        return booleanCell(['1', 'true'].includes(value.trim().toLowerCase()));
      case 'e':
        return { kind: cellKinds.verbatim, text: value };
      case 'd':
        return spelledDateCell(value, this.#showing);
      default:
        return this.#numberCell(value);
    }
  }

  get #showing(): Showing {
    return this.#book.showings[Number(this.#attributes.s ?? 0)] ?? 'number';
  }

  #numberCell(value: string): Cell | undefined {
    const number = Number(value);
    if (!Number.isFinite(number) || !value.trim()) return textCell(value);
    // Excel itself keeps 15 digits, but other programs write whole ids into its files.
    if (!Number.isSafeInteger(number) && /^-?[1-9]\d*$/.test(value)) {
      return { kind: cellKinds.number, text: value };
    }
    return numberCell(number, this.#showing, this.#book.from1904);
  }

  #fault(problem: string): DocumentFault {
    const address = this.#attributes.r ?? `${columnLetters(this.#column)}${this.#row.line}`;
    return new DocumentFault(`cell ${address} ${problem}`);
  }
}
