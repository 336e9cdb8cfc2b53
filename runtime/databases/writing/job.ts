import { ScriptError } from '../../errors.ts';
import type { Run } from '../../run/run.ts';
import type { Engine } from '../../tables/engine.ts';
import type { Table } from '../../tables/table.ts';
import type { Session } from '../dialect.ts';
import type { Ledger } from '../ledger.ts';
import type { Target, TargetColumn } from '../target.ts';
import type { Transaction } from '../transaction.ts';

export type Mode = NonNullable<Millrace.WriteOptions['mode']>;

/** A write's options, checked and with their defaults. Columns are indexes into its table. */
export interface Wishes {
  mode: Mode;
  keys: number[];
  newerBy: number | null;
  once: boolean;
  allowEmpty: boolean;
  addColumns: boolean;
}

/** One write, once its target is known. */
export interface Job extends Wishes {
  run: Run;
  engine: Engine;
  transaction: Transaction;
  session: Session;
  ledger: Ledger;
  /** As it is before the write. */
  target: Target;
  /** The target's name, quoted. */
  quoted: string;
  /** The rows, in the types that the target takes. */
  table: Table;
  /** For each of the table's columns, the target's. */
  into: TargetColumn[];
}

/** Refuses the options that are wrong whatever the table. */
export function assertOptionsAgree({
  mode = 'append',
  keys = [],
  newerBy,
}: Millrace.WriteOptions): void {
  const keyed = mode === 'upsert' || mode === 'replace';
  if (keyed && !keys.length) refuse(`The mode "${mode}" needs keys, such as keys: ["sku"].`);
  if (!keyed && keys.length) refuse(`The mode "${mode}" takes no keys. Use "upsert" or "replace".`);
  if (newerBy !== undefined && mode !== 'upsert')
    refuse('newerBy goes with the mode "upsert" only.');
}

export function wishesOf(run: Run, table: Table, options: Millrace.WriteOptions): Wishes {
  const { mode = 'append', keys = [], newerBy, allowEmpty = false, addColumns = false } = options;
  assertOptionsAgree(options);
  return {
    mode,
    keys: [...new Set(keys.map((key) => table.indexOf(key)))],
    newerBy: newerBy === undefined ? null : table.indexOf(newerBy),
    once: options.once ?? run.request.once,
    allowEmpty,
    addColumns,
  };
}

function refuse(message: string): never {
  throw new ScriptError('BAD_ARGUMENT', message);
}

/** The target's quoted names for some of the table's columns. */
export function namesOf({ session, into }: Job, indexes: readonly number[]): string[] {
  return indexes.map((index) => session.dialect.quote(into[index]!.name));
}
