// Fails the build where a host call's schema and `script-api.d.ts` have drifted apart.
import type { TableHandle } from '../tables/handle.ts';
import type { calls } from './calls.ts';
import type { HostCall } from './host-call.ts';

type Calls = typeof calls;

interface Owners {
  FileUtils: Millrace.FileUtils;
  DatasetUtil: Millrace.DatasetUtil;
  DataTable: Millrace.DataTable;
}

/** The public calls that the guest passes on as they are. */
type Passed = Exclude<Extract<keyof Calls, `${keyof Owners}.${string}`>, 'DatasetUtil.fromRows'>;

type Declared<Name> = Name extends `${infer Owner extends keyof Owners}.${infer Method}`
  ? Owners[Owner][Method & keyof Owners[Owner]] extends (...args: infer Args) => unknown
    ? Owner extends 'DataTable'
      ? [Millrace.DataTable, ...Args]
      : Args
    : never
  : never;

type Checked<Name extends keyof Calls> = Calls[Name] extends HostCall<infer Args> ? Args : never;

/**
 * A type as both sides can spell it. Schemas narrow texts at run time, and a function stays in the
 * guest.
 */
type Outline<T> = T extends Millrace.DataTable | TableHandle
  ? 'table'
  : T extends string
    ? string
    : T extends number
      ? number
      : T extends Date | Uint8Array
        ? 'Date or bytes'
        : T extends (...args: never[]) => unknown
          ? undefined
          : T extends object
            ? { -readonly [Key in keyof T]: Outline<T[Key]> }
            : T;

/** The names in an options object, and in those inside it. */
type OptionNames<T> = T extends
  | string
  | readonly unknown[]
  | Date
  | Millrace.DataTable
  | TableHandle
  | { path: string }
  | ((...args: never[]) => unknown)
  ? never
  : T extends object
    ? string extends keyof T
      ? never
      : { [Key in keyof T & string]: Key | `${Key}.${OptionNames<T[Key]>}` }[keyof T & string]
    : never;

/** What assignability alone would miss: an optional parameter or option on one side only. */
type Surface<Args> = Args extends unknown[] ? Args['length'] | OptionNames<Args[number]> : never;

type Agrees<Name extends Passed> = [
  Outline<Declared<Name>>,
  Surface<Declared<Name>>,
  Surface<Checked<Name>>,
] extends [Outline<Checked<Name>>, Surface<Checked<Name>>, Surface<Declared<Name>>]
  ? true
  : false;

type None<Drifted extends never> = Drifted;

export type Contract = None<{ [Name in Passed]: Agrees<Name> extends true ? never : Name }[Passed]>;
