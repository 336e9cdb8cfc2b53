import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { InvalidArgumentError, Option } from 'commander';

/** A mistake on the command line or in a file that it names: a message, and exit code 2. */
export class UsageError extends Error {}

export function dataOption(): Option {
  const usual = path.join(homedir(), '.millrace');
  return new Option('--data <dir>', 'where Millrace keeps what it remembers')
    .env('MILLRACE_DATA')
    .default(usual, '~/.millrace')
    .argParser((folder) => path.resolve(folder || usual));
}

export function rootOption(description: string): Option {
  return new Option('--root <dir>', description).argParser<string[]>((folder, roots = []) => {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
      throw new InvalidArgumentError('There is no such folder.');
    }
    return [...roots, path.resolve(folder)];
  });
}

/** An option that may be given again and again. */
export function listOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser<string[]>((one, all = []) => [...all, one]);
}

/** Reads `NAME=VALUE` pairs. Its error doesn't repeat one, which may be a password. */
export function pairsOf(flag: string, pairs: readonly string[] = []): Record<string, string> {
  const entries = pairs.map((pair) => {
    const [, name, value] = /^([\w$.-]+)=(.*)$/s.exec(pair) ?? [];
    if (!name)
      throw new UsageError(`${flag} takes NAME=VALUE, and one has no name before its "=".`);
    return [name, value!];
  });
  return Object.fromEntries(entries);
}
