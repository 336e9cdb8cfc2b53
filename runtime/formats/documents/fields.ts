import type { RawColumn } from '../../reading/format.ts';
import { MAX_COLUMNS } from '../../reading/limits.ts';
import { DocumentFault, DocumentLimit } from './fault.ts';
import { type DocumentNode, type Kind, type Label, namerOf, toJsonList } from './node.ts';

const MAX_FOLLOWED = 32;

export type Cells = (string | null)[];

/** One position inside the records, over all of them. */
export class Field {
  readonly label: Label;
  readonly children = new Map<string, Field>();
  /** Its index among a row's cells, once it has been seen with no children. */
  slot: number | null = null;
  /** What it has held. `mixed` where that differs between records. */
  kind: Kind | 'mixed' | null = null;
  /** An XML element that some record has more than once. */
  repeats = false;
  lastVisit = 0;
  /** Some of the siblings that have come just before it. */
  readonly follows = new Set<Field>();

  constructor(label: Label) {
    this.label = label;
  }
}

const holdings = {
  text: 'text',
  string: 'string',
  number: 'number',
  boolean: 'text',
  list: 'STRING',
  mixed: 'mixed',
} satisfies Record<Kind | 'mixed', RawColumn['holds']>;

/** Flattens records into cells, and learns the columns as it goes. */
export class Fields {
  readonly root: Field;
  /** The number of cells in a row so far. The first is kept for the id of the record's parent. */
  width = 1;
  /** Grows with everything that is learnt. */
  revision = 0;
  /** Set when a field turns out to be a list, so that the rows before it are spelled wrongly. */
  outdated = false;
  readonly #namesRepeat: boolean;
  #blank: Cells = [];
  #count = 0;
  #visits = 0;

  constructor(label: Label, namesRepeat: boolean) {
    this.root = new Field(label);
    this.#namesRepeat = namesRepeat;
  }

  emptyRow(): Cells {
    if (this.#blank.length < this.width)
      this.#blank = Array.from({ length: this.width }, () => null);
    return this.#blank.slice();
  }

  flatten(record: DocumentNode): Cells {
    const cells = this.emptyRow();
    this.#fill(cells, this.root, record);
    return cells;
  }

  /** In the order in which the fields were first seen, with nested ones together. */
  columns(): RawColumn[] {
    const columns: RawColumn[] = [];
    const visit = (field: Field, name: string, prefix: string): void => {
      const { slot, kind, repeats } = field;
      const children = repeats ? [] : [...field.children.values()];
      // An object that is null in some records needs no column of its own.
      if (slot !== null && (kind || !children.length)) {
        const held = repeats ? 'list' : kind;
        columns.push({ name, holds: held ? holdings[held] : 'nothing', cell: slot });
      }
      const nameOf = namerOf(children.map(({ label }) => label));
      for (const child of children) {
        const path = prefix + nameOf(child.label);
        visit(child, path, `${path}.`);
      }
    };
    visit(this.root, this.root.label.name || 'value', '');
    return columns;
  }

  #fill(cells: Cells, field: Field, node: DocumentNode): void {
    if (node.text !== null || !node.children.length) this.#put(cells, field, node.kind, node.text);
    const visit = ++this.#visits;
    let lists: Map<Field, DocumentNode[]> | undefined;
    let previous: Field | undefined;
    for (const inner of node.children) {
      const child = field.children.get(inner.label.key) ?? this.#add(field, inner.label);
      if (child.lastVisit === visit && !child.repeats) this.#markRepeated(child);
      child.lastVisit = visit;
      if (previous && !this.#namesRepeat) this.#noteOrder(previous, child);
      previous = child;
      if (!child.repeats) this.#fill(cells, child, inner);
      else if (lists?.has(child)) lists.get(child)!.push(inner);
      else (lists ??= new Map()).set(child, [inner]);
    }
    lists?.forEach((nodes, child) => this.#put(cells, child, 'list', toJsonList(nodes)));
  }

  #put(cells: Cells, field: Field, kind: Kind, text: string | null): void {
    if (field.slot === null) {
      field.slot = this.width++;
      this.revision++;
    }
    cells[field.slot] = text;
    if (text === null || field.kind === kind || field.kind === 'mixed') return;
    field.kind = field.kind ? 'mixed' : kind;
    this.revision++;
  }

  #add(parent: Field, label: Label): Field {
    if (++this.#count > MAX_COLUMNS) {
      throw new DocumentLimit(
        `the rows have more than ${MAX_COLUMNS} fields, which is the limit. Check the option documentPath`,
      );
    }
    const field = new Field(label);
    parent.children.set(label.key, field);
    this.revision++;
    return field;
  }

  #noteOrder(previous: Field, { follows }: Field): void {
    if (follows.size >= MAX_FOLLOWED || follows.has(previous)) return;
    follows.add(previous);
    this.revision++;
  }

  #markRepeated(field: Field): void {
    if (!this.#namesRepeat) throw repeatedKey(field.label.name);
    field.repeats = true;
    this.outdated = true;
  }
}

export function repeatedKey(name: string): DocumentFault {
  return new DocumentFault(
    `the key "${name}" comes twice in one object, so one value would be lost`,
  );
}
