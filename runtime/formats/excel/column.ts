import type { RawColumn, ReadOptions } from '../../reading/format.ts';
import { type Cell, cellKinds } from './sheet.ts';

const { text, number, date, timestamp, verbatim } = cellKinds;

/** As a text cell this is a code, though it would pass for a number. */
const CODE = /^\d+e\d+$/i;

/** Spells one column's cells, and learns what it holds. */
export class SheetColumn {
  readonly #options: ReadOptions;
  #kinds = 0;

  constructor(options: ReadOptions) {
    this.#options = options;
  }

  spell(cell: Cell): string | null {
    const { nullValues, decimalSeparator } = this.#options;
    if (nullValues?.includes(cell.text)) return null;
    this.#kinds |= cell.kind === text && CODE.test(cell.text) ? verbatim : cell.kind;
    return cell.kind === number && decimalSeparator === ','
      ? cell.text.replace('.', ',')
      : cell.text;
  }

  get holds(): RawColumn['holds'] {
    const { decimalSeparator, detectTypes } = this.#options;
    const kinds = this.#kinds;
    if (!kinds) return 'nothing';
    // The text beside a number cell must not decide that its 1.234 is a thousand.
    if (kinds & number && decimalSeparator !== ',') return kinds & verbatim ? 'mixed' : 'number';
    if (kinds & verbatim) return 'STRING';
    if (kinds & ~(date | timestamp) || detectTypes === false) return 'text';
    return kinds & timestamp ? 'TIMESTAMP' : 'DATE';
  }
}
