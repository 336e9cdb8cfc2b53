/** A line's characters by position. Positions count code points, as editors and exporters do. */
function charactersOf(text: string): string | string[] {
  return /[\ud800-\udbff]/.test(text) ? Array.from(text) : text;
}

/** The positions from `start` up to `end`. */
export interface Span {
  start: number;
  end: number;
}

/** The positions at which any of some lines has something other than a space. */
export class Ink {
  #marks = new Uint8Array(256);

  static of(lines: readonly string[]): Ink {
    const ink = new Ink();
    for (const line of lines) ink.add(line);
    return ink;
  }

  add(text: string): void {
    if (text.length > this.#marks.length) {
      const wider = new Uint8Array(text.length * 2);
      wider.set(this.#marks);
      this.#marks = wider;
    }
    const marks = this.#marks;
    for (let index = 0, position = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code >= 0xdc00 && code <= 0xdfff) continue;
      if (code !== 0x20 && code !== 0xa0) marks[position] = 1;
      position++;
    }
  }

  touches({ start, end }: Span): boolean {
    return this.#marks.subarray(start, end).includes(1);
  }

  /** The stretches between the positions that are blank in every line, `other`'s too. */
  spans(other?: Ink): Span[] {
    const [mine, theirs] = [this.#marks, other ? other.#marks : this.#marks];
    const spans: Span[] = [];
    for (let position = 0; position < Math.max(mine.length, theirs.length); position++) {
      if (!mine[position] && !theirs[position]) continue;
      const last = spans.at(-1);
      if (last?.end === position) last.end++;
      else spans.push({ start: position, end: position + 1 });
    }
    return spans;
  }
}

/** Widths for columns that start at the spans, the first of them at the start of the line. */
export function widthsOf(spans: readonly Span[]): number[] {
  return spans.map(
    ({ start, end }, index) => (spans[index + 1]?.start ?? end) - (index ? start : 0),
  );
}

/** A line's values without their padding, and whatever stands past the last width. */
export function cut(text: string, widths: readonly number[]): { cells: string[]; rest: string } {
  const characters = charactersOf(text);
  const slice = (start: number, end?: number): string => {
    const piece = characters.slice(start, end);
    return (typeof piece === 'string' ? piece : piece.join('')).trim();
  };
  let position = 0;
  const cells = widths.map((width) => slice(position, (position += width)));
  return { cells, rest: slice(position) };
}
