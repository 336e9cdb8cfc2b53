import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesName, matchesPath } from '../../../runtime/files/pattern.ts';
import { folder } from '../../support/run-script.ts';
import { answerOf, codesOf } from './scripts.ts';

const textOf = (...letters: string[]) =>
  fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });

test('a name matches as it would the same regular expression', async () => {
  const property = fc.property(textOf(...'ab[*?😀'), textOf(...'ab[😀\n'), (step, name) => {
    const source = step.replaceAll('[', '\\[').replaceAll('?', '.').replaceAll('*', '.*');
    expect(matchesName(step, name)).toBe(new RegExp(`^${source}$`, 'su').test(name));
  });
  await fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('a pattern full of stars gives its answer', () => {
  expect(matchesName(`${'*a'.repeat(100)}b`, 'a'.repeat(255))).toBe(false);
  expect(matchesPath([...Array(50).fill('**'), 'b'], Array(90).fill('a'))).toBe(false);
});

test('an accent matches however it is composed', () => {
  expect(matchesName('caf\u00e9*', 'cafe\u0301.csv')).toBe(true);
});

test('an exclusion may be written from the root, and never hits the folders above', async () => {
  const root = folder({ 'old/in/a.csv': '', 'old/in/old/b.csv': '' });
  const script = `return ["old/in/old/*", "old/*.csv", "${root}/old/in/old", "b.csv"].map((exclude) =>
    FileUtils.listFiles("old/in/**", { exclude }).map((file) => file.name).join())`;
  expect(await answerOf(script, { root })).toEqual(Array(4).fill('a.csv'));
});

test('bad arguments are refused', async () => {
  const calls = [
    'FileUtils.listFiles("*/../*")',
    'FileUtils.listFiles("*", { recursve: true })',
    'FileUtils.renameFile("a", "../b")',
    'FileUtils.moveFile("a", "b", "replace")',
    'FileUtils.fileExists("")',
  ];
  expect(await codesOf(calls)).toEqual(['BAD_PATTERN', ...Array(4).fill('BAD_ARGUMENT')]);
});
