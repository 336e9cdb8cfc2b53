import { ScriptError } from '../errors.ts';

export const MAX_COLUMNS = 4096;

/** For one line or row, in characters. */
export const MAX_LINE_LENGTH = 16 * 2 ** 20;

export function assertColumnCount(label: string, count: number): void {
  if (count <= MAX_COLUMNS) return;
  throw new ScriptError(
    'INPUT_LIMIT',
    `${label} has more than ${MAX_COLUMNS} columns. Check that it is read in the right format.`,
  );
}

export function assertLineLength(label: string, line: number, length: number): void {
  if (length <= MAX_LINE_LENGTH) return;
  throw new ScriptError(
    'INPUT_LIMIT',
    `${label}, line ${line} is longer than ${MAX_LINE_LENGTH} characters. Check that it is read ` +
      'in the right format.',
  );
}
