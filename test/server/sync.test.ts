import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { millrace } from '../support/command-line.ts';
import { addFiles, folder } from '../support/folders.ts';
import { ADMIN_TOKEN, serve, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => void (server = await serve()));
afterAll(() => server.stop());

const sync = (cwd: string, args: string, token = ADMIN_TOKEN) =>
  millrace(args.split(' '), { cwd, env: { MILLRACE_URL: server.url, MILLRACE_TOKEN: token } });

test('what is pushed is pulled the same, and pushing it again changes nothing', async () => {
  const declared = { description: 'Grüße', variables: [{ type: 'number', name: 'N', default: 1 }] };
  const here = folder({ 'one.js': '[{ N }]\r\n', 'one.source.json': JSON.stringify(declared) });
  expect((await sync(here, 'push . --note First')).stdout).toBe('one.js: saved as version 1\n');
  expect(await server.must('GET /sources/one')).toMatchObject({ ...declared, note: 'First' });

  const there = folder();
  expect((await sync(there, 'pull')).stdout).toMatch(/^daily-files: wrote.*\none: wrote version 1/);
  expect(readFileSync(`${there}/one.js`, 'utf8')).toBe('[{ N }]\r\n');
  expect(JSON.parse(readFileSync(`${there}/one.source.json`, 'utf8'))).toEqual(declared);
  expect((await sync(there, 'push one.js')).stdout).toMatch(/unchanged at version 1/);
});

test("neither side overwrites the other's changes unless forced", async () => {
  const here = folder({ 'both.js': '1' });
  await sync(here, 'push both.js');
  addFiles(here, { 'both.js': '2' });
  expect((await sync(here, 'push both.js')).stdout).toMatch(/saved as version 2/);

  await server.must('PUT /sources/both', { script: '"browser"', baseVersion: 2 });
  addFiles(here, { 'both.js': '"git"' });
  const [pushed, pulled] = [await sync(here, 'push both.js'), await sync(here, 'pull both')];
  expect([pushed.exitCode, pulled.exitCode]).toEqual([1, 1]);
  expect(pushed.stderr).toMatch(/version 3, by system.*--force/);
  expect(readFileSync(`${here}/both.js`, 'utf8')).toBe('"git"');

  expect((await sync(here, 'push both.js --force')).stdout).toMatch(/saved as version 4/);
});

test('a bad script is named, and the others still go', async () => {
  const here = folder({ 'a.js': '(', 'b.js': '1', 'b.source.json': '{', 'c.js': '1' });
  const { exitCode, stdout, stderr } = await sync(here, 'push .');
  expect([exitCode, stdout]).toEqual([1, 'c.js: saved as version 1\n']);
  expect(stderr).toMatch(/^a\.js: Line 1: .*\nb\.js: Can't read b\.source\.json/);
  expect((await sync(here, 'pull', 'wrong')).stderr).toMatch(/^error: .*valid API token/);
});
