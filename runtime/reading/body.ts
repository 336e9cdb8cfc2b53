import type { FormatInput } from './format.ts';
import { extent, type GridRow, isFilled } from './grid.ts';
import { LAYOUT_ROWS, logSkipped } from './layout.ts';
import { FOOTER_LINES } from './totals/footer.ts';
import { hintsAtFooter, isSentence, mentionsTotal } from './totals/labels.ts';

/** Where files were joined, a byte-order mark stands before the header's first quote. */
const bare = (cell: string | null | undefined): string =>
  (cell?.startsWith('\ufeff') ? cell.replace(/^."(.*)"$/, '$1') : cell)?.trim() ?? '';

/** A second table is looked for after so many gaps. */
const MAX_GAPS = 32;

const PAGE = /\b(page|seite|p\.) *\d+/i;
const unnumbered = (cell: string | null | undefined): string => bare(cell).replace(PAGE, '$1');

function repeatOf(top: GridRow): (row: GridRow) => boolean {
  const isPageTitle = top.cells.length === 1 && PAGE.test(bare(top.cells[0]));
  const text = isPageTitle ? unnumbered : bare;
  const [names, width] = [top.cells.map(text), extent(top)];
  return (row) => names.every((name, i) => name === text(row.cells[i])) && extent(row) === width;
}

/**
 * Passes on the rows below the header, but for blank ones, the footer and repeats of `tops`.
 * `keep` gives false for one that is no row either.
 */
export class Body<Row extends GridRow> {
  readonly #input: FormatInput;
  readonly #repeatTests: ((row: GridRow) => boolean)[];
  readonly #keep: (row: Row) => boolean | void;
  readonly #held: Row[] = [];
  #blanks = 0;
  #repeats = 0;
  /** The last rows kept, as a ring. */
  readonly #last: Row[] = [];
  #kept = 0;

  constructor(input: FormatInput, tops: readonly GridRow[], keep: (row: Row) => boolean | void) {
    this.#input = input;
    this.#repeatTests = tops.map(repeatOf);
    this.#keep = keep;
  }

  add(row: Row): void {
    if (!row.cells.some(isFilled)) {
      this.#blanks++;
      const { gaps } = this.#input;
      if (gaps.delete(row.line - 1) || gaps.size < MAX_GAPS) gaps.add(row.line);
      return;
    }
    const footer = this.#input.options.skipFooterRows;
    if (!footer) this.#pass(row);
    else if (this.#held.push(row) > footer) this.#pass(this.#held.shift()!);
  }

  /** Logs what was left out. */
  end(moreBlanks = 0): void {
    this.#input.mayHaveFooter =
      this.#blanks > 0 ||
      this.#last.some(
        ({ cells: [first] }) => !isFilled(first) || hintsAtFooter(first) || isSentence(first),
      );
    for (const row of [...this.#last, ...this.#held]) this.#lookForTotal(row);
    logSkipped(this.#input, this.#blanks + moreBlanks, 'blank row');
    logSkipped(this.#input, this.#repeats, 'repeated header row');
    logSkipped(this.#input, this.#held.length, 'footer row');
  }

  #pass(row: Row): void {
    if (this.#repeatTests.some((isRepeat) => isRepeat(row))) this.#repeats++;
    else if (this.#keep(row) !== false) {
      if (this.#kept < LAYOUT_ROWS) this.#lookForTotal(row);
      this.#last[this.#kept++ % FOOTER_LINES] = row;
    }
  }

  #lookForTotal({ cells }: Row): void {
    this.#input.mayHaveTotals ||= mentionsTotal(cells.join());
  }
}
