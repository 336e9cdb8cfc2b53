import type { FormatInput, RowCell, RowFile } from '../../reading/format.ts';
import { Ancestors } from './ancestors.ts';
import { assertDepth, repeatedKey } from './fault.ts';
import { Fields } from './fields.ts';
import { type DocumentNode, plainLabel } from './node.ts';
import { JSON_ROOT, type Place } from './outline.ts';
import { fullPath } from './path.ts';
import { StartAgain, type Survey } from './survey.ts';

/** Up to this row it is cheaper to start again at once than to find all that must be learnt. */
const EARLY_ROWS = 1000;
const EARLY_RESTARTS = 4;

interface Frame {
  place: Place;
  id: number;
  /** Its plain fields so far; null unless it is an ancestor of the rows. */
  plain: DocumentNode[] | null;
  hasChildren: boolean;
  rowsBefore: number;
}

/**
 * One pass over a document. The parser tells it of everything outside the rows, step by step, and
 * hands over each row whole, so that memory holds one row however long the document is.
 */
export class Walker {
  readonly ancestors: Ancestors;
  /** Where the rows are, once one has been seen. */
  rows: { place: Place; fields: Fields; file: RowFile } | null = null;
  rowCount = 0;
  /** Ancestors with no row inside, whose fields therefore appear nowhere. */
  childless = 0;
  readonly #input: FormatInput;
  readonly #survey: Survey;
  readonly #frames: Frame[] = [];
  readonly #documentId: number;
  #rowPath: string | undefined;

  constructor(input: FormatInput, survey: Survey) {
    this.#input = input;
    this.#survey = survey;
    this.#rowPath = survey.guess?.path;
    this.ancestors = new Ancestors(input);
    this.#documentId = ++survey.ids;
    survey.passes++;
  }

  get depth(): number {
    return this.#frames.length;
  }

  /**
   * An element or value begins; `listed` if it is in a JSON list. True if it is a row, to be given
   * to `addRow`. Otherwise what is inside it follows, and then `leave`.
   */
  enter(name: string, listed = false): boolean {
    const place = this.#visit(name, listed);
    if (listed && !place.repeats) this.#noteRepeat(place);
    if (place === this.rows?.place) return true;
    if (!this.rows && place.path === this.#rowPath) return this.#beginRows(place);

    assertDepth(this.#frames.length);
    const plain = this.#rowPath?.startsWith(`${place.path}.`) ? [] : null;
    const rowsBefore = this.rowCount;
    this.#frames.push({ place, id: ++this.#survey.ids, plain, hasChildren: false, rowsBefore });
    return false;
  }

  /** Ends what `enter` began. The node has its text and attributes, and nothing else. */
  leave(node: DocumentNode): void {
    const { place, id, plain, hasChildren, rowsBefore } = this.#frames.pop()!;
    const parent = this.#frames.at(-1);
    if (node.children.length) place.attributes = node.children.map(({ label }) => label.name);
    place.hasText ||= node.text !== null;
    if (plain && this.rowCount > rowsBefore) {
      const children = [...node.children, ...plain];
      this.ancestors.add(place, id, parent?.id ?? 0, { ...node, text: null, children });
    } else if (plain) {
      if (place.repeats) this.childless++;
    } else if (!hasChildren && !place.repeats) {
      parent?.plain?.push(node);
    }
  }

  /** A JSON list with nothing in it. */
  emptyList(name: string): void {
    this.#visit(name, true).emptyList = true;
  }

  addRow(line: number, record: DocumentNode): void {
    const { fields } = this.rows!;
    const cells = fields.flatten(record);
    if (!fields.outdated) this.addCells(line, cells);
    else if (this.rowCount < EARLY_ROWS && this.#survey.passes <= EARLY_RESTARTS) {
      throw new StartAgain();
    }
  }

  /** A row that is already flat. It takes over the array. */
  addCells(line: number, cells: RowCell[]): void {
    cells[0] = this.depth ? String(this.#frames[this.depth - 1]!.id) : null;
    this.rows!.file.add(line, cells);
    this.rowCount++;
  }

  #visit(name: string, listed: boolean): Place {
    const parent = this.#frames.at(-1);
    const place = this.#survey.outline.place(parent?.place ?? null, name);
    const { documentPath } = this.#input.options;
    if (parent) parent.hasChildren = true;
    else if (documentPath !== undefined) this.#rowPath ??= fullPath(documentPath, name);

    const instance = parent?.id ?? this.#documentId;
    if (place.lastSeenIn === instance && !listed) {
      if (parent && this.#isJson) throw repeatedKey(name);
      if (!place.repeats) this.#noteRepeat(place);
    }
    place.lastSeenIn = instance;
    return place;
  }

  get #isJson(): boolean {
    return this.#survey.outline.root!.name === JSON_ROOT;
  }

  #noteRepeat(place: Place): void {
    place.repeats = true;
    const { guess } = this.#survey;
    if (this.#input.options.documentPath !== undefined) return;
    if (guess && !guess.ancestors.includes(place)) return;
    this.#survey.guess = place;
    throw new StartAgain();
  }

  #beginRows(place: Place): true {
    const name = place.name === JSON_ROOT ? '' : place.name;
    const { fields: known, lists } = this.#survey;
    const fields = known.get(place.path) ?? new Fields(plainLabel(name), lists);
    fields.outdated = false;
    known.set(place.path, fields);
    this.rows = { place, fields, file: this.#input.newRowFile() };
    return true;
  }
}
