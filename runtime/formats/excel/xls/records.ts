// An .xls workbook is a stream of records: two bytes of kind, two of length, and then the data.

const CONTINUE = 0x3c;
const HEAD = 4;

/** What is wrong with a stream, thrown where its file isn't known. */
export class RecordFault extends Error {}

/** Reads one record at a time, field by field. */
export class Records {
  readonly #bytes: Buffer;
  readonly #view: DataView;
  #at = 0;
  #end = 0;
  kind = 0;
  /** Where the record starts, for a later `seek`. */
  start = 0;

  constructor(bytes: Buffer) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** How many of the record's bytes are yet to be read. */
  get left(): number {
    return this.#end - this.#at;
  }

  /** Each of these two gives the record's kind. */
  next(): number {
    return this.seek(this.#end);
  }

  seek(start: number): number {
    const { length } = this.#bytes;
    this.start = start;
    this.#at = start + HEAD;
    if (
      this.#at > length ||
      (this.#end = this.#at + this.#view.getUint16(start + 2, true)) > length
    ) {
      throw new RecordFault('it ends in the middle of its records');
    }
    return (this.kind = this.#view.getUint16(start, true));
  }

  /** Whether there is more to read, here or in a record that continues this one. */
  hasMore(): boolean {
    return this.left > 0 || this.next() === CONTINUE;
  }

  byte(): number {
    return this.#view.getUint8(this.#take(1));
  }

  word(): number {
    return this.#view.getUint16(this.#take(2), true);
  }

  long(): number {
    return this.#view.getInt32(this.#take(4), true);
  }

  double(): number {
    return this.#view.getFloat64(this.#take(8), true);
  }

  bytes(count: number): Buffer {
    const at = this.#take(count);
    return this.#bytes.subarray(at, at + count);
  }

  skip(count: number): void {
    for (let rest = count; rest > 0;) {
      if (!this.left) this.#goOn();
      const part = Math.min(rest, this.left);
      this.#at += part;
      rest -= part;
    }
  }

  /** A text of so many characters, from its flags on, as Excel 97 and later write it. */
  unicode(length: number): string {
    // Some writers leave out the flags of an empty text at a record's end.
    if (!length && !this.left) return '';
    let flags = this.byte();
    const formats = flags & 0x08 ? this.word() * 4 : 0;
    const phonetics = flags & 0x04 ? this.long() : 0;
    let text = '';
    while (text.length < length) {
      // Each further record says anew how wide the characters are.
      if (!this.left) flags = this.byte();
      const width = flags & 0x01 ? 2 : 1;
      const size = Math.min((length - text.length) * width, this.left - (this.left % width));
      if (!size && this.left) throw new RecordFault('a character is cut in two');
      const at = this.#at;
      text += this.#bytes.toString(width === 2 ? 'utf16le' : 'latin1', at, (this.#at += size));
    }
    this.skip(formats + phonetics);
    return text;
  }

  #take(count: number): number {
    if (!this.left && count) this.#goOn();
    if (this.left < count) throw new RecordFault('a record is too short');
    return (this.#at += count) - count;
  }

  /** What doesn't fit one record goes on in the next. */
  #goOn(): void {
    if (this.next() !== CONTINUE) throw new RecordFault('a record is too short');
  }
}
