import { parse } from 'csv-parse/sync';
import type { FormatInput } from '../../reading/format.ts';
import { isComment } from '../../reading/layout.ts';
import { assertLineLength, MAX_LINE_LENGTH } from '../../reading/limits.ts';
import { grammarOf, type Dialect, type Grammar } from './grammar.ts';

export interface CsvRecord {
  /** The physical line on which it starts. */
  line: number;
  cells: string[];
  text: string;
  /** Why its quotes can't be read. It is then its first line, cut at every separator. */
  fault?: string;
  /** Where it and the next record start in the whole text. */
  start: number;
  next: number;
  nextLine: number;
}

interface Framed {
  end: number;
  /** The record as csv-parse is to see it. */
  sound?: string;
  /** Those of a record with no quotes, in which csv-parse would heed no escape. */
  cells?: string[];
  fault?: string;
}

/** DOS programs end a file with this. */
export const END_OF_FILE = '\x1a';

const LINE_END = /[\r\n]/g;
const OPEN_QUOTE = 'a quote is opened and not closed where the value ends. Check quote and escape';

/**
 * Cuts text into records, and has csv-parse take the quoted ones apart. Left to itself, csv-parse
 * either refuses inch marks or lets an open quote swallow the rows after it.
 */
export class RecordReader {
  readonly #input: FormatInput;
  readonly #dialect: Dialect;
  readonly #grammar: Grammar;
  #text = '';
  #offset = 0;
  #line = 1;
  #waitFor = 0;
  comments = 0;

  constructor(input: FormatInput, dialect: Dialect) {
    this.#input = input;
    this.#dialect = dialect;
    this.#grammar = grammarOf(dialect);
  }

  /** Takes more text, and gives the records that are now whole, up to `most`. */
  read(chunk: string, last: boolean, most = Infinity): CsvRecord[] {
    this.#text += chunk;
    if (last && this.#text.endsWith(END_OF_FILE)) this.#text = this.#text.slice(0, -1);
    const text = this.#text;
    if (!last && text.length < this.#waitFor) return [];
    const { quote, escape, delimiters, spaced } = this.#dialect;
    const mark = quote || escape;
    const separator = delimiters.length > 1 || spaced ? this.#grammar.separator : delimiters[0]!;
    const { skipRows = 0 } = this.#input.options;
    const records: CsvRecord[] = [];
    const quoted: [CsvRecord, string][] = [];

    let at = 0;
    while (at < text.length && records.length < most) {
      LINE_END.lastIndex = at;
      const lineEnd = LINE_END.test(text) ? LINE_END.lastIndex - 1 : text.length;
      const first = text.slice(at, lineEnd);
      assertLineLength(this.#input.content.label, this.#line, first.length);
      const passed = this.#line <= skipRows || isComment(first, this.#input);
      const plain = passed || !mark || !first.includes(mark);
      const framed: Framed = plain ? { end: lineEnd } : this.#frame(at, lineEnd, last);
      const { end, sound, fault } = framed;
      // The next chunk may go on with this record, or bring the LF of a CRLF.
      if (!last && end >= text.length - (text[end] === '\n' ? 0 : 1)) break;

      const whole = end === lineEnd ? first : text.slice(at, end);
      const [line, start] = [this.#line, this.#offset + at];
      const lineBreak = text[end] === '\r' && text[end + 1] !== '\n' ? /\r\n?|\n/ : '\n';
      this.#line += end === lineEnd ? 1 : whole.split(lineBreak).length;
      at = end + (text.startsWith('\r\n', end) ? 2 : 1);
      if (first === END_OF_FILE && at >= text.length) continue;
      if (passed) {
        this.comments += Number(line > skipRows);
        continue;
      }
      const cells = framed.cells ?? (sound === undefined ? first.split(separator) : []);
      const record = {
        line,
        cells,
        text: whole,
        fault,
        start,
        next: this.#offset + at,
        nextLine: this.#line,
      };
      records.push(record);
      if (sound !== undefined) quoted.push([record, sound]);
    }

    this.#offset += at;
    this.#text = text.slice(at);
    // Trying a long record anew with every chunk would take quadratic time.
    this.#waitFor = Math.min(this.#text.length * 2, MAX_LINE_LENGTH + 1);
    this.#split(quoted);
    return records;
  }

  #frame(start: number, lineEnd: number, last: boolean): Framed {
    const text = this.#text;
    const { sound, field, open } = this.#grammar;
    const { delimiters, quote, escape } = this.#dialect;
    if (!quote) return this.#frameUnquoted(start);
    sound.lastIndex = start;
    const whole = sound.test(text) ? text.slice(start, sound.lastIndex) : null;
    if (whole !== null && (escape === quote || !whole.includes(escape))) {
      return { end: sound.lastIndex, sound: whole };
    }

    const fields: string[] = [];
    for (let at = start; ;) {
      field.lastIndex = open.lastIndex = at;
      const [match, quoted, bare = '', separator] = field.exec(text) ?? [];
      if (match === undefined) {
        const mayClose = !last && text.length - start <= MAX_LINE_LENGTH && open.test(text);
        return mayClose ? { end: text.length } : { end: lineEnd, fault: OPEN_QUOTE };
      }
      const escaped = escape === quote ? bare : bare.replaceAll(escape, escape + escape);
      fields.push(
        quoted
          ? this.#withLoneEscapes(quoted)
          : quote + escaped.replaceAll(quote, escape + quote) + quote,
      );
      at += match.length;
      if (!separator) return { end: at, sound: fields.join(delimiters[0]) };
    }
  }

  #frameUnquoted(start: number): Framed {
    const { unquotedField: field, escaped } = this.#grammar;
    const unescaped = (pair: string): string =>
      this.#escapes(pair) ? pair.slice(this.#dialect.escape.length) : pair;
    const cells: string[] = [];
    for (field.lastIndex = start; ;) {
      const [, cell, separator] = field.exec(this.#text)!;
      assertLineLength(this.#input.content.label, this.#line, field.lastIndex - start);
      cells.push(cell!.replace(escaped, unescaped));
      if (!separator) return { end: field.lastIndex, cells };
    }
  }

  /** In `C:\dir` the backslash escapes nothing. */
  #escapes(pair: string): boolean {
    const { delimiters, quote, escape } = this.#dialect;
    return `${quote}${escape}${delimiters.join('')}\r\n`.includes(pair.slice(escape.length));
  }

  /** csv-parse would drop an escape that escapes nothing. */
  #withLoneEscapes(quoted: string): string {
    const { quote, escape } = this.#dialect;
    if (escape === quote) return quoted;
    return quoted.replace(this.#grammar.escaped, (pair) =>
      this.#escapes(pair) ? pair : escape + pair,
    );
  }

  #split(quoted: readonly [CsvRecord, string][]): void {
    if (!quoted.length) return;
    const { delimiters, quote, escape } = this.#dialect;
    const rows: string[][] = parse(quoted.map(([, sound]) => `${sound}\n`).join(''), {
      delimiter: delimiters.toSorted((a, b) => b.length - a.length),
      record_delimiter: '\n',
      quote,
      escape,
      relax_column_count: true,
    });
    for (const [index, [record]] of quoted.entries()) record.cells = rows[index]!;
  }
}
