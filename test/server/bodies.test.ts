import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readSettings } from '../../server/settings.ts';
import { millrace } from '../support/command-line.ts';
import { folder } from '../support/folders.ts';
import { ADMIN_TOKEN, serve, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => void (server = await serve()));
afterAll(() => server.stop());

test.each(['daily sales', 'sales.v2', 'Umsätze', 'बिक्री', '売'.repeat(66)])(
  'the name %s works from the source to the download',
  async (name) => {
    const inUrl = encodeURIComponent(name);
    await server.dataset(name, '[{ n: 1 }]');
    expect((await server.run(inUrl)).dataset).toBe(name);
    const { text, headers } = await server.call(`GET /datasets/${inUrl}/download`);
    expect(text).toBe('n\n1\n');
    expect(decodeURIComponent(headers.get('content-disposition')!)).toContain(`${name}.csv`);
  },
);

test('such names are pulled as files, and a folder that will not do is named', async () => {
  await server.must('POST /sources', { name: 'März 24', script: '1' });
  const cwd = folder({ taken: 'a file' });
  const options = { cwd, env: { MILLRACE_URL: server.url, MILLRACE_TOKEN: ADMIN_TOKEN } };
  await millrace(['pull', 'März 24'], options);
  expect(readdirSync(cwd)).toContain('März 24.source.json');
  const { stderr } = await millrace(['pull', 'März 24', '--dir', 'taken'], options);
  expect(stderr).toMatch(/^März 24: Can't write taken/);
});

test.each(['', '..', '.hidden', 'a/b', 'a\\b', 'end ', 'a\n', 'a"b', 'a%20', '売'.repeat(67)])(
  'the name %j is refused',
  async (name) => {
    expect((await server.call('POST /sources', { name, script: '1' })).status).toBe(400);
  },
);

test('with no variables declared, values keep their types', async () => {
  const values = { N: 5, TEXT: '5', FLAG: false, LIST: [1, 2], NONE: null };
  const script = '[{ all: JSON.stringify({ N, TEXT, FLAG, LIST, NONE }) }]';
  const { result } = await server.must('POST /previews', { script, values });
  expect(JSON.parse(result.rows[0][0])).toEqual(values);
});

const post = (body: string | Buffer) =>
  server.call('POST /previews', undefined, {
    body: body as string,
    headers: { 'content-type': 'application/json' },
  });

test('a number is taken as text, unless it has lost digits', async () => {
  const body = (id: string) =>
    `{"script":"[{ID}]","variables":[{"name":"ID","type":"string"}],"values":{"ID":${id}}}`;
  expect((await post(body('3306'))).body.result.rows).toEqual([['3306']]);
  expect((await post(body('12345678901234567891'))).body.error.message).toMatch(/ID must be text/);
});

test('a body may start with a byte order mark, and must be UTF-8', async () => {
  const body = '{"script":"[{ month: `März` }]"}';
  expect((await post(`\uFEFF${body}`)).body.result.rows).toEqual([['März']]);
  expect((await post(Buffer.from(body, 'latin1'))).body.error.message).toMatch(/as UTF-8/);
});

test('an empty option has its default, so the server stays on loopback', () => {
  expect(readSettings({ host: '', port: '', store: '' }, {})).toMatchObject({
    host: '127.0.0.1',
    port: 4780,
    store: undefined,
  });
});
