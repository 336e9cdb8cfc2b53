const [CR, SPACE, QUOTE, APOSTROPHE] = [0x0d, 0x20, 0x22, 0x27];
const EACH_BYTE = 0x01010101;

/** Takes four bytes at a time, so the chunk must start on a four-byte boundary. */
export function countByte(chunk: Buffer, byte: number): number {
  const words = new Int32Array(chunk.buffer, chunk.byteOffset, chunk.length >> 2);
  const pattern = Math.imul(byte, EACH_BYTE);
  let count = 0;
  for (let index = 0; index < words.length; index++) {
    const differing = words[index]! ^ pattern;
    // The top bit of each byte that is zero.
    const same = ~(((differing & 0x7f7f7f7f) + 0x7f7f7f7f) | 0 | differing) & (0x80808080 | 0);
    count += Math.imul(same >>> 7, EACH_BYTE) >>> 24;
  }
  for (let at = words.length * 4; at < chunk.length; at++) count += Number(chunk[at] === byte);
  return count;
}

/** Counts line ends, and looks at what stands before each. */
export class LineCounter {
  readonly #separator: number;
  /** The last bytes of the chunks so far. */
  #tail = '';
  lines = 0;
  returns = 0;
  openEnded = false;

  constructor(separator: number) {
    this.#separator = separator;
  }

  add(chunk: Buffer): void {
    // A string's indexOf is quicker than a Buffer's, and than any loop over the bytes.
    const text = this.#tail + chunk.toString('latin1');
    for (let at = text.indexOf('\n', this.#tail.length); at >= 0; at = text.indexOf('\n', at + 1)) {
      this.lines++;
      const place = text.charCodeAt(at - 1) === CR ? at - 2 : at - 1;
      const last = text.charCodeAt(place);
      this.openEnded ||=
        last === QUOTE || last === APOSTROPHE
          ? text.charCodeAt(place - 1) === last
          : last === this.#separator || last === SPACE;
    }
    if (chunk.includes(CR)) this.returns += countByte(chunk, CR);
    this.#tail = text.slice(-3);
  }
}
