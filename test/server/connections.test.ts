import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { postgres } from '../support/databases.ts';
import { folder } from '../support/folders.ts';
import { available } from '../support/programs.ts';
import { serve, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => void (server = await serve()));
afterAll(() => server.stop());

const tryUrl = (url: string) => server.must('POST /connection-tests', { url });

describe.skipIf(!available('postgres'))('a database', () => {
  test('is tested with words for what is wrong, and none of the password', async () => {
    const { url, name, password } = await postgres();
    expect(await tryUrl(url)).toMatchObject({ ok: true });
    const unknown = await tryUrl(url.replace(`/${name}`, '/nowhere'));
    expect(unknown).toEqual({ ok: false, message: expect.stringContaining('nowhere') });
    const denied = await tryUrl(url.replace(password, 'not-the-password'));
    expect(denied.ok).toBe(false);
    expect(denied.message).not.toContain('not-the-password');
  });

  test('keeps its password when the URL comes back as it was shown', async () => {
    const { url, password } = await postgres();
    const shown = await server.must('POST /connections', { name: 'shop', url });
    expect(shown.url).toBe(url.replace(`:${password}`, ''));
    await server.must('PATCH /connections/shop', { url: shown.url, description: 'The shop' });
    expect(await server.must('POST /connections/shop/test')).toMatchObject({ ok: true });

    await server.must('PATCH /connections/shop', { url: url.replace(password, 'changed') });
    expect(await server.must('POST /connections/shop/test')).toMatchObject({ ok: false });
  });
});

test('a named folder is tested', async () => {
  expect(await tryUrl(`file://${folder()}`)).toMatchObject({ ok: true });
  expect(await tryUrl(`file://${folder()}/none`)).toMatchObject({ ok: false });
});

test.each(['oracle://u:hunter2@h/d', 'mysql://u:hunter2#x@h/d', 'sqlite:', 'hunter2'])(
  'the URL %s is refused without being repeated',
  async (url) => {
    const answer = await server.call('POST /connections', { name: 'bad', url });
    expect([400, 422]).toContain(answer.status);
    expect(answer.text).not.toContain('hunter2');
  },
);

test("a connection that data sets name can't be deleted, and says which", async () => {
  await server.must('POST /connections', { name: 'drop', url: `file://${folder()}` });
  const variables = [{ name: 'IN', type: 'path' }];
  await server.dataset('by-script', "FileUtils.listFiles('drop://*')");
  await server.dataset('by-value', '1', { variables, values: { IN: 'drop://in' } });
  await server.dataset('neither', '"dropped" // drop');
  const answer = await server.call('DELETE /connections/drop');
  expect(answer.body.error.message).toMatch(/in use by: by-script, by-value\./);
});

test('kept secrets stay through an edit, and never follow it to another server', async () => {
  const url = 's3://key:se%2Fcret@bucket/in?endpoint=http://127.0.0.1:1&sessionToken=token';
  const shown = await server.must('POST /connections', { name: 'kept', url });
  expect(shown.secrets.sort()).toEqual(['password', 'sessionToken']);
  const keep = ['password'];
  for (const [from, to] of [
    ['bucket', 'other'],
    ['key@', 'other@'],
    ['127.0.0.1', 'localhost'],
  ]) {
    const moved = { url: shown.url.replace(from, to), keep };
    expect((await server.call('PATCH /connections/kept', moved)).status).toBe(400);
  }
  const edited = { url: shown.url.replace('/in', '/out'), keep };
  expect(await server.must('PATCH /connections/kept', edited)).toMatchObject({
    url: edited.url,
    secrets: ['password'],
  });
});
