import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { addFiles } from '../support/folders.ts';
import { until } from '../support/programs.ts';
import { serve, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => void (server = await serve({ runners: 2 })));
afterAll(() => server.stop());

/** Script that goes on once the test has made this file. */
const gate = (name: string) => `while (!FileUtils.fileExists('${name}')) {}`;
const open = (name: string) => addFiles(server.root, { [name]: '' });
const start = async (name: string) => (await server.must(`POST /datasets/${name}/runs`)).id;
const reaches = (id: string, status: string) =>
  until(`a run to be ${status}`, async () => {
    const run = await server.must(`GET /runs/${id}`);
    return run.status === status && run;
  });

test('a run answers at once, and its record has who asked for what', async () => {
  await server.dataset('plain', 'console.log(Run.dataset); [{ n: 1 }]');
  const { status, body } = await server.call('POST /datasets/plain/runs', {});
  expect(status).toBe(202);
  expect(await reaches(body.id, 'succeeded')).toMatchObject({
    trigger: 'manual',
    attempt: 1,
    startedBy: 'system',
    preview: false,
    log: [{ message: 'plain' }],
    result: { rowCount: 1 },
  });
});

test("a data set's runs go one at a time and in order, beside those of others", async () => {
  await server.dataset('line', gate('line'));
  await server.dataset('beside', '1');
  const ids = [await start('line'), await start('line'), await start('line')];
  await reaches(ids[0], 'running');
  expect((await server.run('beside')).status).toBe('succeeded');
  expect((await server.must('GET /runs?status=queued')).total).toBe(2);
  expect((await server.call('DELETE /datasets/line')).status).toBe(409);

  open('line');
  await reaches(ids[2], 'succeeded');
  const runs = (await server.must('GET /datasets/line/runs')).items.reverse();
  const times = runs.flatMap(({ startedAt, finishedAt }) => [startedAt, finishedAt]);
  expect(runs.map(({ id }) => id)).toEqual(ids);
  expect(times).toEqual(times.toSorted());
});

test('the log and the effects are live, from the start for whoever comes late', async () => {
  await server.dataset(
    'live',
    `console.log('one'); FileUtils.createFolder('made'); ${gate('live')}`,
  );
  const id = await start('live');
  await until('the effect', async () => (await server.must(`GET /runs/${id}`)).effects.length);

  const seen = [];
  for await (const event of server.events(`GET /runs/${id}/events`)) {
    seen.push(event.line?.message ?? event.effect?.status ?? event.status ?? event.report.status);
    if (event.effect?.status === 'done') open('live');
  }
  expect(seen).toEqual(['running', 'one', 'started', 'done', 'succeeded']);
});

test('a cancelled run makes no more effects, and the line moves on', async () => {
  await server.dataset(
    'halt',
    `console.log('in');
    try { ${gate('halt')} } finally { FileUtils.createFolder('after-' + Run.id) }`,
  );
  const [running, queued, last] = [await start('halt'), await start('halt'), await start('halt')];
  await until('the script', async () => (await server.must(`GET /runs/${running}`)).log.length);
  expect((await server.must(`POST /runs/${queued}/cancel`)).status).toBe('cancelled');
  await server.must(`POST /runs/${running}/cancel`);
  expect((await reaches(running, 'cancelled')).log).toMatchObject([{ message: 'in' }]);
  expect((await server.must('GET /datasets/halt')).health).toBe('new');

  open('halt');
  await reaches(last, 'succeeded');
  const made = [running, queued, last].map((id) => existsSync(`${server.root}/after-${id}`));
  expect(made).toEqual([false, false, true]);
  expect((await server.call(`POST /runs/${last}/cancel`)).status).toBe(409);
});

test("a preview doesn't wait for runs, though they hold every runner", async () => {
  const ids = [];
  for (const name of ['long1', 'long2']) {
    await server.dataset(name, gate('long'));
    await reaches(ids[ids.push(await start(name)) - 1], 'running');
  }
  expect((await server.must('POST /previews', { script: '1' })).status).toBe('succeeded');
  open('long');
  for (const id of ids) await reaches(id, 'succeeded');
});

test('a script that kills its runner fails alone', async () => {
  await using small = await serve({ scriptMemoryMb: 16 });
  await small.dataset('hog', 'const all = new Map(); for (let n = 0; ; n++) all.set(n, n);');
  await small.dataset('fine', '[{ n: 1 }]');
  const [hog, fine] = await Promise.all([small.run('hog'), small.run('fine')]);
  expect([hog.error.code, fine.status]).toEqual(['MEMORY_LIMIT', 'succeeded']);
});
