// What crosses between the host and the guest. Both import this file.
import type { ErrorData } from '../errors.ts';

/** The file name of the script's frames in a stack. */
export const SCRIPT_FILE = 'script.js';
export const GUEST_FILE = 'millrace-guest';

export interface GuestSetup {
  script: string;
  values: Record<string, unknown>;
  ispreview: boolean;
  run: Millrace.Run;
  runDate: Date;
  /** The name of every host call. */
  calls: string[];
}

export interface TableReference {
  $table: number;
}

export function isTableReference(value: unknown): value is TableReference {
  return typeof value === 'object' && value !== null && '$table' in value;
}

export type Answer = { value: unknown } | { error: ErrorData };

/** Replaces tables where a call can have them: as an argument, or as a field of one. */
export function mapTables<T>(
  args: unknown[],
  isTable: (value: unknown) => value is T,
  replace: (table: T) => unknown,
): unknown[] {
  const swap = (value: unknown): unknown => (isTable(value) ? replace(value) : value);
  return args.map((argument) => {
    if (isTable(argument) || !isPlainObject(argument)) return swap(argument);
    return Object.fromEntries(Object.entries(argument).map(([key, value]) => [key, swap(value)]));
  });
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null;
}
