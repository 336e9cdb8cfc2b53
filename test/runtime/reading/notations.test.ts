// A stored number has a decimal point, whatever the notation of the text that is read with it.
import { expect, test } from 'vitest';
import { folder, runScript } from '../../support/run-script.ts';
import { workbookOf } from '../../support/workbooks.ts';

const workbook = (...values: unknown[]) =>
  workbookOf({ Sheet1: [['k', 'a'], ...values.map((a) => ['p', a])] });
const json = (...values: unknown[]) => JSON.stringify(values.map((a) => ({ k: 'p', a })));
const csv = (text: string) => `k;a\nq;${text}\n`;

const DOUBLE = {
  schema: [
    ['k', 'STRING'],
    ['a', 'DOUBLE'],
  ],
};
const COMMA = { decimalSeparator: ',' };

async function column(files: Record<string, string | Buffer>, options: object) {
  const script = `DatasetUtil.readFiles("*", ${JSON.stringify(options)})`;
  const { result, error } = await runScript(script, { root: folder(files) });
  return result?.rows.map((row) => row[1]) ?? `${error?.code}: ${error?.message}`;
}

test.each([
  [{ '1.xlsx': workbook(1.234), '2.xlsx': workbook('2,5') }, {}, [1.234, 2.5]],
  [{ '1.xlsx': workbook(1.234), '2.csv': csv('2,5') }, DOUBLE, [1.234, 2.5]],
  [{ '1.json': json(1.234), '2.csv': csv('1.000') }, COMMA, [1.234, 1000]],
  [{ '1.json': json(1.234), '2.csv': csv('2,5') }, { ...COMMA, ...DOUBLE }, [1.234, 2.5]],
  [{ '1.json': json('7'), '2.csv': csv('1.000') }, { ...COMMA, ...DOUBLE }, [7, 1000]],
  [{ '1.json': json(7), '2.csv': csv('8') }, {}, [7, 8]],
  [{ '1.json': json(2.5), '2.csv': csv('1.000') }, {}, ['2.5', '1.000']],
  [{ '1.csv': csv('1,250'), '2.csv': 'k,a\nr,2.5\n' }, {}, ['1,250', '2.5']],
  [{ '1.csv': csv('1.200'), '2.csv': 'k,a\nr,2.5\n' }, {}, ['1.200', '2.5']],
  [{ '1.csv': csv('1.25'), '2.csv': 'k,a\nr,2.5\n' }, {}, [1.25, 2.5]],
  [{ '1.xlsx': workbook('1,250', 2.5) }, {}, ['1,250', '2.5']],
  [{ '1.xlsx': workbook('1,250', 2.5, '1,000.5') }, {}, [1250, 2.5, 1000.5]],
  [{ '1.json': json(7), '2.csv': csv('007') }, {}, ['7', '007']],
  [{ '1.json': json(2.5, '7') }, { ...COMMA, ...DOUBLE }, [2.5, 7]],
])('each file keeps its own notation: case %#', async (files, options, expected) => {
  expect(await column(files, options)).toEqual(expected);
});

test.each([
  [7, '1.000'],
  [2.5, '1,000'],
])('%j beside the text %j is not guessed at', async (...values) => {
  const refusal = await column({ '1.json': json(...values) }, { ...COMMA, ...DOUBLE });
  expect(refusal).toMatch(/^AMBIGUOUS: .*"1.000".*both numbers and texts/);
});
