// DuckDB passes over blank lines and spare separators without a word, and reads some odd quotes its
// own way. So it is trusted only with regular rows, and every other line is mended for it.
import { appendFileSync } from 'node:fs';
import type { Source } from '../../reading/source.ts';
import { byteChunks } from '../../reading/text.ts';
import { fillerOf } from './filler.ts';
import type { Gauge } from './gauge.ts';
import { OddLines } from './odd-lines.ts';
import type { Plan } from './plan.ts';
import { copyOf, type Span } from './span.ts';
import { hasStrayQuote } from './stray-quote.ts';

/** A longer string would take fresh pages from the system each time. */
const PIECE = 2 ** 15;
/** DuckDB takes no longer row. */
const MAX_ROW_BYTES = 2 ** 21;
/** With more odd lines than these, and one for so many rows, the record route is the quicker. */
const FREE_ODD_LINES = 1000;
const ROWS_PER_ODD_LINE = 16;

const LINE = /([^\r\n]*)(?:\r\n|\n|\r(?!$))/y;

export interface BulkFile {
  source: Source;
  plan: Plan;
  span: Span;
}

/** A file whose span has only regular rows, and a filler for each line that is no row. */
export interface Sifted extends BulkFile {
  rows: number;
  lines: number;
  /** Null if the span is the file's own. */
  odd: OddLines | null;
}

/** Null for a file that only the record route can read. Calls `onOdd` at the first odd line. */
export async function sift(
  file: BulkFile,
  gauge: Gauge,
  onOdd: () => void,
): Promise<Sifted | null> {
  const { source, plan, span } = file;
  const sieve = new Sieve(file, gauge);
  let copy: Span | undefined;
  let end = span.start;
  for await (const [piece, last] of piecesOf(file)) {
    source.run.signal.throwIfAborted();
    const passed = sieve.pass(piece, last);
    if (passed === null) return null;
    if (sieve.odd && !copy) {
      onOdd();
      copy = await copyOf(source.run, plan, { ...span, end });
      end = copy.end;
    }
    if (copy) appendFileSync(copy.path, passed, 'latin1');
    end += passed.length;
  }
  const { rows, lines, odd } = sieve;
  const own = copy ? { ...copy, end: end - plan.lineEnd.length } : span;
  return { source, plan, span: own, rows, lines, odd };
}

/** The rows' bytes as Latin-1, and last of all the line end that a span leaves out. */
async function* piecesOf({ plan, span }: BulkFile): AsyncGenerator<[string, boolean]> {
  for await (const chunk of byteChunks(span.path, span.start, span.end)) {
    for (let at = 0; at < chunk.length; at += PIECE) {
      yield [chunk.toString('latin1', at, at + PIECE), false];
    }
  }
  if (span.end > span.start) yield [plan.lineEnd, true];
}

class Sieve {
  readonly #file: BulkFile;
  readonly #gauge: Gauge;
  /** The start of a row whose end is yet to come. */
  #rest = '';
  #waitFor = 0;
  #oddLines = 0;
  #judge: OddLines | undefined;
  rows = 0;
  lines = 0;
  odd: OddLines | null = null;

  constructor(file: BulkFile, gauge: Gauge) {
    this.#file = file;
    this.#gauge = gauge;
  }

  /** Takes more text, and gives the rows that are now whole, mended. */
  pass(piece: string, last: boolean): string | null {
    const text = (this.#rest += piece);
    if (!last && text.length < this.#waitFor) return '';
    let [passed, at] = ['', 0];
    while (true) {
      const end = this.#regularEnd(text, at);
      if (end === null) return null;
      passed += text.slice(at, end);
      LINE.lastIndex = at = end;
      const line = LINE.exec(text);
      const mended = line && this.#mend(line[1]!);
      if (mended === null) break;
      passed += mended;
      at += line![0].length;
    }
    this.#rest = text.slice(at);
    // Trying a long row anew with every piece would take quadratic time.
    this.#waitFor = this.#rest.length * 2;
    return this.#rest.length > (last ? 0 : MAX_ROW_BYTES) ? null : passed;
  }

  /** Where the regular rows from `start` on come to an end. */
  #regularEnd(text: string, start: number): number | null {
    const { source, plan } = this.#file;
    for (let at = start; ;) {
      const end = this.#gauge.rowEnd(text, at);
      if (!end) return at;
      let lines = 1;
      for (let feed = at - 1; (feed = text.indexOf('\n', feed + 1)) < end - 1;) lines++;
      if (lines > 1 && hasStrayQuote(source, plan, text.slice(at, end - plan.lineEnd.length))) {
        return null;
      }
      this.rows++;
      this.lines += lines;
      at = end;
    }
  }

  /** Null for a line that may open a row of several, which more text will tell. */
  #mend(bytes: string): string | null {
    const { source, plan } = this.#file;
    if (this.#oddLines > FREE_ODD_LINES + this.rows / ROWS_PER_ODD_LINE) return null;
    this.#judge ??= new OddLines(source, plan);
    const row = this.#judge.mend(bytes, plan.firstLine + this.lines);
    // The gauge must see a mended row too.
    if (row === null || (row && !this.#gauge.rowEnd(row + plan.lineEnd, 0))) return null;
    this.odd = this.#judge;
    this.#oddLines += Number(bytes !== '');
    this.rows++;
    this.lines++;
    return (row || fillerOf(plan)) + plan.lineEnd;
  }
}
