import * as fc from 'fast-check';
import { expect } from 'vitest';
import { readOptions } from '../../runtime/reading/options.ts';
import { readFiles } from '../../runtime/reading/read.ts';
import { run, save, shown } from '../support/in-process.ts';
import { fuzz } from './fuzz.ts';

const families = [
  ['18/09/2024', '06/09/2024', '1/1/2024', '18/09/2024 10:05'],
  ['09/18/2024', '06/09/2024', '1/1/2024'],
  ['18.09.2024', '09.18.2024', '06.09.2024'],
  ['2024-09-06', '6 Sep 2024', 'none'],
  ['2,5', '1,234', '1.234', '1.234,5', '1.234.567', '1 234,5', '7', '0,12345678901234567891'],
  ['2.5', '1,234', '1.234', '1,234.5', '1,234,567', "1'234", '7', '1.5E-3'],
  ['7', '-12', '1 234', '1e5', '007', '12345678901234567890', ''],
];
const column = fc
  .constantFrom(...families)
  .chain((values) => fc.array(fc.constantFrom(...values), { minLength: 2, maxLength: 2 }));

/** With many rows, the last is beyond those from which a column's form is guessed. */
const files = fc
  .tuple(
    fc.array(column, { minLength: 1, maxLength: 3 }),
    fc.constantFrom(';', '|'),
    fc.constantFrom(1, 70),
  )
  .map(([columns, delimiter, repeats]) => {
    const row = (at: number) => ['k', ...columns.map((values) => values[at])];
    const header = ['key', ...columns.map((_, index) => `c${index}`)];
    const rows = [header, ...Array(repeats).fill(row(0)), row(1)];
    return rows.map((cells) => `${cells.join(delimiter)}\n`).join('');
  });

const read = async (file: string, options: object) =>
  shown(await readFiles(run, [file], readOptions.parse({ header: true, ...options })));

fuzz('a file reads the same with the options that were detected in it', 100, (settings) =>
  fc.assert(
    fc.asyncProperty(files, async (content) => {
      const file = save(content);
      const first = await read(file, {});
      const { detected } = run.files.get(file);
      if (!detected.dateFormat && !detected.decimalSeparator) return;
      const schema = first.names.map((name, index) => [name, first.types[index]]);
      expect(await read(file, { ...detected, schema })).toEqual(first);
      expect(await read(file, detected)).toEqual(first);
    }),
    settings,
  ),
);
