import { numberCell, type Showing } from '../numbers.ts';
import { booleanCell, type Cell, cellKinds, textCell } from '../sheet.ts';
import { type Book, EOF, isBof } from './book.ts';
import { RecordFault, type Records } from './records.ts';

const errorTexts: Record<number, string> = {
  0x00: '#NULL!',
  0x07: '#DIV/0!',
  0x0f: '#VALUE!',
  0x17: '#REF!',
  0x1d: '#NAME?',
  0x24: '#NUM!',
  0x2a: '#N/A',
};

/** The records that hold values. Those of Excel 2 have a 2 in their name, and the lowest numbers. */
const kinds = {
  integer2: 0x02,
  number2: 0x03,
  label2: 0x04,
  flag2: 0x05,
  formula: 0x06,
  formula3: 0x206,
  formula4: 0x406,
  number: 0x203,
  label: 0x204,
  flag: 0x205,
  richLabel: 0xd6,
  sharedLabel: 0xfd,
  packed: 0x27e,
  packedRun: 0xbd,
};
const results = { text2: 0x07, text: 0x207 };

/** Each of these starts with its row and its column. */
export const CELL_RECORDS: ReadonlySet<number> = new Set(Object.values(kinds));

const scratch = new DataView(new ArrayBuffer(8));

/** A whole number or a double's first 30 bits, perhaps times 100. */
function unpacked(packed: number): number {
  scratch.setInt32(0, packed & ~0x03);
  const value = packed & 0x02 ? packed >> 2 : scratch.getFloat64(0);
  return packed & 0x01 ? value / 100 : value;
}

function flagCell(value: number, isError: boolean): Cell {
  if (!isError) return booleanCell(value > 0);
  return { kind: cellKinds.verbatim, text: errorTexts[value] ?? '#ERROR!' };
}

/** Reads the cells of a sheet's records. */
export class CellReader {
  readonly #records: Records;
  readonly #book: Book;
  readonly #isExcel2: boolean;

  constructor(records: Records, book: Book, isExcel2: boolean) {
    this.#records = records;
    this.#book = book;
    this.#isExcel2 = isExcel2;
  }

  /** Puts those of the record at `start` into their row. */
  read(start: number, row: (Cell | undefined)[]): void {
    const records = this.#records;
    const kind = records.seek(start);
    records.word();
    let column = records.word();
    if (kind !== kinds.packedRun) return void (row[column] = this.#cell(kind));
    // The record ends with its last column.
    while (records.left > 2) row[column++] = this.#cell(kinds.packed);
  }

  #cell(kind: number): Cell | undefined {
    const [records, book] = [this.#records, this.#book];
    const showing = this.#showing(kind);
    switch (kind) {
      case kinds.sharedLabel: {
        const index = records.long() >>> 0;
        if (index >= book.texts.length) throw new RecordFault("a cell's text is missing");
        return book.texts[index];
      }
      case kinds.packed:
        return numberCell(unpacked(records.long()), showing, book.from1904);
      case kinds.number:
      case kinds.number2:
        return numberCell(records.double(), showing, book.from1904);
      case kinds.integer2:
        return numberCell(records.word(), showing, book.from1904);
      case kinds.label:
      case kinds.richLabel:
        return textCell(book.text(records, records.word()));
      case kinds.label2:
        return textCell(book.text(records, records.byte()));
      case kinds.flag:
      case kinds.flag2:
        return flagCell(records.byte(), records.byte() > 0);
      default:
        return this.#result(showing);
    }
  }

  #showing(kind: number): Showing {
    const [records, { showings }] = [this.#records, this.#book];
    const isOld = kind < kinds.formula || (kind === kinds.formula && this.#isExcel2);
    if (!isOld) return showings.style(records.word());
    return showings.format(records.bytes(3)[1]! & 0x3f);
  }

  /** A formula's saved value: a number, or where that would be NaN, a code for another kind. */
  #result(showing: Showing): Cell | undefined {
    const [records, book] = [this.#records, this.#book];
    const value = records.bytes(8);
    if (value.readUInt16LE(6) !== 0xffff) {
      return numberCell(value.readDoubleLE(), showing, book.from1904);
    }
    const [type, , code] = value;
    if (type === 1 || type === 2) return flagCell(code!, type === 2);
    if (type !== 0) return undefined;
    for (let kind; (kind = records.next()) !== EOF && !isBof(kind) && !CELL_RECORDS.has(kind);) {
      if (kind === results.text) return textCell(book.text(records, records.word()));
      if (kind === results.text2) return textCell(book.text(records, records.byte()));
    }
    return { kind: cellKinds.uncalculated, text: '=' };
  }
}
