import type { RunReport, RunStatus } from './report.ts';

type Facts = Pick<RunReport, 'error' | 'effects' | 'files'>;

export function statusOf({ error, effects, files }: Facts): RunStatus {
  if (error) return error.code === 'CANCELLED' ? 'cancelled' : 'failed';
  const flawed =
    effects.some((effect) => effect.status === 'failed') ||
    files.some((file) => file.status === 'rejected' || file.rejectedRows);
  return flawed ? 'degraded' : 'succeeded';
}

/** Faults of the environment that stay until a person acts. */
const lasting = new Set(['CANCELLED', 'LOAD_CONFLICT', 'INTERNAL_ERROR']);

/**
 * Whether a run may be tried again by itself: an outage spoiled it, whether or not the script
 * caught that, and every effect that it began is safe to repeat.
 */
export function isRetryable({ error, effects }: Pick<Facts, 'error' | 'effects'>): boolean {
  const faults = error ? [error] : effects.flatMap((effect) => effect.error ?? []);
  const outage = faults.some(({ kind, code }) => kind === 'environment' && !lasting.has(code));
  return outage && effects.every((effect) => effect.repeatable);
}
