import { expect, test } from 'vitest';
import { read, refusal } from '../../support/in-process.ts';

test.each([
  ['no semicolon', ''],
  ['a later semicolon', '<r><n>a;b</n></r>\n'],
])('a bare & is named on its own line, with %s after it', async (_, later) => {
  const text = `<rows>\n<r n="Salt & pepper"/>\n<r n="Tea"/>\n${later}</rows>\n`;
  expect(await refusal(read(text, { format: 'xml' }))).toMatch(/line 2: this XML has a bare &/);
});

test.each([
  ['json', '{"error":{"code":429,"message":"Slow down"}}', '$'],
  ['json', '{"status":404,"error":"Not Found","path":"/day"}', '$'],
  ['xml', '<Error><Code>NoSuchKey</Code><Key>day.xml</Key></Error>', 'Error'],
])("a service's error is no row: %s %s", async (format, text, documentPath) => {
  expect(await refusal(read(text, { format }))).toContain(`documentPath: "${documentPath}"`);
  expect((await read(text, { format, documentPath })).rows).toHaveLength(1);
});

test('a record that has an error among its fields is a row', async () => {
  expect((await read('{"job":"a","error":"late"}', { format: 'json' })).rows).toHaveLength(1);
});

test('records under codes are not one wide row', async () => {
  const keyed = (...codes: string[]) =>
    JSON.stringify(Object.fromEntries(codes.map((code) => [code, { town: 'York' }])));
  const many = read(keyed('a', 'b', 'c', 'd', 'e'), { format: 'json' });
  expect(await refusal(many)).toContain('keys may stand for rows');
  expect((await read(keyed('from', 'to'), { format: 'json' })).rows).toHaveLength(1);
});
