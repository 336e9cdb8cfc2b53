import { isTableReference, mapTables } from '../sandbox/protocol.ts';
import { ask } from './host.ts';

/** A handle to a table in the host. Its methods are added at start-up. */
export class DataTable {
  readonly #id: number;

  constructor(id: number) {
    this.#id = id;
  }

  static is(value: unknown): value is DataTable {
    return typeof value === 'object' && value !== null && #id in value;
  }

  static reference(table: DataTable): unknown {
    return { $table: table.#id };
  }

  toString(): string {
    const names = call<Millrace.Column[]>('DataTable.columns', this).map(({ name }) => name);
    return `DataTable(${call('DataTable.rowCount', this)} rows: ${names.join(', ')})`;
  }
}

/** Makes a host call whose arguments or result may be tables. */
export function call<T = Millrace.DataTable>(name: string, ...args: unknown[]): T {
  const value = ask(name, ...mapTables(args, DataTable.is, DataTable.reference));
  return (isTableReference(value) ? new DataTable(value.$table) : value) as T;
}
