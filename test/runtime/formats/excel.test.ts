import { describe, expect, test } from 'vitest';
import { showingOf } from '../../../runtime/formats/excel/numbers.ts';
import { fixedParts, SHEET_PATH } from '../../../runtime/formats/writing/excel-parts.ts';
import { zip } from '../../support/archives.ts';
import { folder, resultOf } from '../../support/run-script.ts';
import { workbookOf } from '../../support/workbooks.ts';
import { read, records, refusal } from './reading.ts';

const shown = (v: number, z: string) => ({ t: 'n', v, z });

describe.each(['xlsx', 'xls'] as const)('.%s', (bookType) => {
  const name = `a.${bookType}`;

  const workbook = (sheets: Record<string, unknown[][]>, settings = {}) =>
    workbookOf(sheets, { bookType, bookSST: true }, settings);
  const one = (...rows: unknown[][]) => workbook({ Data: rows });

  test('cells keep their values and types', async () => {
    const { rows, types } = await read(
      name,
      one(
        ['code', 'qty', 'price', 'ok', 'day', 'note'],
        ['00417', 3, 0.1 + 0.2, true, shown(45553, 'dd/mm/yyyy'), 'Grüße 東京'],
        ['12000', 4, 2, false, null, { t: 'e', v: 0x2a }],
      ),
    );
    expect(types).toEqual(['STRING', 'INT', 'DOUBLE', 'BOOLEAN', 'DATE', 'STRING']);
    expect(rows).toEqual([
      ['00417', 3, 0.30000000000000004, true, '2024-09-18', 'Grüße 東京'],
      ['12000', 4, 2, false, null, '#N/A'],
    ]);
  });

  test('a header that is repeated further down is no row', async () => {
    const { rows } = await read(name, one(['sku', 'qty'], ['K1', 3], ['sku', 'qty'], ['K2', 4]));
    expect(rows).toEqual([
      ['K1', 3],
      ['K2', 4],
    ]);
  });

  test('times are not a millisecond early', async () => {
    const seconds = Array.from({ length: 500 }, (_, index) => index * 171);
    const cells = seconds.map((second) => [shown(45553 + second / 86_400, 'yyyy-mm-dd hh:mm:ss')]);
    const { rows } = await read(name, one(['at'], ...cells));
    const spelled = (second: number) => new Date(second * 1000).toISOString().slice(11, 19);
    expect(rows.flat()).toEqual(seconds.map((second) => `2024-09-18 ${spelled(second)}`));
  });

  test('times of day, durations and the days around the false leap day', async () => {
    const days = [59, 60, 61].map((serial) => shown(serial, 'yyyy-mm-dd'));
    const content = one([shown(0.5, 'h:mm'), shown(1, 'h:mm'), shown(1.5, '[h]:mm'), ...days]);
    expect((await read(name, content, { header: false })).rows).toEqual([
      ['12:00:00', '24:00:00', '36:00:00', '1900-02-28', '1900-02-29', '1900-03-01'],
    ]);
  });

  test('hours past a day are no date', async () => {
    const content = one(['worked', 'at'], [shown(25.5 / 24, 'hh:mm'), shown(45553.5, 'hh:mm')]);
    expect(await records(name, content)).toEqual([
      { worked: '25:30:00', at: '2024-09-18 12:00:00' },
    ]);
  });

  test('dates from 1904', async () => {
    const sheets = { Data: [['day'], [shown(35064, 'm/d/yy')]] };
    const content = workbook(sheets, { WBProps: { date1904: true } });
    expect(await records(name, content)).toEqual([{ day: '2000-01-01' }]);
  });

  test("a title, blank rows and a margin are passed over, and lines are Excel's", async () => {
    const content = one(
      [null, 'Stock report'],
      [],
      [null, 'sku', 'qty'],
      [null, 'K1', 1],
      [],
      [null, 'K2', 2],
    );
    expect(await records(name, content, { lineNumberColumn: 'row' })).toEqual([
      { sku: 'K1', qty: 1, row: 4 },
      { sku: 'K2', qty: 2, row: 6 },
    ]);
  });

  test('range, skipRows, skipFooterRows and commentTokens', async () => {
    const content = one(
      ['a', 'b', 'c'],
      ['sku', 'qty', 'x'],
      ['# note'],
      ['K1', 1, 'y'],
      ['Total', 1],
    );
    const options = { commentTokens: ['#'] };
    expect(await records(name, content, { ...options, range: 'A2:B4' })).toEqual([
      { sku: 'K1', qty: 1 },
    ]);
    expect(await records(name, content, { ...options, skipRows: 1, skipFooterRows: 1 })).toEqual([
      { sku: 'K1', qty: 1, x: 'y' },
    ]);
  });

  test('a number cell is never read by the notation of the text beside it', async () => {
    const content = one(['n'], [1.234], ['2,5']);
    expect((await read(name, content)).rows.flat()).toEqual(['1.234', '2,5']);
    expect((await read(name, content, { decimalSeparator: ',' })).rows.flat()).toEqual([
      1.234, 2.5,
    ]);
    expect(await refusal(name, content, { schema: [['n', 'DOUBLE']] })).toMatch(/line 3.*2,5/);
  });

  test('text among numbers is a number only where it can mean one thing', async () => {
    const clear = one(['n'], [0.75], ['1,234.5']);
    expect((await read(name, clear)).rows.flat()).toEqual([0.75, 1234.5]);
    for (const text of ['1.200', '1,200']) {
      const content = one(['n'], [3], [text]);
      expect((await read(name, content)).rows.flat()).toEqual(['3', text]);
      const schema = [['n', 'DOUBLE']];
      expect(await refusal(name, content, { schema })).toMatch(/^AMBIGUOUS.*decimalSeparator/);
    }
  });

  test('nullValues clears text among numbers', async () => {
    const content = one(['n'], [1], ['n/a'], [{ t: 'e', v: 0x2a }]);
    const { rows } = await read(name, content, { nullValues: ['n/a', '#N/A'] });
    expect(rows.flat()).toEqual([1, null, null]);
  });

  test('several sheets with data ask for sheet', async () => {
    const sheets = { Empty: [], May: [['n'], [5]], June: [['n'], [6]] };
    const content = workbook(sheets);
    expect(await refusal(name, content)).toMatch(/^AMBIGUOUS.*"May", "June".*sheet/);
    expect(await records(name, content, { sheet: 'june' })).toEqual([{ n: 6 }]);
    expect(await records(name, content, { sheet: 2 })).toEqual([{ n: 5 }]);
    expect(await refusal(name, content, { sheet: 'July' })).toMatch(/It has: "Empty", "May"/);
    const hidden = workbook(sheets, { Sheets: [{}, { Hidden: 1 }, {}] });
    expect(await records(name, hidden)).toEqual([{ n: 6 }]);
  });

  test('listSheets', async () => {
    const root = folder({ [name]: workbook({ 'R&D': [[1]], März: [] }) });
    const script = `DatasetUtil.listSheets("${name}").map((name) => ({ name }))`;
    expect((await resultOf(script, { root })).rows.flat()).toEqual(['R&D', 'März']);
  });

  test('a cut-off workbook, and text under its name', async () => {
    const content = one(['n'], ...Array.from({ length: 2000 }, (_, index) => [index]));
    expect(await refusal(name, content.subarray(0, content.length / 2))).toMatch(
      /^BAD_FILE.*cut off/,
    );
    expect(await refusal(name, 'a\tb\n1\t2\n')).toMatch(/format: "csv"/);
  });
});

describe('.xlsx as other programs write it', () => {
  const text = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
  const sheet = (...rows: string[]) =>
    zip({
      ...fixedParts('Data'),
      [SHEET_PATH]: `<worksheet><dimension ref="A1"/><sheetData>
        ${rows.map((cells) => `<row>${cells}</row>`).join('')}</sheetData></worksheet>`,
    });

  test('wrong dimensions, no addresses, cached formulas, long ids and spelled dates', async () => {
    const content = await sheet(
      ['sum', 'id', 'at', 'note'].map(text).join(''),
      `<c><f>1+1</f><v>2</v></c><c><v>9007199254740995</v></c><c t="d"><v>2024-09-18T04:09:10</v></c>
       <c t="inlineStr"><is><r><t>a_x000D_</t></r><r><t>b</t></r><rPh><t>c</t></rPh></is></c>`,
    );
    expect(await records('a.xlsx', content)).toEqual([
      { sum: 2, id: '9007199254740995', at: '2024-09-18 04:09:10', note: 'a\rb' },
    ]);
  });

  test('a formula with no saved value is a bad row, not an empty cell', async () => {
    const content = await sheet(text('n'), '<c><f>1+1</f><v/></c>');
    expect(await refusal('a.xlsx', content)).toMatch(/^BAD_ROW.*line 2.*no saved value/);
  });

  test('such a formula fails no read that leaves its column out', async () => {
    const content = await sheet(text('id') + text('n'), '<c><v>7</v></c><c><f>1+1</f><v/></c>');
    expect(await records('a.xlsx', content, { columns: ['id'] })).toEqual([{ id: 7 }]);
    expect(await refusal('a.xlsx', content, { columns: ['N'] })).toMatch(/no saved value/);
  });

  test('the 0 that is saved for a formula yet to be calculated is no value', async () => {
    const parts = fixedParts('Data');
    const book = (...values: number[]) =>
      zip({
        ...parts,
        'xl/workbook.xml': parts['xl/workbook.xml']!.replace(
          '</workbook>',
          '<calcPr fullCalcOnLoad="1"/>$&',
        ),
        [SHEET_PATH]: `<worksheet><sheetData><row>${text('n')}</row>
          ${values.map((value) => `<row><c><f>B1</f><v>${value}</v></c></row>`).join('')}
          </sheetData></worksheet>`,
      });
    expect(await refusal('a.xlsx', await book(0, 0))).toMatch(/^BAD_ROW.*line 2.*no saved value/);
    expect(await records('a.xlsx', await book(2, 0))).toEqual([{ n: 2 }, { n: 0 }]);
  });
});

test.each([
  ['General', 'number'],
  ['[Red]#,##0.00 "days"', 'number'],
  ['#,##0 USD', 'number'],
  ['0.00E+00', 'number'],
  ['[$-409]d\\-mmm\\-yy;@', 'date'],
  ['mmmm', 'date'],
  ['[=0]"";dd/mm/yyyy', 'date'],
  ['General;dd/mm/yyyy', 'number'],
  ['DD.MM.YYYY HH:MM:SS.000', 'timestamp'],
  ['h:mm AM/PM', 'time'],
  ['[mm]:ss', 'duration'],
])('the format %s shows a %s', (format, showing) => {
  expect(showingOf(format)).toBe(showing);
});
