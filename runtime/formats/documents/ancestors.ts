import type { FormatInput, RawColumn, RawTable, RowFile } from '../../reading/format.ts';
import { engineOf } from '../../tables/engine.ts';
import { columnKey } from '../../tables/table.ts';
import { Fields } from './fields.ts';
import type { DocumentNode } from './node.ts';
import { JSON_ROOT, type Place } from './outline.ts';

const PARENT: RawColumn = { name: '', holds: 'INT', cell: 0 };

interface Level {
  fields: Fields;
  /** Its lines are the ancestors' ids. */
  file: RowFile;
}

/**
 * The plain fields of the elements around the rows. They may follow the rows that they belong to,
 * so they are kept apart and joined on at the end.
 */
export class Ancestors {
  readonly #input: FormatInput;
  readonly #levels = new Map<Place, Level>();

  constructor(input: FormatInput) {
    this.#input = input;
  }

  add(place: Place, id: number, parentId: number, node: DocumentNode): void {
    let level = this.#levels.get(place);
    if (!level) {
      level = { fields: new Fields(node.label, true), file: this.#input.newRowFile() };
      this.#levels.set(place, level);
    }
    const cells = level.fields.flatten(node);
    cells[0] = String(parentId);
    level.file.add(id, cells);
  }

  /** The rows with their ancestors' fields before their own. */
  async join(rows: Level & { place: Place }): Promise<RawTable> {
    const own = rows.fields.columns();
    const places = rows.place.ancestors.reverse();
    const inherited = places.map((place) => this.#columnsOf(place));
    const levels = inherited.findLastIndex((each) => each.length) + 1;
    if (!levels) return { columns: own, from: await rows.file.finish(own) };

    const taken = new Set(own.map(({ name }) => columnKey(name)));
    const columns = own.map(({ name, holds }) => ({ name, holds }));
    const cells = own.map((_, index) => `level0.t${index + 1}`);
    const joins: string[] = [];
    for (const [at, place] of places.slice(0, levels).entries()) {
      const [inner, outer] = [`level${at}`, `level${at + 1}`];
      const from = await this.#levels.get(place)!.file.finish([PARENT, ...inherited[at]!]);
      joins.push(`JOIN ${from} AS ${outer} ON ${outer}.line = ${inner}.t0`);
      columns.unshift(...inherited[at]!.map((column) => distinctly(column, place, taken)));
      cells.unshift(...inherited[at]!.map((_, index) => `${outer}.t${index + 1}`));
    }

    const from = await rows.file.finish([PARENT, ...own]);
    const engine = await engineOf(this.#input.run);
    const table = await engine.store(`
      SELECT ${cells.map((cell, index) => `${cell} AS t${index}`).join(', ')}, level0.line
      FROM (SELECT *, row_number() OVER () AS position FROM ${from}) AS level0 ${joins.join(' ')}
      ORDER BY position`);
    return { columns, from: table, stored: true };
  }

  /** Leaves out what is a plain field in some ancestors and a list in others. */
  #columnsOf(place: Place): RawColumn[] {
    const { fields } = this.#levels.get(place)!;
    for (const [key, { label }] of fields.root.children) {
      const isAttribute = label.longName !== label.name && label.longName.startsWith('@');
      if (!isAttribute && place.children.get(label.name)?.repeats) fields.root.children.delete(key);
    }
    return fields.columns().filter(({ cell }) => cell !== fields.root.slot);
  }
}

/** An ancestor's `id` becomes `order.id` where the rows have an `id` too. */
function distinctly(column: RawColumn, place: Place, taken: Set<string>): RawColumn {
  const owner = place.name === JSON_ROOT ? 'document' : place.name;
  const name = taken.has(columnKey(column.name)) ? `${owner}.${column.name}` : column.name;
  taken.add(columnKey(name));
  return { name, holds: column.holds };
}
