import * as fc from 'fast-check';
import { expect } from 'vitest';
import { read } from '../support/in-process.ts';
import { fuzz } from './fuzz.ts';

const cents = fc.integer({ min: -99_999, max: 99_999 });
const groups = fc.array(fc.array(cents, { minLength: 1, maxLength: 5 }), {
  minLength: 2,
  maxLength: 6,
});
const sum = (numbers: number[]) => (numbers.reduce((a, b) => a + b) / 100).toFixed(2);

fuzz('skipping totals leaves just the data of a grouped report', 40, (settings) =>
  fc.assert(
    fc.asyncProperty(groups, fc.boolean(), async (all, above) => {
      const place = (rows: string[], total: string) =>
        above ? [total, ...rows] : [...rows, total];
      const lines = all.flatMap((group, at) =>
        place(
          group.map((value) => `G${at},nut,${sum([value])}`),
          `G${at} Total,,${sum(group)}`,
        ),
      );
      const file = ['group,item,eur', ...place(lines, `Grand Total,,${sum(all.flat())}`)].join(
        '\n',
      );
      const { rows } = await read(file, { totalRows: 'skip' });
      expect(rows.map((row) => Math.round(Number(row[2]) * 100))).toEqual(all.flat());
    }),
    settings,
  ),
);
