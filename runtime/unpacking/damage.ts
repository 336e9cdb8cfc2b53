import { messageOf, ScriptError } from '../errors.ts';

/** Blames the archive for a failure, unless the failure is the disk's or is already explained. */
export function asDamage(error: unknown, label: string, kind: string): unknown {
  if (error instanceof ScriptError || (error instanceof Error && 'syscall' in error)) return error;
  return new ScriptError(
    'BAD_FILE',
    `${label} is cut off, damaged or not a ${kind} (${messageOf(error)}). Have it sent again.`,
  );
}
