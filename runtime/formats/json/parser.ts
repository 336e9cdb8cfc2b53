import { assertDepth } from '../documents/fault.ts';
import { JSON_ROOT } from '../documents/outline.ts';
import type { Walker } from '../documents/walker.ts';
import { type JsonCursor, leaf, OUT_OF_TEXT } from './cursor.ts';
import { Shortcut } from './shortcut.ts';

/** An open object or list outside the rows. A list's items go by the list's name. */
interface Container {
  name: string;
  isList: boolean;
  started: boolean;
}

/**
 * Takes a walker through JSON that arrives in pieces. Each step reads all that it needs before it
 * tells the walker, so a step that runs out of text can be taken again.
 */
export class JsonParser {
  readonly #cursor: JsonCursor;
  readonly #walker: Walker;
  readonly #lineAt: (position: number) => number;
  readonly #open: Container[] = [];
  /** A value that the walker has been told of, and that is yet to be read. */
  #pending: { name: string; isRow: boolean; listed: boolean } | null = null;
  #shortcut: Shortcut | undefined;

  constructor(cursor: JsonCursor, walker: Walker, lineAt: (position: number) => number) {
    this.#cursor = cursor;
    this.#walker = walker;
    this.#lineAt = lineAt;
  }

  /** Reads as far as the cursor's text allows, and leaves the cursor where it must go on. */
  advance(): void {
    let start = this.#cursor.position;
    try {
      while (this.#step()) start = this.#cursor.position;
    } catch (error) {
      if (error !== OUT_OF_TEXT) throw error;
      this.#cursor.position = start;
    }
  }

  #step(): boolean {
    const cursor = this.#cursor;
    const container = this.#open.at(-1);
    if (this.#pending) {
      const { name, isRow, listed } = this.#pending;
      if (isRow) this.#row(name, listed);
      else this.#walker.leave(cursor.value(name, 0));
      this.#pending = null;
    } else if (!container) {
      if (!cursor.peek()) return false;
      this.#begin(JSON_ROOT, false);
    } else if (container.isList) {
      if (container.started && !cursor.continues(']')) this.#open.pop();
      else this.#begin(container.name, true);
      container.started = true;
    } else if (container.started ? cursor.continues('}') : !cursor.take('}')) {
      this.#begin(cursor.key(), false);
      container.started = true;
    } else {
      this.#open.pop();
      this.#walker.leave(leaf(container.name, 'string', null));
    }
    return true;
  }

  #begin(name: string, listed: boolean): void {
    const cursor = this.#cursor;
    assertDepth(this.#open.length);
    // A list inside a list is one value.
    if (!listed && cursor.take('[')) {
      if (cursor.take(']')) this.#walker.emptyList(name);
      else this.#open.push({ name, isList: true, started: false });
      return;
    }
    const isObject = cursor.peek() === '{';
    const isRow = this.#walker.enter(name, listed);
    if (isObject && !isRow) {
      cursor.position++;
      this.#open.push({ name, isList: false, started: false });
    } else {
      this.#pending = { name, isRow, listed };
    }
  }

  #row(name: string, listed: boolean): void {
    const [cursor, walker] = [this.#cursor, this.#walker];
    const isNull = cursor.peek() === 'n';
    const line = this.#lineAt(cursor.position);
    const cells = (this.#shortcut ??= new Shortcut(walker.rows!.fields)).read(cursor);
    if (cells) return walker.addCells(line, cells);
    const record = cursor.value(name, this.#open.length);
    if (listed || !isNull) walker.addRow(line, record);
  }
}
