import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';

// With no quoting, DuckDB's parallel reader has no way to mistake where a row starts.
export const SEPARATOR = '\x1f';
export const ESCAPE = '\x1b';
/** What follows ESCAPE for each text that can't be written as it is. */
export const codes = {
  '': '0',
  '\n': 'n',
  '\r': 'r',
  [SEPARATOR]: 's',
  '\ufeff': 'b',
  [ESCAPE]: 'e',
};

const SPECIAL = new RegExp(`[${Object.keys(codes).join('')}]`, 'g');
const SEPARATOR_BYTE = SEPARATOR.charCodeAt(0);
const NEW_LINE_BYTE = 0x0a;
const FIRST_SIZE = 2 ** 12;
const FULL_SIZE = 2 ** 19;
/** Below this length, a loop is quicker than a call into Node. */
const SHORT = 48;
/** In UTF-8, escaped or not. */
const MAX_BYTES_PER_CHARACTER = 3;

/** Writes rows to a file as bytes. Joining them as strings first takes three times as long. */
export class RowBytes {
  /** The cells in which something has been escaped, by their index in a row. */
  readonly escaped = new Set<number>();
  /** The bytes in the file so far. */
  size = 0;
  readonly #path: string;
  #bytes = Buffer.alloc(0);
  #length = 0;

  constructor(path: string) {
    this.#path = path;
  }

  /** Gives the number of characters in the row's cells. */
  add(line: number, cells: readonly (string | null)[]): number {
    let characters = 0;
    for (let index = 0; index < cells.length; index++) characters += cells[index]?.length ?? 0;
    const bytes = this.#reserve((characters + cells.length) * MAX_BYTES_PER_CHARACTER + 32);

    let at = writeDigits(bytes, this.#length, line);
    for (let index = 0; index < cells.length; index++) {
      bytes[at++] = SEPARATOR_BYTE;
      const cell = cells[index];
      if (typeof cell !== 'string') continue;
      const end = cell.length < SHORT ? writePlain(bytes, at, cell) : at;
      at = end > at ? end : at + bytes.write(this.#escape(cell, index), at);
    }
    bytes[at++] = NEW_LINE_BYTE;
    this.#length = at;
    return characters;
  }

  /** Writes out what is left, and lets go of the buffer. */
  end(): void {
    this.#flush();
    this.#bytes = Buffer.alloc(0);
  }

  #flush(): void {
    appendFileSync(this.#path, this.#bytes.subarray(0, this.#length));
    this.size += this.#length;
    this.#length = 0;
  }

  #reserve(size: number): Buffer {
    if (this.#length + size <= this.#bytes.length) return this.#bytes;
    const isFirst = !this.#bytes.length;
    if (!isFirst) this.#flush();
    const wanted = Math.max(size, isFirst ? FIRST_SIZE : FULL_SIZE);
    if (wanted > this.#bytes.length) this.#bytes = Buffer.allocUnsafe(wanted);
    return this.#bytes;
  }

  #escape(cell: string, index: number): string {
    if (cell && cell.search(SPECIAL) < 0) return cell;
    this.escaped.add(index);
    if (!cell) return ESCAPE + codes[''];
    return cell.replace(SPECIAL, (found) => ESCAPE + codes[found as keyof typeof codes]);
  }
}

/** Joins finished files into a new one, in which each row starts with its file's index. */
export function mergeRows(paths: readonly string[]): string {
  const merged = `${paths[0]}.merged`;
  writeFileSync(merged, '');
  for (const [index, path] of paths.entries()) {
    // As Latin-1, the bytes pass through unchanged and at no cost.
    const rows = readFileSync(path, 'latin1').replace(/[^\n]+/g, `${index}${SEPARATOR}$&`);
    appendFileSync(merged, rows, 'latin1');
  }
  return merged;
}

function writeDigits(bytes: Buffer, start: number, whole: number): number {
  let end = start + 1;
  for (let power = 10; power <= whole; power *= 10) end++;
  for (let at = end - 1, rest = whole; at >= start; at--, rest = Math.floor(rest / 10)) {
    bytes[at] = 0x30 + (rest % 10);
  }
  return end;
}

/** Writes text as UTF-8 and gives where it ends; or gives `start` if it has anything unusual. */
function writePlain(bytes: Buffer, start: number, text: string): number {
  let at = start;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < 0x20 || code >= 0xd800) return start;
    if (code < 0x80) {
      bytes[at++] = code;
      continue;
    }
    if (code < 0x800) {
      bytes[at++] = 0xc0 | (code >> 6);
    } else {
      bytes[at++] = 0xe0 | (code >> 12);
      bytes[at++] = 0x80 | ((code >> 6) & 0x3f);
    }
    bytes[at++] = 0x80 | (code & 0x3f);
  }
  return at;
}
