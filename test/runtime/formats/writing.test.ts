import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import * as xlsx from '@e965/xlsx';
import { expect, test } from 'vitest';
import { folder, resultOf, runScript } from '../../support/run-script.ts';

const table = `DatasetUtil.sql(\`select * from (values
  ('a "b", <c>' || chr(13) || chr(10) || '_x0041_ 東京', 9007199254740995, 0.1::double + 0.2::double,
    12345678901234567890.12::decimal(22,2), true, date '2024-09-18', timestamp '2024-09-18 04:09:08.123456'),
  ('00417', -1, 1e300, -0.05, false, date '1850-01-01', timestamp '2024-09-18 04:09:08.5'),
  ('x', null, null, null, null, null, null)
) t("the text", id, ratio, total, ok, "day", "at")\`)`;

async function written(source: string, name: string, options = {}) {
  const root = folder();
  const script = `${source}.writeToFile("${name}", ${JSON.stringify(options)})`;
  expect((await runScript(script, { root })).error).toBeNull();
  return readFileSync(path.join(root, name));
}

test.each(['a.csv', 'a.tsv', 'a.json', 'a.jsonl', 'a.parquet', 'a.xlsx'])(
  '%s reads back the same',
  async (name) => {
    const expected = await resultOf(table);
    const schema = JSON.stringify(expected.columns.map((column) => [column.name, column.type]));
    const root = folder({ [name]: await written(table, name) });
    const back = await resultOf(`DatasetUtil.readFile("${name}", { schema: ${schema} })`, { root });
    expect(back).toEqual(expected);
  },
);

test('Parquet keeps the column types', async () => {
  const source = `${table}.addColumn("bytes", new Uint8Array([0, 255]))`;
  const root = folder({ 'a.parquet': await written(source, 'a.parquet') });
  expect(await resultOf('DatasetUtil.readFile("a.parquet")', { root })).toEqual(
    await resultOf(source),
  );
});

test('JSON is a list, also of no rows', async () => {
  expect(JSON.parse(String(await written(table, 'a.json')))).toHaveLength(3);
  expect(JSON.parse(String(await written(`${table}.head(0)`, 'a.json')))).toEqual([]);
});

const formulas = ['=1+1', '@SUM(A1)', '-2+3', ' =1', '-5.5', '+4930123', '-', 'a=b'];
const risky = `DatasetUtil.fromRows(${JSON.stringify(formulas.map((text) => ({ '=h': text })))})`;

test('CSV keeps a spreadsheet from running text, unless told not to', async () => {
  const lines = async (options = {}) =>
    String(await written(risky, 'a.csv', options))
      .trimEnd()
      .split('\n');
  expect(await lines()).toEqual([
    "'=h",
    "'=1+1",
    "'@SUM(A1)",
    "'-2+3",
    "' =1",
    '-5.5',
    '+4930123',
    '-',
    'a=b',
  ]);
  expect(await lines({ escapeFormulas: false, header: false })).toEqual(formulas);
});

test('in Excel such text is text, unchanged', async () => {
  const { Sheets } = xlsx.read(await written(risky, 'a.xlsx', { sheet: 'R&D' }), { dense: true });
  const cells = Sheets['R&D']!['!data']!.flat().map(({ t, v, f }) => [t, v, f]);
  expect(cells).toEqual(['=h', ...formulas].map((text) => ['s', text, undefined]));
});

test.each([
  ['a preview', `${table}.writeToFile("a.csv")`, 'preview', undefined],
  ['an unknown extension', `${table}.writeToFile("a.xls")`, 'run', 'BAD_ARGUMENT'],
  [
    'too long a cell',
    'DatasetUtil.fromRows([{ a: "x".repeat(40000) }]).writeToFile("a.xlsx")',
    'run',
    'BAD_VALUE',
  ],
  [
    'too many rows',
    'DatasetUtil.sql("from range(1048576)").writeToFile("a.xlsx")',
    'run',
    'BAD_VALUE',
  ],
] as const)('%s writes nothing', async (_, script, mode, code) => {
  const root = folder();
  expect((await runScript(script, { root, mode })).error?.code).toBe(code);
  expect(readdirSync(root)).toEqual([]);
});
