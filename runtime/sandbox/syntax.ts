import { Script } from 'node:vm';
import type { ErrorData } from '../errors.ts';
import { SCRIPT_FILE } from './protocol.ts';

/** Compiles a script, without running it, and gives its syntax error if it has one. */
export function checkSyntax(script: string): ErrorData | null {
  try {
    void new Script(script, { filename: SCRIPT_FILE });
    return null;
  } catch (error) {
    // V8 starts the stack with "script.js:LINE", that line's text, and carets under the fault.
    const { message, stack = '' } = error as Error;
    const [place = '', , carets = ''] = stack.split('\n', 3);
    const line = Number(place.split(':')[1]) || undefined;
    return {
      code: 'SYNTAX_ERROR',
      kind: 'script',
      message,
      line,
      column: carets.indexOf('^') + 1 || 1,
    };
  }
}
