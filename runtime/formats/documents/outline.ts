import { DocumentLimit } from './fault.ts';

const MAX_PLACES = 50_000;

/** The name that stands for the top of a JSON document. */
export const JSON_ROOT = '$';

/** All the elements or values that have one path, outside the rows. */
export class Place {
  readonly name: string;
  /** With the root's name: `orders.order`, or in JSON `$.orders`. */
  readonly path: string;
  readonly parent: Place | null;
  readonly children = new Map<string, Place>();
  /** One parent has it more than once, or it is a JSON list with something in it. */
  repeats = false;
  emptyList = false;
  /** The names of those that it was last seen with. */
  attributes: string[] = [];
  hasText = false;
  /** The parent's instance in which it was last seen. */
  lastSeenIn = -1;

  constructor(name: string, parent: Place | null) {
    this.name = name;
    this.parent = parent;
    this.path = parent ? `${parent.path}.${name}` : name;
  }

  /** The path as a script gives it. */
  get documentPath(): string {
    return this.path.startsWith(`${JSON_ROOT}.`) ? this.path.slice(2) : this.path;
  }

  /** It has more than one value to it. */
  get isStructured(): boolean {
    return this.children.size > 0 || (this.attributes.length > 0 && !this.hasText);
  }

  /** From the root down to its parent. */
  get ancestors(): Place[] {
    return this.parent ? [...this.parent.ancestors, this.parent] : [];
  }

  /** The outermost places, from this one down, that pass a test. */
  outermost(test: (place: Place) => boolean): Place[] {
    if (test(this)) return [this];
    return [...this.children.values()].flatMap((child) => child.outermost(test));
  }
}

/** What has been seen of a document's structure. */
export class Outline {
  root: Place | null = null;
  #size = 0;

  place(parent: Place | null, name: string): Place {
    if (!parent) return (this.root ??= new Place(name, null));
    let place = parent.children.get(name);
    if (!place) {
      if (++this.#size > MAX_PLACES) {
        throw new DocumentLimit(
          `it has more than ${MAX_PLACES} different paths outside its rows, which is the limit`,
        );
      }
      place = new Place(name, parent);
      parent.children.set(name, place);
    }
    return place;
  }
}
