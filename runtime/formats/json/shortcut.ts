import type { Cells, Fields } from '../documents/fields.ts';
import { type JsonCursor, unescape, withoutSpaces } from './cursor.ts';
import { type Piece, recordPatterns } from './record-patterns.ts';

/** So that a pattern's backtracking stays within V8's stack. */
const MAX_TEXT = 2 ** 20;

/**
 * Reads a record that has nothing new in it by regular expressions, built from the fields seen so
 * far. That is several times faster than the cursor, which reads whatever doesn't match.
 */
export class Shortcut {
  readonly #fields: Fields;
  #pieces: Piece[] | null = null;
  #revision = -1;
  #misses = 0;
  #patience = 20;

  constructor(fields: Fields) {
    this.#fields = fields;
  }

  /** The cells of the record at the cursor, which moves past it; or null. */
  read(cursor: JsonCursor): Cells | null {
    if (!this.#pieces || cursor.text.length > MAX_TEXT) return this.#miss();
    const cells = this.#fields.emptyRow();
    let { position } = cursor;
    for (const { pattern, groups } of this.#pieces) {
      pattern.lastIndex = position;
      const match = pattern.exec(cursor.text);
      if (!match) return this.#miss();
      position = pattern.lastIndex;

      const escaped = match[0].includes('\\');
      for (let group = 0; group < groups.length; group++) {
        const text = match[group + 1];
        if (text === undefined) continue;
        const { slot, isList } = groups[group]!;
        if (isList) cells[slot] = withoutSpaces(text);
        else cells[slot] = escaped && text.includes('\\') ? unescape(text) : text;
      }
    }
    cursor.position = position;
    return cells;
  }

  /** Compiling is slow, so each new set of patterns waits for more misses than the one before. */
  #miss(): null {
    const { revision, root } = this.#fields;
    if (++this.#misses <= this.#patience || this.#revision === revision) return null;
    this.#revision = revision;
    this.#patience = this.#misses * 4;
    this.#pieces = recordPatterns(root);
    return null;
  }
}
