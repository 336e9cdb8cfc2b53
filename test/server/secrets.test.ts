import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Vault } from '../../server/secrets/vault.ts';
import { millrace } from '../support/command-line.ts';
import { filesIn, folder } from '../support/folders.ts';
import { startWebhook } from '../support/receivers.ts';
import { PASSWORD, serve, serveProcess } from '../support/server.ts';
import { onPostgres, storeFor } from '../support/store.ts';

const SECRET = 'open-sesame-71';
const URL = `postgres://loader:${SECRET}@127.0.0.1:1/shop`;
const variables = [
  { name: 'KEY', type: 'secret', required: true },
  { name: 'DB_PASSWORD', type: 'string' },
  { name: 'PLAIN', type: 'string' },
];
const values = { KEY: SECRET, DB_PASSWORD: `${SECRET}!`, PLAIN: 'shown' };

test.skipIf(onPostgres)('a secret is in no answer, no log and no file of the store', async () => {
  await using server = await serveProcess({ env: { MILLRACE_LOG_LEVEL: 'debug' } });
  await server.must('POST /connections', { name: 'db', url: URL });
  await server.user('ada', 'viewer');
  const token = (await server.must('POST /tokens', { name: 't' })).secret;
  const script = 'console.log(KEY, DB_PASSWORD); [{ text: "key " + KEY }]';
  const answers = [await server.dataset('s', script, { variables, values })];
  expect(answers[0]).toMatchObject({ values: { PLAIN: 'shown' }, secrets: ['KEY', 'DB_PASSWORD'] });
  answers.push(await server.must('PATCH /datasets/s', { values }), await server.run('s'));
  answers.push(await server.must('POST /previews', { dataset: 's' }));
  for (const path of [
    'connections',
    'audit',
    'runs',
    'datasets/s/profile',
    'datasets/s/download',
  ]) {
    answers.push((await server.call(`GET /${path}`)).text);
  }
  expect((await server.must('GET /datasets/s/rows')).rows).toEqual([['key ***']]);
  expect((await server.must('GET /datasets/s/rows?search=sesame')).rowCount).toBe(0);
  await server.kill();

  const stored = filesIn(server.data)
    .filter((name) => name.startsWith('store.db'))
    .map((name) => readFileSync(`${server.data}/${name}`, 'latin1'));
  const everything = JSON.stringify([answers, server.printed, stored]);
  expect(stored.join()).toContain('shown');
  for (const secret of [SECRET, PASSWORD, token]) expect(everything.includes(secret)).toBe(false);
  expect(statSync(`${server.data}/secret.key`).mode & 0o077).toBe(0);
});

test('a secret is kept when left out, and never passes to a variable that is shown', async () => {
  await using server = await serve();
  await server.dataset('s', '[{ n: KEY.length }]', { variables, values });
  await server.must('PATCH /datasets/s', { values: { PLAIN: 'new', DB_PASSWORD: null } });
  expect((await server.must('GET /datasets/s')).secrets).toEqual(['KEY']);
  expect((await server.run('s')).result.rows).toEqual([[SECRET.length]]);

  const shown = [{ name: 'KEY', type: 'string' }];
  await server.must('PUT /sources/s', { script: '[{ KEY }]', variables: shown, baseVersion: 1 });
  expect((await server.must('PATCH /datasets/s', { version: 2 })).values).toEqual({});
});

test('what is sealed opens only with its key, for its owner, and unchanged', () => {
  const vault = new Vault('one key');
  const sealed = vault.seal('päss', 'a');
  expect(vault.open(sealed, 'a')).toBe('päss');
  expect(vault.seal('päss', 'a')).not.toBe(sealed);
  const changed = Buffer.from(sealed, 'base64');
  changed[changed.length - 1]! ^= 1;
  expect(() => vault.open(changed.toString('base64'), 'a')).toThrow(/authenticate/);
  expect(() => vault.open(sealed, 'b')).toThrow(/authenticate/);
  expect(() => new Vault('another').open(sealed, 'a')).toThrow(/authenticate/);
});

describe('the key', () => {
  test('may come from the environment, and then no file holds it', async () => {
    const data = folder();
    await (await serve({ data, secretKey: 'a phrase that is long' })).stop();
    expect(filesIn(data)).not.toContain('secret.key');
    await expect(serve({ data, secretKey: 'another that is long' })).rejects.toThrow(
      /key in MILLRACE_SECRET_KEY is not this store's/,
    );
    await (await serve({ data, secretKey: 'a phrase that is long' })).stop();
  });

  test('stops the start when lost or wrong, and a reset loses only the secrets', async () => {
    const data = folder();
    const first = await serve({ data });
    await first.must('POST /connections', { name: 'db', url: URL });
    await first.dataset('s', '1', { variables, values });
    await first.must('POST /alert-destinations', { name: 'hook', url: (await startWebhook()).url });
    await first.stop();
    const env = { MILLRACE_STORE: await storeFor(data) };
    expect((await millrace(['reset-key', '--data', data], { env })).stderr).toMatch(
      /nothing was changed/,
    );

    writeFileSync(`${data}/secret.key`, 'wrong');
    await expect(serve({ data })).rejects.toThrow(/secret\.key is not this store's/);
    rmSync(`${data}/secret.key`);
    await expect(serve({ data })).rejects.toThrow(/missing from .*secret\.key.*millrace reset-key/);

    const reset = await millrace(['reset-key', '--data', data], { env });
    expect(reset.stdout).toMatch(/connections: db\n +data sets: s\n +alert destinations: hook/);
    await using second = await serve({ data });
    expect((await second.must('POST /alert-destinations/hook/test')).message).toMatch(
      /Enter it again/,
    );
    expect((await second.run('s')).error.message).toMatch(/KEY needs a value/);
    await second.must('PATCH /datasets/s', { values });
    expect((await second.run('s')).status).toBe('succeeded');
  });
});
