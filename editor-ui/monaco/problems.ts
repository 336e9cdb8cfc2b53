import type { Diagnostic } from 'monaco-editor/languages/features/typescript/register';

export interface Problem {
  start: number;
  end: number;
  message: string;
  /** A name that nothing declares. */
  unknownName?: string;
}

// TypeScript's error codes.
const unknownNameCodes = [2304, 2552, 2580, 2581, 2584, 2591, 18004];
/** Arithmetic on dates, comparing across types, and a second `var`: all fine in JavaScript. */
const harmlessCodes = [2362, 2363, 2365, 2367, 2403];
/** "Possibly null" is said of a `var` that starts as null and is filled in a loop. */
const nullCodes = [2531, 2532, 18047, 18048];
/** Assignment may create a global or a property, and may change a variable's type. */
const assignmentCodes = [2304, 2552, 2322, 2339, 2551, 2739, 2740, 2741];

/** Options kept in a variable lose their literal types, so TypeScript can't tell they are right. */
const widenedLiteral =
  /type 'string(\[\])?' is not assignable to (parameter of )?type '([^']*"|WhenTaken|Aggregate)/i;

function messagesOf(chain: Diagnostic['messageText']): string[] {
  return typeof chain === 'string'
    ? [chain]
    : [chain.messageText, ...(chain.next ?? []).flatMap(messagesOf)];
}

export function isVariableName(name: string): boolean {
  return /^[A-Z][A-Z\d_]*$/.test(name);
}

function unknownNameMessage(name: string, original: string): string {
  if (isVariableName(name)) return `${name} is not declared. Make it a variable of this source.`;
  // The advice to install type definitions or a DOM library doesn't apply.
  return original.replace(
    / Do you need to .*/s,
    ' A script has only JavaScript and the script API.',
  );
}

/** Those of TypeScript's findings that are faults in a script. */
export function problemsOf(diagnostics: Diagnostic[], script: string): Problem[] {
  const findings = diagnostics.map(({ code, start = 0, length = 1, messageText }) => {
    const end = start + length;
    const isAssigned = /^\s*(=[^=>]|in\s|of\s)/.test(script.slice(end, end + 40));
    const unknownName = unknownNameCodes.includes(code) ? script.slice(start, end) : undefined;
    return {
      code,
      start,
      end,
      isAssigned,
      unknownName,
      message: messagesOf(messageText).join('\n'),
    };
  });
  const assignedNames = new Set(
    findings.flatMap((each) => (each.isAssigned && each.unknownName) || []),
  );

  return findings
    .filter(
      ({ code, isAssigned, unknownName, message }) =>
        !harmlessCodes.includes(code) &&
        !nullCodes.includes(code) &&
        !(isAssigned && assignmentCodes.includes(code)) &&
        !(unknownName && assignedNames.has(unknownName)) &&
        !widenedLiteral.test(message),
    )
    .map(({ start, end, unknownName, message }) => ({
      start,
      end,
      unknownName,
      message: unknownName ? unknownNameMessage(unknownName, message) : message,
    }));
}
