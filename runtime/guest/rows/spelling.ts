import { isPlainObject } from '../../sandbox/protocol.ts';
import { ask } from '../host.ts';

const IS_ROW = Symbol('row');
const mentioned = new Set<string>();
const MAX_MENTIONS = 20;

/** What JavaScript itself looks for on any object. */
const hooks = new Set(['then', 'toJSON']);

const keyOf = (name: string): string => name.trim().toLowerCase();

/**
 * The prototype of a table's rows, reached only by a name that a row lacks. `row.qty` must find
 * `Qty`, or a header that changes its case would have a filter drop every row without a sign.
 */
export function rowPrototype(names: readonly string[]): object {
  const spellings = new Map(names.map((name) => [keyOf(name), name]));
  const ownName = (row: object, name: string | symbol): string | undefined => {
    const own = typeof name === 'string' ? spellings.get(keyOf(name)) : undefined;
    return own !== undefined && Object.hasOwn(row, own) ? own : undefined;
  };
  return new Proxy(
    { [IS_ROW]: true },
    {
      get(plain, name, row: Millrace.Row): unknown {
        if (typeof name === 'symbol' || name in plain) return Reflect.get(plain, name, row);
        const own = ownName(row, name);
        if (own !== undefined) return row[own];
        if (!hooks.has(name)) mention(name, names);
        return undefined;
      },
      set(_, name, value: unknown, row: object): boolean {
        const property = { value, writable: true, enumerable: true, configurable: true };
        return Reflect.defineProperty(row, ownName(row, name) ?? name, property);
      },
    },
  );
}

/** A column may be optional, so this is no error. */
function mention(name: string, names: readonly string[]): void {
  if (mentioned.has(name) || mentioned.size >= MAX_MENTIONS) return;
  mentioned.add(name);
  ask(
    'log',
    'warning',
    `A row has no column "${name}", so that is undefined. It has: ${names.join(', ')}.`,
  );
}

/** A plain object, or a row. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  return isPlainObject(value) || (typeof value === 'object' && value !== null && IS_ROW in value);
}
