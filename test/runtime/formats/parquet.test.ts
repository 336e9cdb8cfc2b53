import { readFileSync } from 'node:fs';
import path from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { folder } from '../../support/run-script.ts';
import { records, refusal } from './reading.ts';

async function parquet(select: string) {
  const file = path.join(folder(), 'a.parquet');
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`COPY (${select}) TO '${file}'`);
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

test('a value that does not fit the schema names its row', async () => {
  const content = await parquet('SELECT unnest([1.0, 2.5]) AS n');
  expect(await refusal('a.parquet', content, { schema: [['n', 'INT']] })).toMatch(/line 2.*2\.5/);
});

test('a cut-off or damaged file is a fault of the data', async () => {
  const content = await parquet('SELECT range::VARCHAR AS n FROM range(5000)');
  expect(await refusal('a.parquet', content.subarray(0, -9))).toMatch(/^BAD_FILE.*cut off/);
  expect(await refusal('a.parquet', content.fill(255, 4, 400))).toMatch(/^BAD_FILE.*damaged/);
});
