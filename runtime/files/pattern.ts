import { splitPath } from './sites.ts';

/** A pattern's fixed folder, as written, and the steps below it. */
export interface Pattern {
  folder: string;
  steps: string[];
}

export const hasWildcard = (text: string): boolean => /[*?]/.test(text);

export const stepsOf = (path: string): string[] =>
  path.split('/').filter((step) => step !== '' && step !== '.');

/** The pattern has a wildcard. */
export function splitPattern(pattern: string): Pattern {
  const { rest } = splitPath(pattern);
  const cut = pattern.length - rest.length + rest.lastIndexOf('/', rest.search(/[*?]/)) + 1;
  const steps = stepsOf(pattern.slice(cut));
  if (steps.at(-1) === '**' || pattern.endsWith('/')) steps.push('*');
  return { folder: pattern.slice(0, cut) || '.', steps };
}

/**
 * Only `*` and `?` are special, since brackets and braces are common in real names. As in a shell,
 * neither matches a leading dot.
 */
export function matchesName(step: string, name: string): boolean {
  if (name.startsWith('.') && !step.startsWith('.')) return false;
  const same = (wanted: string, letter: string): boolean => wanted === '?' || wanted === letter;
  return matches([...step.normalize()], [...name.normalize()], '*', same);
}

export function matchesPath(steps: readonly string[], names: readonly string[]): boolean {
  return matches(steps, names, '**', matchesName);
}

/** Goes back only to the latest `any`, so no pattern takes exponential time. */
function matches(
  pattern: readonly string[],
  items: readonly string[],
  any: string,
  same: (wanted: string, item: string) => boolean,
): boolean {
  let [at, next] = [0, 0];
  let retry: [number, number] | null = null;
  while (next < items.length) {
    const wanted = pattern[at];
    if (wanted === any) retry = [++at, next];
    else if (wanted !== undefined && same(wanted, items[next]!)) [at, next] = [at + 1, next + 1];
    else if (retry) [at, next] = [retry[0], ++retry[1]];
    else return false;
  }
  return pattern.slice(at).every((wanted) => wanted === any);
}
