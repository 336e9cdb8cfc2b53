import * as fc from 'fast-check';
import { expect } from 'vitest';
import { withSheets } from '../../runtime/formats/excel/workbook.ts';
import { save } from '../support/in-process.ts';
import { workbookOf } from '../support/workbooks.ts';
import { fuzz, outcomeOf, textOf } from './fuzz.ts';

const versions = fc.constantFrom('biff2', 'biff3', 'biff4', 'biff5', 'biff8');
const rowsOf = (text: fc.Arbitrary<string>) => {
  const number = fc.oneof(fc.nat(70_000), fc.double({ noNaN: true, min: 1e-9, max: 1e30 }));
  const row = fc.array(fc.oneof(text, number, fc.boolean()), { minLength: 1, maxLength: 5 });
  return fc.array(row, { minLength: 1, maxLength: 12 });
};
const plain = textOf('ab 7.', 12).filter(Boolean);
/** Long enough for the workbook's texts to fill several records. The writer hangs on one over 8 kB. */
const long = fc.tuple(textOf('aé東😀', 9), fc.nat(200)).map(([text, n]) => `x${text.repeat(n)}`);

function cellsOf(content: Buffer) {
  return withSheets({ localPath: save(content), label: 'a.xls' }, async (sheets) => {
    const rows: string[][] = [];
    for (const sheet of sheets) {
      await sheet.eachRow(({ cells }) => void rows.push(cells.map((cell) => cell?.text)));
    }
    return rows;
  });
}

const written = fc.oneof(
  fc.tuple(versions, rowsOf(plain)),
  fc.tuple(fc.constant('biff8'), rowsOf(long)),
);

fuzz('every version of .xls gives back its cells', 150, (settings) =>
  fc.assert(
    fc.asyncProperty(written, async ([bookType, rows]) => {
      const content = workbookOf({ Data: rows }, { bookType, bookSST: bookType === 'biff8' });
      expect(await cellsOf(content)).toEqual(rows.map((row) => row.map(String)));
    }),
    settings,
  ),
);

const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 6 });

fuzz('a damaged .xls is read or refused in clear words', 300, (settings) =>
  fc.assert(
    fc.asyncProperty(versions, rowsOf(plain), damage, async (bookType, rows, changes) => {
      const content = workbookOf({ Data: rows }, { bookType, bookSST: bookType === 'biff8' });
      for (const [at, value] of changes) content[at % content.length] = value;
      await outcomeOf(() => cellsOf(content), 'data');
    }),
    settings,
  ),
);
