import { readFileSync } from 'node:fs';
import path from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { describe, expect, test } from 'vitest';
import { folder, resultOf, runScript } from '../../support/run-script.ts';
import { read, records, refusal, report } from './reading.ts';

async function parquet(select: string, settings = 'FORMAT parquet') {
  const file = path.join(folder(), 'a.parquet');
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`COPY (${select}) TO '${file}' (${settings})`);
  connection.closeSync();
  return readFileSync(file);
}

test('types that we lack keep their values', async () => {
  const content =
    await parquet(`SELECT '007' AS line, 0.1::FLOAT AS f, 18446744073709551615::UBIGINT AS u,
    '2024-09-18 04:09:08.123456789'::TIMESTAMP_NS AS ns, '2024-09-18 04:00:00Z'::TIMESTAMPTZ AS "at",
    [1, 2] AS list, {'a': 'b'} AS struct`);
  expect(await records('a.parquet', content, { timezone: 'Europe/Berlin' })).toEqual([
    {
      line: '007',
      f: 0.1,
      u: '18446744073709551615',
      ns: '2024-09-18 04:09:08.123456789',
      at: '2024-09-18 06:00:00',
      list: '[1,2]',
      struct: '{"a":"b"}',
    },
  ]);
});

test('a nested FLOAT keeps its digits, and a nested time its moment', async () => {
  const content = await parquet(`SELECT [0.1::FLOAT, NULL] AS list, MAP {'k': 0.1::FLOAT} AS map,
    {'FLOAT': 0.1::FLOAT, 'a FLOAT, "b"': [{'c': 0.3::FLOAT, 'n': 1}]} AS struct,
    ['2024-09-18 04:00:00Z'::TIMESTAMPTZ] AS times`);
  expect(await records('a.parquet', content, { timezone: 'Europe/Berlin' })).toEqual([
    {
      list: '[0.1,null]',
      map: '{"k":0.1}',
      struct: JSON.stringify({ FLOAT: 0.1, 'a FLOAT, "b"': [{ c: 0.3, n: 1 }] }),
      times: '["2024-09-18 04:00:00+00"]',
    },
  ]);
});

test("Hive's timestamps keep their nanoseconds, and their years past 2262", async () => {
  const content = await parquet(
    `SELECT '2024-09-18 00:00:00.123456'::TIMESTAMP AS fine, '9999-12-31 10:00'::TIMESTAMP AS far`,
    'write_timestamp_as_int96 true, compression uncompressed',
  );
  expect((await read('a.parquet', content)).types).toEqual(['TIMESTAMP', 'TIMESTAMP']);
  const nanoseconds = Buffer.from(BigInt64Array.of(123_456_000n).buffer);
  content.writeBigInt64LE(123_456_789n, content.indexOf(nanoseconds));
  expect(await read('a.parquet', content)).toMatchObject({
    types: ['STRING', 'TIMESTAMP'],
    rows: [['2024-09-18 00:00:00.123456789', '9999-12-31 10:00:00']],
  });
});

test('a DECIMAL that would be rounded is refused, unless it is left out', async () => {
  const content = await parquet('SELECT 1 AS id, 1.5::DECIMAL(37,3) AS big');
  // In the footer, a scale and a precision are each a field's mark and twice the number.
  const widened = Buffer.from(
    content.toString('latin1').replaceAll('\x15\x06\x15\x4a', '\x15\x06\x15\x4e'),
    'latin1',
  );
  expect(await refusal('a.parquet', widened)).toMatch(/^INPUT_LIMIT.*"big"/);
  expect(await refusal('a.parquet', widened, { columns: ['BIG'] })).toMatch(/^INPUT_LIMIT/);
  expect(await records('a.parquet', widened, { columns: ['id'] })).toEqual([{ id: 1 }]);
});

test('a value that does not fit the schema names its row', async () => {
  const content = await parquet('SELECT unnest([1.0, 2.5]) AS n');
  expect(await refusal('a.parquet', content, { schema: [['n', 'INT']] })).toMatch(/line 2.*2\.5/);
});

test('a cut-off or damaged file is a fault of the data', async () => {
  const content = await parquet('SELECT range::VARCHAR AS n FROM range(5000)');
  expect(await refusal('a.parquet', content.subarray(0, -9))).toMatch(/^BAD_FILE.*cut off/);
  expect(await refusal('a.parquet', content.fill(255, 4, 400))).toMatch(/^BAD_FILE.*damaged/);
});

test('small files keep their names and lines, whatever their columns are called', async () => {
  const root = folder({
    'a.parquet': await parquet('SELECT unnest([7, 8]) AS file_index, 0 AS file_row_number'),
    'b.parquet': await parquet('SELECT 9 AS file_index, 0 AS file_row_number'),
    'c.parquet': await parquet('SELECT 0 AS file_row_number, 0.5 AS file_index'),
  });
  const options = '{ fileNameColumn: "file", lineNumberColumn: "at" }';
  expect((await resultOf(`DatasetUtil.readFiles("*.parquet", ${options})`, { root })).rows).toEqual(
    [
      [7, 0, 'a.parquet', 1],
      [8, 0, 'a.parquet', 2],
      [9, 0, 'b.parquet', 1],
      [0.5, 0, 'c.parquet', 1],
    ],
  );
});

test('among several files, the damaged one is blamed', async () => {
  const content = await parquet('SELECT range::VARCHAR AS n FROM range(5000)');
  const damaged = Buffer.from(content).fill(255, 4, 400);
  const root = folder({ 'a.parquet': content, 'b.parquet': damaged, 'c.parquet': content });
  const { error } = await runScript('DatasetUtil.readFiles("*.parquet")', { root });
  expect(error.message).toMatch(/b\.parquet is cut off, damaged/);
});

describe('a large file', async () => {
  const content = await parquet(
    'SELECT range AS n, md5(range::VARCHAR) AS text FROM range(300000)',
  );

  test('keeps its order through verbs and callbacks', async () => {
    const verbs = `.addColumn("next", (row) => row.n + 1).distinct()
      .filter((row, index) => row.n !== index || row.at !== row.next)`;
    expect(await read('a.parquet', content, { lineNumberColumn: 'at' }, '.head(1)')).toMatchObject({
      rows: [[0, 'cfcd208495d565ef66e7dff9f98764da', 1]],
    });
    expect((await read('a.parquet', content, { lineNumberColumn: 'at' }, verbs)).rowCount).toBe(0);
  });

  test('is refused for a damaged page that the script would not use', async () => {
    const damaged = Buffer.from(content).fill(
      255,
      (content.length / 2) | 0,
      content.length - 100_000,
    );
    const { error } = await report('a.parquet', damaged, {}, '.head(1)');
    expect(error.message).toMatch(/a\.parquet is cut off, damaged/);
  });
});
