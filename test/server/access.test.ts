import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { routes } from '../../server/api/routes.ts';
import { type Client, clientOf, serve, type TestServer } from '../support/server.ts';

/** Written out by hand, so that a route which is new or has changed its role must be decided on. */
const leastRole = {
  anyone: ['GET /health', 'GET /openapi.json', 'GET /login', 'POST /login', 'POST /setup'],
  viewer: [
    'GET /about',
    'GET /metrics',
    'GET /examples',
    'GET /sources',
    'GET /sources/:name',
    'GET /sources/:name/versions',
    'GET /sources/:name/versions/:version',
    'GET /datasets',
    'GET /dataset-counts',
    'GET /datasets/:name',
    'GET /datasets/:name/files',
    'GET /datasets/:name/runs',
    'GET /datasets/:name/rows',
    'GET /datasets/:name/profile',
    'GET /datasets/:name/download',
    'GET /runs',
    'GET /runs/:id',
    'GET /runs/:id/events',
    'GET /runs/:id/rows',
    'GET /runs/:id/profile',
    'GET /runs/:id/download',
    'GET /runs/:id/rejects',
    'POST /schedule-previews',
    'GET /datasets/:name/skips',
    'GET /datasets/:name/retries',
    'GET /datasets/:name/triggers',
    'GET /datasets/:name/backfills',
    'GET /datasets/:name/calendar',
    'GET /datasets/:name/alert-settings',
    'GET /runs/:id/attempts',
    'GET /backfills/:id',
    'GET /alerts',
    'GET /tokens',
    'POST /tokens',
    'DELETE /tokens/:id',
    'PUT /password',
    'POST /logout',
  ],
  author: [
    'POST /sources',
    'PUT /sources/:name',
    'DELETE /sources/:name',
    'POST /sources/:name/restore',
    'POST /examples/:name/inputs',
    'POST /previews',
    'POST /previews/stream',
    'GET /previews/:id/rows',
    'GET /previews/:id/profile',
    'GET /previews/:id/download',
    'GET /previews/:id/rejects',
    'POST /datasets',
    'PATCH /datasets/:name',
    'DELETE /datasets/:name',
    'POST /datasets/:name/files/offer',
    'POST /datasets/:name/runs',
    'POST /runs/:id/cancel',
    'POST /runs/:id/settle',
    'PUT /datasets/:name/schedule',
    'DELETE /datasets/:name/schedule',
    'POST /datasets/:name/schedule/pause',
    'POST /datasets/:name/schedule/resume',
    'PUT /datasets/:name/retries',
    'PUT /datasets/:name/triggers',
    'PUT /datasets/:name/alert-settings',
    'POST /datasets/:name/backfills',
    'POST /backfills/:id/cancel',
    'GET /alert-destinations',
    'GET /connections',
    'POST /connections/:name/test',
    'GET /files',
    'POST /uploads',
    'DELETE /uploads',
  ],
  administrator: [
    'POST /connections',
    'PATCH /connections/:name',
    'DELETE /connections/:name',
    'POST /connection-tests',
    'POST /alert-destinations',
    'PATCH /alert-destinations/:name',
    'DELETE /alert-destinations/:name',
    'POST /alert-destinations/:name/test',
    'GET /host-keys',
    'DELETE /host-keys/:address',
    'GET /roots',
    'GET /users',
    'POST /users',
    'PATCH /users/:name',
    'DELETE /users/:name',
    'GET /audit',
  ],
};

const ranks = Object.keys(leastRole);
const walk = Object.entries(leastRole).flatMap(([role, keys]) =>
  keys.map((key) => ({ key, role })),
);

let server: TestServer;
const clients: Record<string, Client> = {};

beforeAll(async () => {
  server = await serve();
  clients.anyone = clientOf(server.url);
  for (const role of ranks.slice(1)) {
    // By token, which the walk's call of /logout doesn't end.
    const { secret } = await (await server.user(role, role)).must('POST /tokens', { name: 'walk' });
    clients[role] = clientOf(server.url, { authorization: `Bearer ${secret}` });
  }
});
afterAll(() => server.stop());

test('the walk and the OpenAPI description both have every route', async () => {
  const { paths } = await clients.anyone!.must('GET /openapi.json');
  const described = Object.entries<object>(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map(
      (method) => `${method.toUpperCase()} ${path.slice(4).replace(/\{(\w+)\}/g, ':$1')}`,
    ),
  );
  const all = Object.keys(routes).sort();
  expect(walk.map(({ key }) => key).sort()).toEqual(all);
  expect(described.sort()).toEqual(all);
});

test('every reference in the OpenAPI description leads to a schema', async () => {
  const { text, body } = await clients.anyone!.call('GET /openapi.json');
  const named = [...text.matchAll(/"\$ref":"#\/components\/schemas\/(\w+)"/g)].map(([, id]) => id);
  expect(named).toContain('Run');
  expect(Object.keys(body.components.schemas)).toEqual(expect.arrayContaining(named));
});

describe.each(ranks)('as %s', (caller) => {
  test.each(walk)('$key', async ({ key, role }) => {
    const { status } = await clients[caller]!.call(key.replace(/:\w+/g, 'nothing'));
    if (ranks.indexOf(caller) >= ranks.indexOf(role)) {
      expect([200, 204, 400, 404]).toContain(status);
    } else {
      expect(status).toBe(caller === 'anyone' ? 401 : 403);
    }
  });
});

test("an author can look at another's data set, but not change, run or preview it", async () => {
  const variables = [{ name: 'KEY', type: 'secret' }];
  await clients.author!.dataset('mine', '[{ n: 1 }]', { variables, values: { KEY: 'hidden' } });
  const { id } = await clients.author!.run('mine');
  const other = await server.user('other', 'author');

  expect(await other.must('GET /datasets/mine')).toMatchObject({ owner: 'author', canEdit: false });
  for (const [call, body] of [
    ['PATCH /datasets/mine', {}],
    ['DELETE /datasets/mine'],
    ['POST /datasets/mine/runs', {}],
    ['POST /datasets/mine/files/offer', { path: 'a' }],
    ['POST /previews', { dataset: 'mine', script: '[{ key: [...KEY].join() }]' }],
    [`POST /runs/${id}/cancel`],
    [`POST /runs/${id}/settle`, { onConflict: 'skip' }],
  ]) {
    expect((await other.call(call, body)).status, String(call)).toBe(403);
  }
});

test("only an administrator changes a data set's owner", async () => {
  await clients.author!.dataset('given', '1');
  const change = { owner: 'administrator' };
  expect((await clients.author!.call('PATCH /datasets/given', change)).status).toBe(403);
  expect((await server.must('PATCH /datasets/given', change)).owner).toBe('administrator');
});
