// These go through every byte of a large file, so they take four at a time.
const [LF, CR, SPACE, QUOTE, APOSTROPHE] = Buffer.from('\n\r "\'');
const EACH_BYTE = 0x01010101;

/** The chunk must start on a four-byte boundary. */
function wordsOf(chunk: Buffer): Int32Array {
  return new Int32Array(chunk.buffer, chunk.byteOffset, chunk.length >> 2);
}

/** Has the top bit set in each byte in which the two words agree. */
function sameBytes(word: number, pattern: number): number {
  const differing = word ^ pattern;
  return ~(((differing & 0x7f7f7f7f) + 0x7f7f7f7f) | 0 | differing) & (0x80808080 | 0);
}

export function countByte(chunk: Buffer, byte: number): number {
  const words = wordsOf(chunk);
  const pattern = Math.imul(byte, EACH_BYTE);
  let count = 0;
  for (let index = 0; index < words.length; index++) {
    count += Math.imul(sameBytes(words[index]!, pattern) >>> 7, EACH_BYTE) >>> 24;
  }
  for (let at = words.length * 4; at < chunk.length; at++) count += Number(chunk[at] === byte);
  return count;
}

/** Counts line ends, and looks at what stands before each. */
export class LineCounter {
  readonly #separator: number;
  /** The last bytes of the chunks so far. */
  #tail = Buffer.alloc(3);
  lines = 0;
  returns = 0;
  openEnded = false;

  constructor(separator: number) {
    this.#separator = separator;
  }

  add(chunk: Buffer): void {
    const words = wordsOf(chunk);
    const pattern = Math.imul(LF!, EACH_BYTE);
    for (let index = 0; index < words.length; index++) {
      if (sameBytes(words[index]!, pattern)) this.#visit(chunk, index * 4, index * 4 + 4);
    }
    this.#visit(chunk, words.length * 4, chunk.length);
    if (chunk.includes(CR!)) this.returns += countByte(chunk, CR!);
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(-3)]).subarray(-3);
  }

  #visit(chunk: Buffer, start: number, end: number): void {
    for (let at = start; at < end; at++) {
      if (chunk[at] !== LF) continue;
      this.lines++;
      const place = this.#byteAt(chunk, at - 1) === CR ? at - 2 : at - 1;
      const last = this.#byteAt(chunk, place);
      const quoted = last === QUOTE || last === APOSTROPHE;
      this.openEnded ||= quoted
        ? this.#byteAt(chunk, place - 1) === last
        : last === this.#separator || last === SPACE;
    }
  }

  #byteAt(chunk: Buffer, at: number): number {
    return at < 0 ? this.#tail[3 + at]! : chunk[at]!;
  }
}
