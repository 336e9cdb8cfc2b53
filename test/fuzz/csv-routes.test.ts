// DuckDB's route must give what the record route gives, down to types, rejects and the log.
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { read } from '../support/in-process.ts';
import { fuzz } from './fuzz.ts';

/** Only the record route takes lines that end in a bare CR. */
async function expectSameByBothRoutes(lines: string[], options) {
  const outcome = async (lineEnd) => {
    const result = await read(lines.join(lineEnd), options).catch((error) => error.message);
    return JSON.stringify(result, null, 1).replace(/\d+\.csv/g, 'file.csv');
  };
  expect(await outcome('\n')).toBe(await outcome('\r'));
}

const ordinary = (count, spell) => Array.from({ length: count }, (_, index) => spell(index));

fuzz('odd lines among the rows come out the same by both routes', 60, async (settings) => {
  const line = fc.constantFrom(
    ...['', ' ', ',,', '# note', 'id,name,qty', ' id ,"name",qty', '7,short', '7,a,1,long'],
    ...['7,a,1,', '7,5" nail,1', '7,"a"b,1', '7,"a,b",1', '7,é,', '7,a,1', '7,"open,1'],
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(line, { maxLength: 5 }),
      fc.constantFrom('reject', 'reject', 'fail'),
      fc.boolean(),
      async (odd, onBadRow, last) => {
        const rows = ordinary(30, (index) => `${index},part ${index},${index % 7}`);
        const lines = ['id,name,qty', ...rows, ...odd, ...(last ? [] : ['9,end,1'])];
        await expectSameByBothRoutes(lines, { onBadRow, commentTokens: ['#'] });
      },
    ),
    settings,
  );
});

fuzz('a late number of any spelling gets the same type and value by both', 60, async (settings) => {
  const digits = fc.stringMatching(/^[0-9]{1,21}$/, { size: 'max' });
  const late = fc.oneof(
    fc.constantFrom('-0', '-0.0', '007', '+1', '1e3', '.5', '5.', '1.234', '1,234', '"12"', ' 1'),
    fc.tuple(fc.constantFrom('', '-'), digits).map((parts) => parts.join('')),
    fc.tuple(digits, fc.constantFrom('.', ','), digits).map((parts) => parts.join('')),
  );
  await fc.assert(
    fc.asyncProperty(
      fc.array(late, { maxLength: 2 }),
      fc.constantFrom('', '.5', ',25', '.125'),
      fc.constantFrom(null, null, 'INT', 'LONG', 'DOUBLE', 'DECIMAL(6,2)', 'DECIMAL(20,5)'),
      async (values, fraction, type) => {
        const rows = ordinary(2500, (index) => `a;${index % 900}${fraction}`);
        const lines = ['name;amount', ...rows, ...values.map((value) => `b;${value}`), 'c;'];
        const declared = type ? { schema: [['amount', type]] } : {};
        await expectSameByBothRoutes(lines, { ...declared, onBadRow: 'reject' });
      },
    ),
    settings,
  );
});
