import { afterAll, beforeAll, expect, test } from 'vitest';
import { freePort, until } from '../../support/programs.ts';
import { HOOK_SECRET, startMailServer, startWebhook } from '../../support/receivers.ts';
import { serve, type TestServer } from '../../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  const port = await freePort();
  server = await serve({ port, publicUrl: `http://127.0.0.1:${port}/` });
});
afterAll(() => server.stop());

const mail = { from: 'millrace@example.test', to: ['ada@example.test', 'bo@example.test'] };
const create = (name: string, url: string, fields = {}) =>
  server.must('POST /alert-destinations', { name, url, ...fields });
const tryOut = (name: string) => server.must(`POST /alert-destinations/${name}/test`);

test('a failed run is told by webhook and by mail, with a link and with no secret', async () => {
  const [hook, smtp] = [await startWebhook(), await startMailServer()];
  await create('chat', hook.url);
  await create('mail', `smtp://${smtp.host}`, mail);
  await server.dataset('leaky', 'throw new Error("Refused: " + KEY)', {
    variables: [{ name: 'KEY', type: 'secret' }],
    values: { KEY: 'hunter2-hunter2' },
  });
  const settings = { destinations: ['chat', 'mail'], events: ['failed'], overdueMinutes: 90 };
  expect(await server.must('PUT /datasets/leaky/alert-settings', settings)).toEqual(settings);
  const { id } = await server.run('leaky');
  const outbox = await until('both alerts', async () => {
    const { items } = await server.must('GET /alerts?dataset=leaky');
    return items.filter(({ deliveredAt }) => deliveredAt).length === 2 && items;
  });

  const link = `${server.url}/runs/${id}`;
  expect(hook.received).toMatchObject([
    { text: expect.stringContaining('Refused: '), runId: id, link },
  ]);
  expect(smtp.mails).toEqual([
    { to: mail.to, source: expect.stringContaining('Subject: Millrace: leaky failed') },
  ]);
  expect(JSON.stringify([hook.received, smtp.mails, outbox])).not.toContain('hunter2');
});

test("a destination's secrets are used, never shown, and kept through a change", async () => {
  const hook = await startWebhook();
  const shown = await create('guarded', hook.url.replace('//', '//bot:p%40ss@'));
  await server.must('PATCH /alert-destinations/guarded', { url: shown.url });
  expect(await tryOut('guarded')).toMatchObject({ ok: true });
  expect(hook.calls).toEqual([
    { path: `/${HOOK_SECRET}`, authorization: `Basic ${btoa('bot:p@ss')}` },
  ]);

  const stored = await server.services.store.selectFrom('destinations').selectAll().execute();
  const seen = [
    stored,
    await server.must('GET /alert-destinations'),
    await server.must('GET /audit'),
  ];
  expect(JSON.stringify(seen)).not.toMatch(/hook-secret|p%40ss/);
  await server.must('DELETE /alert-destinations/guarded');
  expect((await server.call('POST /alert-destinations/guarded/test')).status).toBe(404);
});

test('a mail password is sent in the clear only when that is asked for', async () => {
  const { host, logins } = await startMailServer();
  await create('strict', `smtp://bot:p%40ss%20word@${host}`, mail);
  expect([await tryOut('strict'), logins]).toEqual([
    { ok: false, message: expect.stringMatching(/TLS/) },
    [],
  ]);
  await create('lax', `smtp://bot:p%40ss%20word@${host}?tls=false`, mail);
  expect([(await tryOut('lax')).ok, logins]).toEqual([true, ['bot']]);
});

test('the test says what is wrong, without the password', async () => {
  const { host } = await startMailServer();
  await create('mistyped', `smtp://bot:hunter2@${host}?tls=false`, mail);
  const { ok, message } = await tryOut('mistyped');
  expect([ok, message.includes('is wrong'), message.includes('hunter2')]).toEqual([
    false,
    true,
    false,
  ]);
  await create('partly', `smtp://${host}`, {
    ...mail,
    to: ['ada@example.test', 'nobody@example.test'],
  });
  expect(await tryOut('partly')).toEqual({
    ok: false,
    message: expect.stringContaining('nobody@example.test'),
  });
});

test.each([
  [{ url: 'hunter2' }, /not a URL for alerts/],
  [{ url: 'ftp://127.0.0.1/hunter2' }, /not a URL for alerts/],
  [{ url: 'smtp://127.0.0.1' }, /needs a .*from/],
  [{ url: 'smtp://127.0.0.1?sendmail=true', ...mail }, /only option/],
  [{ url: 'smtp://127.0.0.1', ...mail, to: ['a@b.test\r\nBcc: c@d.test'] }, /to\.0/],
  [{ url: 'http://127.0.0.1/hunter2', ...mail }, /takes no/],
])('%j is refused', async (fields, message) => {
  const { status, text } = await server.call('POST /alert-destinations', {
    name: 'bad',
    ...fields,
  });
  expect([status, text.includes('hunter2')]).toEqual([400, false]);
  expect(text).toMatch(message);
});
