import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { zip } from '../../support/archives.ts';
import { read, refusal } from '../formats/reading.ts';

test.each([
  ['a.gz', gzipSync('{"n":1,"m":2}\r\n{"n":3,"m":4}\r\n'), /JSON Lines.*format: "jsonl"/],
  ['a.csv', '{"error":"denied","code":5}', /JSON\..*format: "json"/],
  ['a.txt', '\n[\n {\n  "n": 1\n }\n]\n', /JSON\..*format: "json"/],
  ['a.dat', '<?xml version="1.0"?>\n<r/>\n', /format: "xml"/],
  ['a.csv', '<!DOCTYPE html>\n<p>Log in</p>\n', /web page/],
  ['a.csv', '<h1>502 Bad Gateway</h1>', /web page/],
  ['a.csv', '<Error><Code>AccessDenied</Code></Error>', /format: "xml"/],
  ['a.csv', '[]\n', /format: "json"/],
])('a document in %s is not read as CSV', async (name, content, message) => {
  expect(await refusal(name, content)).toMatch(message);
});

test.each([
  ['{id},<b>\n1,2\n', {}],
  ['<TICKER>,<DAY>\nK,2\n', {}],
  ['{"n":1}\t2\n', { header: false }],
  ['<html>,n\n1,2\n', { format: 'csv' }],
])('%j is CSV with the options %j', async (text, options) => {
  expect((await read('a.csv', text, options)).rows).toEqual([[expect.anything(), 2]]);
});

test('a packed file under the name of a text is not blamed on its encoding', async () => {
  expect(await refusal('a.csv', gzipSync('n\n1\n'))).toMatch(/^BAD_FILE.*a gzip file/);
  expect(await refusal('a.json', await zip({ a: '1' }))).toMatch(/^BAD_FILE.*workbook or a zip/);
  expect(await refusal('a.tar.gz', gzipSync('n'))).toMatch(/^BAD_FILE.*packed as ".tar"/);
});
