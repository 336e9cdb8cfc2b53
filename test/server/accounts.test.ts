import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { folder } from '../support/folders.ts';
import { clientOf, logIn, PASSWORD, serve, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => void (server = await serve()));
afterAll(() => server.stop());
afterEach(() => void vi.useRealTimers());

const statusOf = async (client) => (await client.call('GET /about')).status;
const bearing = (secret: string) => clientOf(server.url, { authorization: `Bearer ${secret}` });

test('the set-up link makes one administrator, once, and outlasts a restart until then', async () => {
  const data = folder();
  const first = await serve({ data });
  const token = first.setupUrl!.split('#token=')[1];
  await first.stop();
  {
    await using fresh = await serve({ data });
    const stranger = clientOf(fresh.url);
    const setUp = (name: string, token) =>
      stranger.call('POST /setup', { token, name, password: PASSWORD });
    expect(await stranger.must('GET /login')).toEqual({ user: null, setupNeeded: true });
    expect((await setUp('ada', 'a guess')).status).toBe(403);

    const answers = await Promise.all([setUp('ada', token), setUp('bob', token)]);
    expect(answers.map(({ status }) => status).sort()).toEqual([201, 403]);
    expect((await fresh.must('GET /users')).items).toMatchObject([{ role: 'administrator' }]);
  }
  await using later = await serve({ data });
  expect(later.setupUrl).toBeNull();
});

test('the built-in account has no password', async () => {
  for (const password of ['', 'system', PASSWORD]) {
    const answer = await clientOf(server.url).call('POST /login', { name: 'system', password });
    expect(answer.status).toBe(401);
  }
});

test("a login's cookie is hidden from scripts and other sites, and ends at logout", async () => {
  await server.user('ada', 'viewer');
  const answer = await clientOf(server.url).call('POST /login', {
    name: 'ADA',
    password: PASSWORD,
  });
  const [cookie] = answer.headers.getSetCookie();
  expect(cookie).toMatch(/HttpOnly/);
  expect(cookie).toMatch(/SameSite=Strict/);

  const ada = clientOf(server.url, { cookie: cookie!.split(';')[0]! });
  expect((await ada.must('GET /login')).user.name).toBe('ada');
  await ada.must('POST /logout');
  expect(await statusOf(ada)).toBe(401);
});

test('behind TLS the cookie is secure', async () => {
  await using proxied = await serve({ publicUrl: 'https://millrace.example' });
  const url = `http://127.0.0.1:${proxied.port}`;
  const token = proxied.setupUrl!.replace('https://millrace.example/setup#token=', '');
  const answer = await clientOf(url).call('POST /setup', { token, name: 'a', password: PASSWORD });
  expect(answer.headers.getSetCookie()[0]).toMatch(/Secure/);
});

test.each([
  [{ 'sec-fetch-site': 'cross-site' }, 403],
  [{ 'sec-fetch-site': 'same-site' }, 403],
  [{ origin: 'http://127.0.0.1:1' }, 403],
  [{ origin: 'null' }, 403],
  [{ 'sec-fetch-site': 'same-origin' }, 201],
])('a change sent with the cookie and %o gives %i', async (headers, status) => {
  const ada = await logIn(server.url, 'ada');
  expect((await ada.call('POST /tokens', { name: 't' }, { headers })).status).toBe(status);
});

test('a wrong name and a wrong password get the same answer, and are on record', async () => {
  const attempt = (name: string) =>
    clientOf(server.url).call('POST /login', { name, password: 'wrong' });
  const [known, unknown] = [await attempt('ada'), await attempt('nobody')];
  expect([known.status, known.text]).toEqual([401, unknown.text]);
  expect((await server.must('GET /audit?limit=2')).items).toMatchObject([
    { action: 'login.fail', target: '' },
    { action: 'login.fail', target: 'ada', address: '127.0.0.1' },
  ]);
});

test('logins and requests are held to their rates', async () => {
  await using strict = await serve({ loginsPerMinute: 2, requestsPerMinute: 3 });
  const guess = () => clientOf(strict.url).call('POST /login', { name: 'a', password: 'b' });
  const guesses = [await guess(), await guess(), await guess()];
  expect(guesses.map(({ status }) => status)).toEqual([401, 401, 429]);
  expect(guesses[2]!.body.error.message).toMatch(/Try again in/);

  const guesser = clientOf(strict.url, { authorization: 'Bearer a-guess' });
  const statuses = [];
  for (let count = 0; count < 4; count++) statuses.push(await statusOf(guesser));
  expect(statuses).toEqual([401, 401, 401, 429]);
});

test('a new password ends the other logins', async () => {
  const here = await server.user('bob', 'viewer');
  const there = await logIn(server.url, 'bob');
  const password = 'another long one';
  expect((await here.call('PUT /password', { current: 'wrong', password })).status).toBe(400);
  await here.must('PUT /password', { current: PASSWORD, password });
  expect(await statusOf(there)).toBe(401);
  expect(await statusOf(await logIn(server.url, 'bob', password))).toBe(200);
});

test('a token acts as its user until it is revoked, and only they or an administrator see it', async () => {
  const cy = await server.user('cy', 'viewer');
  const ada = await logIn(server.url, 'ada');
  const { id, secret } = await cy.must('POST /tokens', { name: 'ci' });
  expect((await bearing(secret).must('GET /login')).user.name).toBe('cy');
  expect((await server.call('GET /tokens')).text).toContain(id);
  expect((await cy.call('GET /tokens')).text).not.toContain(secret);
  expect((await ada.call('GET /tokens')).text).not.toContain(id);
  expect((await ada.call(`DELETE /tokens/${id}`)).status).toBe(404);

  await cy.must(`DELETE /tokens/${id}`);
  expect(await statusOf(bearing(secret))).toBe(401);
});

test('logins and tokens expire', async () => {
  const dee = await server.user('dee', 'viewer');
  const token = bearing((await dee.must('POST /tokens', { name: 't', expiresInDays: 2 })).secret);
  const start = Date.now();
  const afterDays = async (days: number) => {
    vi.setSystemTime(start + days * 86_400_000);
    return [await statusOf(token), await statusOf(dee)];
  };
  expect(await afterDays(1)).toEqual([200, 200]);
  expect(await afterDays(3)).toEqual([401, 200]);
  expect(await afterDays(15)).toEqual([401, 401]);
});

test('a disabled user is shut out, and their data sets stop running', async () => {
  const eve = await server.user('eve', 'author');
  const { secret } = await eve.must('POST /tokens', { name: 't' });
  await eve.dataset('hers', '1');
  await server.must('PATCH /users/eve', { disabled: true });

  expect([await statusOf(eve), await statusOf(bearing(secret))]).toEqual([401, 401]);
  await expect(logIn(server.url, 'eve')).rejects.toThrow(/wrong/);
  expect((await server.run('hers')).error.code).toBe('NOT_GRANTED');
  expect((await server.call('DELETE /users/eve')).text).toMatch(/in use by: hers/);
  await server.must('PATCH /datasets/hers', { owner: 'system' });
  await server.must('DELETE /users/eve');
  expect((await server.run('hers')).status).toBe('succeeded');
});

test('the last administrator stays', async () => {
  await server.user('root', 'administrator');
  for (const change of [{ role: 'author' }, { disabled: true }]) {
    expect((await server.call('PATCH /users/root', change)).text).toMatch(/last administrator/);
  }
  expect((await server.call('DELETE /users/root')).status).toBe(409);
});

test('a name is taken whatever its case, and a short password is refused', async () => {
  const create = (name: string, password: string) =>
    server.call('POST /users', { name, password, role: 'viewer' });
  expect((await create('Ada', PASSWORD)).body.error.code).toBe('NAME_TAKEN');
  expect((await create('fay', 'short')).body.error.message).toMatch(/password: .*10 characters/);
});
