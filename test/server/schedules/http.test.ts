import { afterAll, beforeAll, expect, test } from 'vitest';
import { addFiles } from '../../support/folders.ts';
import { until } from '../../support/programs.ts';
import { serve, type TestServer } from '../../support/server.ts';

let server: TestServer;
beforeAll(async () => {
  server = await serve();
  await server.must('POST /connections', { name: 'db', url: `sqlite:${server.root}/shop.db` });
});
afterAll(() => server.stop());

const TIME = `[{ at: DateUtil.dateToString(DateUtil.getCurrentDate(), 'yyyy-MM-dd HH:mm:ss') }]`;

const succeeded = (name: string, count = 1) =>
  until(`runs of ${name}`, async () => {
    const { items } = await server.must(`GET /datasets/${name}/runs?status=succeeded`);
    return items.length >= count && items.reverse();
  });

test('a schedule runs with each occurrence as the run date, and can be paused and removed', async () => {
  const created = await server.dataset('tick', TIME, { schedule: { cron: '* * * * * *' } });
  expect(created.schedule).toMatchObject({ words: 'Every second', paused: false, missed: 'all' });
  const [first, second] = await succeeded('tick', 2);
  expect(Date.parse(second.runDate) - Date.parse(first.runDate)).toBe(1000);
  const { result } = await server.must(`GET /runs/${first.id}`);
  expect(`${result.rows[0][0].replace(' ', 'T')}.000Z`).toBe(first.runDate);

  expect(await server.must('POST /datasets/tick/schedule/pause')).toMatchObject({
    paused: true,
    next: [],
  });
  const pausedAt = Date.now();
  await until('an occurrence to pass', () => Date.now() > pausedAt + 1100);
  expect((await server.must('POST /datasets/tick/schedule/resume')).next).toHaveLength(5);
  expect((await server.must('GET /datasets/tick/skips')).items).toMatchObject([
    { reason: 'paused' },
  ]);
  await server.must('DELETE /datasets/tick/schedule');
  expect((await server.must('GET /datasets/tick')).schedule).toBeNull();
  expect((await server.call('POST /datasets/tick/schedule/pause')).status).toBe(404);
});

test('a wrong rule or zone is refused, and nothing is saved', async () => {
  await server.dataset('kept', '1', { schedule: { cron: '0 0 1 1 *' } });
  const wrong = { cron: '0 25 * * *' };
  const answers = [
    await server.call('POST /datasets', { name: 'wrong', source: 'kept', schedule: wrong }),
    await server.call('PUT /datasets/kept/schedule', wrong),
    await server.call('POST /schedule-previews', wrong),
  ];
  for (const { status, text } of answers)
    expect([status, text]).toEqual([400, expect.stringMatching(/hour: 25/)]);
  const onMars = await server.call('POST /schedule-previews', { cron: '@daily', timezone: 'Mars' });
  expect(onMars.text).toMatch(/not a time zone/);
  expect((await server.call('GET /datasets/wrong')).status).toBe(404);
  expect((await server.must('GET /datasets/kept')).schedule.cron).toBe('0 0 1 1 *');
});

test("a rule's preview has its next five times in the zone", async () => {
  const { next } = await server.must('POST /schedule-previews', {
    cron: '15 2 * * *',
    timezone: 'Asia/Kolkata',
  });
  expect(next.map((at: string) => at.slice(11, 16))).toEqual(Array(5).fill('20:45'));
});

test('a backfill loads each date, retries for a late file, and fills the calendar', async () => {
  const script = `
    const day = DateUtil.dateToString(DateUtil.getCurrentDate(), 'dd');
    DatasetUtil.readFile('days/' + day + '.csv').writeTo('db', 'days');`;
  await server.dataset('days', script);
  await server.must('PUT /datasets/days/retries', { times: 1, delaySeconds: 3600 });
  expect(await server.must('GET /datasets/days/retries')).toEqual({ times: 1, delaySeconds: 3600 });
  addFiles(server.root, { 'days/01.csv': 'n\n1\n' });
  const { id } = await server.must('POST /datasets/days/backfills', {
    from: '2024-09-01',
    to: '2024-09-02',
  });
  const waiting = await until('the retry', async () =>
    (await server.must('GET /datasets/days/runs')).items.find((run) => run.retryAt),
  );
  const attempts = await server.must(`GET /runs/${waiting.id}/attempts`);
  expect(attempts.items).toMatchObject([{ error: { code: 'FILE_NOT_FOUND' } }]);

  // A person's run ends the hour's wait before it.
  addFiles(server.root, { 'days/02.csv': 'n\n2\n' });
  await server.run('days', { runDate: '2024-09-03' });
  expect((await server.must('GET /datasets/days/backfills')).items).toMatchObject([
    { id, status: 'finished', done: 2, failed: 0 },
  ]);
  expect((await server.call(`POST /backfills/${id}/cancel`)).status).toBe(409);
  const { items } = await server.must('GET /datasets/days/calendar?from=2024-09-01&to=2024-09-04');
  expect(items.map(({ status }) => status)).toEqual(['loaded', 'loaded', 'failed', 'none']);
});

test('a new file starts a load, whose success starts the next data set', async () => {
  await server.dataset(
    'drop',
    `FileUtils.newFiles('drop/*.csv').map((file) => ({ name: file.name }))`,
  );
  await server.dataset('digest', `DatasetUtil.getDataset('drop')`);
  await server.must('PUT /datasets/digest/triggers', { after: ['drop'] });
  addFiles(server.root, { 'drop/a.csv': 'n\n1\n' });
  await server.must('PUT /datasets/drop/triggers', { files: { pattern: 'drop/*.csv' } });
  await succeeded('digest');
  expect((await server.must('GET /datasets/digest/rows')).rows).toEqual([['a.csv']]);
  expect(await server.must('GET /datasets/drop/triggers')).toMatchObject({
    files: { problem: null },
    followers: ['digest'],
  });
});

test('a data set that another follows is not deleted from under it', async () => {
  await server.dataset('leader', '1');
  await server.dataset('follower', '1');
  await server.must('PUT /datasets/follower/triggers', { after: ['leader'] });
  expect((await server.call('DELETE /datasets/leader')).text).toMatch(/in use by: follower/);
  await server.must('DELETE /datasets/follower');
  await server.must('DELETE /datasets/leader');
});

test("another author can't change when a data set runs, or whom it alerts", async () => {
  await server.dataset('guarded', 'while (true) {}', { schedule: { cron: '0 0 1 1 *' } });
  const range = { from: '2024-01-01', to: '2024-01-05' };
  const { id } = await server.must('POST /datasets/guarded/backfills', range);
  const other = await server.user('other', 'author');
  const calls = {
    'PUT /datasets/guarded/schedule': { cron: '@daily' },
    'DELETE /datasets/guarded/schedule': undefined,
    'POST /datasets/guarded/schedule/pause': undefined,
    'POST /datasets/guarded/schedule/resume': undefined,
    'PUT /datasets/guarded/retries': { times: 0, delaySeconds: 0 },
    'PUT /datasets/guarded/triggers': {},
    'PUT /datasets/guarded/alert-settings': { destinations: [], events: [], overdueMinutes: null },
    'POST /datasets/guarded/backfills': range,
    [`POST /backfills/${id}/cancel`]: undefined,
  };
  for (const [call, body] of Object.entries(calls)) {
    expect([call, (await other.call(call, body)).status]).toEqual([call, 403]);
  }
  expect((await server.must(`POST /backfills/${id}/cancel`)).status).toBe('cancelled');
});
