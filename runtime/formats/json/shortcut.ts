import type { Cells, Field, Fields } from '../documents/fields.ts';
import type { Kind } from '../documents/node.ts';
import { type JsonCursor, NUMBER, unescape, withoutSpaces } from './cursor.ts';

/** Past these, a pattern costs more than it saves. */
const MAX_FIELDS = 400;
const MAX_TEXT = 2 * 2 ** 20;

const GAP = String.raw`[ \t\r\n]*`;
const PLAIN = String.raw`[^"\\\x00-\x1f]*`;
/** Leaves half characters, and every other fault, for the cursor to explain. */
const ESCAPE = String.raw`\\(?:["\\/bfnrt]|u(?![dD][89a-fA-F])[\da-fA-F]{4})`;
const STRING = `${PLAIN}(?:${ESCAPE}${PLAIN})*`;
const SCALAR = `"${STRING}"|${NUMBER}|true|false|null`;
const AFTER_MEMBER = String.raw`${GAP}(?:,${GAP}(?=")|(?=\}))`;
const FLAT_OBJECT = String.raw`\{${GAP}(?:"${STRING}"${GAP}:${GAP}(?:${SCALAR})${AFTER_MEMBER})*\}`;
const LIST = String.raw`\[${GAP}(?:(?:${SCALAR}|${FLAT_OBJECT})${GAP}(?:,${GAP}(?![\]\s])|(?=\])))*\]`;

const captures: Partial<Record<Kind | 'mixed', string>> = {
  string: `"(${STRING})"`,
  number: `(${NUMBER})`,
  boolean: '(true|false)',
  list: `(${LIST})`,
};

/**
 * Reads a record that has nothing new in it with one regular expression, built from the fields
 * seen so far. That is several times faster than the cursor, which reads whatever doesn't match.
 */
export class Shortcut {
  readonly #fields: Fields;
  #pattern: RegExp | null = null;
  /** Where each of the pattern's groups goes. */
  #groups: { slot: number; isList: boolean }[] = [];
  #revision = -1;
  #misses = 0;
  #patience = 0;

  constructor(fields: Fields) {
    this.#fields = fields;
  }

  /** The cells of the record at the cursor, which moves past it; or null. */
  read(cursor: JsonCursor): Cells | null {
    const pattern = this.#pattern;
    if (!pattern || cursor.text.length > MAX_TEXT) return this.#miss();
    pattern.lastIndex = cursor.position;
    const match = pattern.exec(cursor.text);
    if (!match) return this.#miss();
    cursor.position = pattern.lastIndex;

    const cells = this.#fields.emptyRow();
    const escaped = match[0].includes('\\');
    for (let group = 0; group < this.#groups.length; group++) {
      const text = match[group + 1];
      if (text === undefined) continue;
      const { slot, isList } = this.#groups[group]!;
      if (isList) cells[slot] = withoutSpaces(text);
      else cells[slot] = escaped && text.includes('\\') ? unescape(text) : text;
    }
    return cells;
  }

  /** Compiling is slow, so each new pattern waits for more misses than the one before. */
  #miss(): null {
    if (++this.#misses <= 20 + this.#patience || this.#revision === this.#fields.revision)
      return null;
    this.#revision = this.#fields.revision;
    this.#patience = this.#misses * 2;
    this.#groups = [];
    const source = this.#fields.width <= MAX_FIELDS && this.#object(this.#fields.root);
    this.#pattern = source ? new RegExp(source, 'y') : null;
    return null;
  }

  #object(field: Field): string {
    const members = [...field.children.values()].map((child) => {
      const key = RegExp.escape(JSON.stringify(child.label.key));
      return `(?:${key}${GAP}:${GAP}(?:${this.#values(child).join('|')})${AFTER_MEMBER})?`;
    });
    return String.raw`\{${GAP}${members.join('')}\}`;
  }

  #values(field: Field): string[] {
    const values = ['null'];
    const capture = field.kind && captures[field.kind];
    if (capture) {
      this.#groups.push({ slot: field.slot!, isList: field.kind === 'list' });
      values.unshift(capture);
    }
    if (field.children.size) values.push(this.#object(field));
    return values;
  }
}
