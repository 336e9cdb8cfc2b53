import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { folder, newMemory, resultOf, runScript } from '../../support/run-script.ts';

const fates = ({ files }) => files.map((file) => `${path.basename(file.path)} ${file.status}`);

describe('readFiles', () => {
  test('joins by name, types the files together and tells where each row is from', async () => {
    const root = folder({
      'a.csv': 'day,n\n06/09/2024,1\n',
      'b.csv': 'day,n\n"07/09/2024",2\n,\n08/09/2024,3\n',
      'c.csv': 'day,n\n',
      'd.csv': 'Title\n\nN;Day\n\n4,5;18/09/2024\n',
    });
    const options = '{ fileNameColumn: "file", lineNumberColumn: "line" }';
    const report = await runScript(`DatasetUtil.readFiles("*.csv", ${options})`, { root });
    expect(report.result.rows).toEqual([
      ['2024-09-06', 1, 'a.csv', 2],
      ['2024-09-07', 2, 'b.csv', 2],
      ['2024-09-08', 3, 'b.csv', 4],
      ['2024-09-18', 4.5, 'd.csv', 5],
    ]);
    expect(report.files.map(({ rows }) => rows)).toEqual([1, 2, 0, 1]);
    expect(report.files[3].detected).toEqual({
      format: 'csv',
      delimiter: ';',
      skipRows: 2,
      dateFormat: 'dd/MM/yyyy',
    });
  });

  test('keeps order and lines over many files, of which one is odd', async () => {
    const files = Array.from({ length: 120 }, (_, i) => [
      `${1000 + i}.csv`,
      `id,note\n${i === 77 ? '\n' : ''}${`${i},"x\ny"\n`.repeat(100)}`,
    ]);
    const { rows } = await resultOf(
      `var t = DatasetUtil.readFiles("*.csv", { lineNumberColumn: "at" }).toRows();
       [{ count: t.length, astray: t.filter((row, i) =>
          row.id !== Math.floor(i / 100) || row.at !== 2 + (i % 100) * 2 + (row.id === 77)).length }]`,
      { root: folder(Object.fromEntries(files)) },
    );
    expect(rows).toEqual([[12_000, 0]]);
  });

  test.each([
    ['a ragged row', 'a,b\n1,2,3\n'],
    ['other columns', 'a,c\n1,2\n'],
  ])('with %s rejects that file, and the others are offered again', async (_, text) => {
    const root = folder({ 'a.csv': text, 'b.csv': 'a,b\n1,2\n', 'c.csv': 'a,b\n3,4\n' });
    const memory = newMemory();
    const script = 'try { DatasetUtil.readFiles("*.csv") } catch {}';
    const report = await runScript(script, { root, memory });
    expect([report.status, fates(report)]).toEqual(['degraded', ['a.csv rejected']]);
    expect([...memory.handled.keys()]).toEqual([path.join(root, 'a.csv')]);
  });

  test('of no files needs a schema', async () => {
    const { error } = await runScript('DatasetUtil.readFiles("*.csv")');
    expect(error.code).toBe('FILE_NOT_FOUND');
    const table = await resultOf('DatasetUtil.readFiles([], { schema: [["a", "INT"]] })');
    expect([table.types, table.rowCount]).toEqual([['INT'], 0]);
  });
});

describe('readFile', () => {
  const root = folder({
    'r[1].csv': 'n,note\n1,a\nx,b\n',
    'r1.csv': 'n\n9\n',
    'n=5/a.csv': 'n\n9\n',
    'old.csv': Buffer.from('n\n\xe9\n', 'latin1'),
  });

  test('reports rejected rows, and logs the columns that a schema leaves out', async () => {
    const options = '{ schema: [["N", "int"]], onBadRow: "reject" }';
    const report = await runScript(`DatasetUtil.readFile("r[1].csv", ${options})`, { root });
    expect(report).toMatchObject({
      status: 'degraded',
      result: { columns: [{ name: 'N', type: 'INT' }], rows: [[1]] },
      files: [{ rows: 1, rejectedRows: 1, rejects: [{ line: 3, column: 'N', text: 'x' }] }],
    });
    expect(report.log[0].message).toContain('left out "note"');
  });

  test('a folder named like a partition changes no value', async () => {
    expect((await resultOf('DatasetUtil.readFile("n=5/a.csv")', { root })).rows).toEqual([[9]]);
  });

  test('a year of chained unions gives every row', async () => {
    const script = `var day = DatasetUtil.readFile("r1.csv"), all = day;
      for (var i = 1; i < 365; i++) all = all.union(day); all`;
    expect((await resultOf(script, { root })).rowCount).toBe(365);
  });

  test('a second try with the right options lifts the rejection', async () => {
    const script = `try { DatasetUtil.readFile("old.csv") }
      catch { DatasetUtil.readFile("old.csv", { encoding: "latin1" }) }`;
    const report = await runScript(script, { root });
    expect([report.status, report.result.rows]).toEqual(['succeeded', [['é']]]);
  });

  test.each([
    '{ delimeter: ";" }',
    '{ encoding: "klingon" }',
    '{ dateFormat: "yyyy-mm-dd" }',
    '{ timezone: "Mars" }',
    '{ lineNumberColumn: "N" }',
  ])("%s is the script's fault and not the file's", async (options) => {
    const report = await runScript(`DatasetUtil.readFile("r1.csv", ${options})`, { root });
    expect([report.error.kind, fates(report)]).toEqual(['script', []]);
  });

  test('createDataTableFromTextFile takes flags as text and nulls for defaults', async () => {
    const call =
      'createDataTableFromTextFile("r1.csv", "false", null, "", null, "false", "\\n", null)';
    expect((await resultOf(`DatasetUtil.${call}`, { root })).rows).toEqual([['n'], ['9']]);
  });
});

describe('schemas', () => {
  const root = folder({ 'a.csv': 'Price,sku,day\n1.50,7,31/01/2024\n2,8,\n' });
  const withTable = (script) =>
    runScript(`var t = DatasetUtil.readFile("a.csv"); ${script}`, { root });
  const good = '[["sku", "DOUBLE"], ["price", "STRING"], ["day", "TIMESTAMP"]]';
  const bad = '[["sku", "INT"], ["price", "INT"], ["other", "DATE"]]';

  test('validateSchema gives the names, order and types, from the original text', async () => {
    const { result } = await withTable(`t.validateSchema(${good}) && t`);
    expect(result.columns.map(({ name }) => name)).toEqual(['sku', 'price', 'day']);
    expect(result.rows[0]).toEqual([7, '1.50', '2024-01-31 00:00:00']);
  });

  test('a file is rejected only if it fails every validateSchema', async () => {
    const failed = await withTable(`t.validateSchema(${bad}) || t`);
    expect([fates(failed), failed.result.rows[0]]).toEqual([
      ['a.csv rejected'],
      [1.5, 7, '2024-01-31'],
    ]);
    expect(failed.log.at(-1).message).toMatch(/line 2, column "Price": "1.50?"/);
    for (const [first, second] of [
      [good, bad],
      [bad, good],
    ]) {
      const report = await withTable(`t.validateSchema(${first}); t.validateSchema(${second})`);
      expect(fates(report)).toEqual(['a.csv read']);
    }
  });

  test('checkSchema gives the problems and rejects nothing', async () => {
    const { status, result } = await withTable(`t.checkSchema(${bad})`);
    expect([status, ...result.rows.map((row) => row.slice(0, 3))]).toEqual([
      'succeeded',
      ['other', null, null],
      ['day', null, null],
      ['Price', 2, '1.50'],
    ]);
  });

  test('cast refuses a value that would change', async () => {
    expect((await withTable('t.cast({ price: "DECIMAL(3,2)" })')).result.rows[1][0]).toBe('2.00');
    expect((await withTable('t.cast({ price: "INT" })')).error.code).toBe('BAD_VALUE');
  });
});
