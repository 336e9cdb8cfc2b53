import { type ErrorCode, ScriptError } from '../errors.ts';
import type { Limits } from './request.ts';

const breaches = {
  timeSeconds: [
    'TIME_LIMIT',
    'The run took longer than # seconds. Look for a loop that never ends',
  ],
  scriptMemoryMb: [
    'MEMORY_LIMIT',
    'The script used more than # MB of memory. Keep rows in a DataTable, not in arrays',
  ],
  memoryMb: ['MEMORY_LIMIT', 'The run used more than # MB of memory. Hold less at once'],
  scratchMb: [
    'SCRATCH_LIMIT',
    'The run used more than # MB of scratch disk. Load fewer files at once',
  ],
  logKb: ['LOG_LIMIT', 'The log grew past # kB. Log less'],
  resultMb: ['RESULT_LIMIT', 'The result is larger than # MB. Return fewer rows'],
} satisfies Record<keyof Limits, [ErrorCode, string]>;

export function limitError(name: keyof Limits, limits: Limits): ScriptError {
  const [code, text] = breaches[name];
  return new ScriptError(
    code,
    `${text.replace('#', String(limits[name]))}, or raise the limit ${name}.`,
  );
}
