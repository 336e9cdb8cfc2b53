import { ScriptError } from '../errors.ts';
import { type Answer, GUEST_FILE } from '../sandbox/protocol.ts';

/** The isolated-vm Reference to the door. It never leaves this module. */
export interface Knock {
  applySyncPromise(self: undefined, args: unknown[], options: object): Answer;
}

const COPY = Object.freeze({
  __proto__: null,
  arguments: Object.freeze({ __proto__: null, copy: true }),
});

let knock: (name: string, args: unknown[]) => Answer;

export function connect(door: Knock): void {
  // Bound before the script runs, so that no prototype it changes is ever given the Reference.
  const apply = door.applySyncPromise.bind(door);
  knock = (name, args) => apply(undefined, [name, args], COPY);
}

/** Makes a host call with plain data. */
export function ask<T>(name: string, ...args: unknown[]): T {
  while (args.length > 0 && args.at(-1) === undefined) args.pop();
  let answer: Answer;
  try {
    answer = knock(name, args);
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    const usage = ask<string>('usage', name);
    throw new ScriptError(
      'BAD_ARGUMENT',
      `${name} takes only plain data, and no function.${usage}`,
    );
  }
  if ('value' in answer) return answer.value as T;
  const { message, code, kind } = answer.error;
  throw Object.assign(new Error(message), { code, kind });
}

/** Wraps a call of the API, so that the stack of what it throws is the script's own. */
export function exposed<Args extends unknown[], Result, Self>(
  call: (this: Self, ...args: Args) => Result,
): (this: Self, ...args: Args) => Result {
  return function (...args) {
    try {
      return call.apply(this, args);
    } catch (error) {
      if (error instanceof Error && typeof error.stack === 'string') {
        const lines = error.stack.split('\n');
        error.stack = lines.filter((line) => !line.includes(GUEST_FILE)).join('\n');
      }
      throw error;
    }
  };
}

export function expectFunction(call: string, value: unknown): void {
  if (typeof value !== 'function') {
    throw new ScriptError('BAD_ARGUMENT', `${call} takes a function, such as (row) => row.qty.`);
  }
  if (value.constructor?.name === 'AsyncFunction') throw notSynchronous();
}

export function notSynchronous(): ScriptError {
  return new ScriptError(
    'SCRIPT_ERROR',
    'A script is synchronous: every call gives its result at once. Remove async and await.',
  );
}
