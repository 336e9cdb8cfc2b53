import type { Label } from '../documents/node.ts';
import type { Attributes } from './scan.ts';

const SCHEMA_INSTANCE = 'http://www.w3.org/2001/XMLSchema-instance';
/** These speak to a validator, and are no part of the data. */
const HINTS = new Set(['nil', 'schemaLocation', 'noNamespaceSchemaLocation']);

/**
 * The prefixes in force at an element. A field is its namespace and local name, as one namespace
 * may have another prefix in each record.
 */
export class Namespaces {
  readonly #parent: Namespaces | null;
  readonly #uris = new Map<string, string>();
  readonly #elements = new Map<string, Label>();
  readonly #attributes = new Map<string, Label | null>();

  constructor(parent: Namespaces | null = null) {
    this.#parent = parent;
  }

  /** Those in force inside an element with these attributes. */
  within(attributes: Attributes): Namespaces {
    let inner: Namespaces | undefined;
    for (const name in attributes) {
      if (!isDeclaration(name)) continue;
      inner ??= new Namespaces(this);
      inner.#uris.set(name.slice('xmlns:'.length), attributes[name]!);
    }
    return inner ?? this;
  }

  element(spelled: string): Label {
    let label = this.#elements.get(spelled);
    if (!label) {
      const [prefix, name] = split(spelled);
      label = { key: `${name} ${this.#uri(prefix)}`, name, longName: spelled };
      this.#elements.set(spelled, label);
    }
    return label;
  }

  /** Null for an attribute that is no data. */
  attribute(spelled: string): Label | null {
    let label = this.#attributes.get(spelled);
    if (label === undefined) {
      const [prefix, name] = split(spelled);
      const uri = prefix && this.#uri(prefix);
      const isData = !isDeclaration(spelled) && !(uri === SCHEMA_INSTANCE && HINTS.has(name));
      label = isData ? { key: `@${name} ${uri}`, name, longName: `@${spelled}` } : null;
      this.#attributes.set(spelled, label);
    }
    return label;
  }

  /** A prefix that was never declared stands for itself. */
  #uri(prefix: string): string {
    return this.#uris.get(prefix) ?? (this.#parent ? this.#parent.#uri(prefix) : prefix);
  }
}

function isDeclaration(name: string): boolean {
  return name === 'xmlns' || name.startsWith('xmlns:');
}

function split(spelled: string): [prefix: string, name: string] {
  const colon = spelled.indexOf(':');
  return [spelled.slice(0, Math.max(colon, 0)), spelled.slice(colon + 1)];
}
