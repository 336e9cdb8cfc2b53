import pRetry from 'p-retry';
import type { Logger } from 'pino';
import { ScriptError } from '../../runtime/index.ts';
import { Refusal } from '../refusal.ts';
import { MINUTE, SECOND } from '../time.ts';

/** Tries a store operation, which must be safe to repeat, until a store that is away is back. */
export function patiently<Value>(log: Logger, operation: () => Promise<Value>): Promise<Value> {
  return pRetry(operation, {
    retries: Infinity,
    minTimeout: 200,
    maxTimeout: 2 * SECOND,
    maxRetryTime: 10 * MINUTE,
    shouldRetry({ error }) {
      if (error instanceof Refusal || error instanceof ScriptError) return false;
      log.warn({ err: error }, 'the store failed; trying again');
      return true;
    },
  });
}
