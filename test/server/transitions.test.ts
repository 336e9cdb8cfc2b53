import { readdirSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { SYSTEM_USER, userById } from '../../server/accounts/users.ts';
import { createDataset, datasetNamed, deleteDataset } from '../../server/datasets/datasets.ts';
import { handledAmong, rememberHandled } from '../../server/datasets/files.ts';
import { describeRun, reportSoFar, runById, selectRuns } from '../../server/runs/describe.ts';
import { insertRun } from '../../server/runs/enqueue.ts';
import { closeServices, openServices, type Services } from '../../server/services.ts';
import { readSettings } from '../../server/settings.ts';
import { createSource } from '../../server/sources/sources.ts';
import { DAY, fromNow, now } from '../../server/time.ts';
import { cancelRun } from '../../server/worker/cancel.ts';
import { claimRun, heartbeat } from '../../server/worker/claim.ts';
import { endRun } from '../../server/worker/end.ts';
import { prune } from '../../server/worker/prune.ts';
import { recoverRuns } from '../../server/worker/recover.ts';
import { addFiles, filesIn, folder } from '../support/folders.ts';
import { storeFor } from '../support/store.ts';

// The runs table alone, with no worker: the test plays every process.
let services: Services;
let dataset;

beforeEach(async () => {
  const given = { data: folder(), logLevel: 'silent', keepRuns: 3, keepResults: 2 } as const;
  services = await openServices(readSettings({ ...given, store: await storeFor(given.data) }, {}));
  const source = { name: 's', description: '', script: '1', variables: [], note: '', savedBy: '' };
  await createSource(services.store, source);
  const owner = await userById(services.store, SYSTEM_USER);
  dataset = await createDataset(services, owner, { name: 'd', source: 's' });
});
afterEach(async () => {
  vi.useRealTimers();
  await closeServices(services);
});

const order = { trigger: 'manual', startedBy: null, onConflict: 'fail' } as const;
const queue = () => insertRun(services.store, dataset, { ...order, runDate: new Date() });
const claim = async (id: string) => (await claimRun(services.store, id))?.run;
const line = (message: string) =>
  ({ type: 'log', line: { level: 'info', message, at: '' } }) as const;

function succeed(run, rowCount: number) {
  addFiles(services.folder.results, { [`${run.claim}.parquet`]: '' });
  return endRun(services, run, async (store) => ({
    report: {
      ...(await reportSoFar(store, run)),
      status: 'succeeded',
      finishedAt: now(),
      result: { columns: [], rowCount, rows: [] },
    },
    handled: [{ path: `/in/${rowCount}`, size: 2 ** 40, modifiedAt: 1.5 }],
  }));
}

test('of many claims on a line, one succeeds, and it is on the first run', async () => {
  const ids = [await queue(), await queue(), await queue()];
  const claims = await Promise.all([...ids, ...ids].reverse().map(claim));
  const won = claims.filter(Boolean);
  expect(won.map((run) => run!.id)).toEqual([ids[0]]);
  expect(await claim(ids[1]!)).toBeUndefined();

  await succeed(won[0], 1);
  expect([await claim(ids[0]!), await claim(ids[2]!)]).toEqual([undefined, undefined]);
  expect(await claim(ids[1]!)).toMatchObject({ status: 'running' });
});

test('a worker that was taken for dead can write nothing more', async () => {
  const late = (await claim(await queue()))!;
  expect(await heartbeat(services.store, late, [line('before')])).toBe('held');
  await recoverRuns(services, fromNow(-DAY));
  await recoverRuns(services, fromNow(DAY), [late.id]);
  expect((await runById(services.store, late.id)).status).toBe('running');
  await recoverRuns(services, fromNow(DAY));
  await succeed(await claim(await queue()), 2);

  expect(await heartbeat(services.store, late, [line('after')])).toBe('lost');
  expect(await succeed(late, 1)).toBe(false);
  expect(await describeRun(services.store, late.id)).toMatchObject({
    error: { code: 'INTERRUPTED' },
    log: [{ message: 'before' }],
  });
  expect((await datasetNamed(services.store, 'd')).rowCount).toBe(2);
  expect(await services.store.selectFrom('handledFiles').selectAll().execute()).toMatchObject([
    { path: '/in/2', size: 2 ** 40, modifiedAt: 1.5 },
  ]);
});

test('a file that a run moved away is no longer handled', async () => {
  const { id } = await datasetNamed(services.store, 'd');
  const file = { size: 1, modifiedAt: 1, version: 'v', sha256: 'h' };
  const files = ['/in/a', '/in/b'].map((path) => ({ ...file, path }));
  await rememberHandled(services.store, id, files);
  await rememberHandled(services.store, id, [{ path: '/in/a', gone: true }]);
  expect(await handledAmong(services.store, id, ['/in/a', '/in/b'])).toEqual([files[1]]);
});

test('a cancel that loses the race with a claim reaches the worker', async () => {
  const seenQueued = await runById(services.store, await queue());
  const run = (await claim(seenQueued.id))!;
  expect(await cancelRun(services, seenQueued)).toBe(true);
  expect(await heartbeat(services.store, run, [])).toBe('cancelled');
  await recoverRuns(services);
  expect((await runById(services.store, run.id)).status).toBe('cancelled');
});

describe('pruning', () => {
  const claimsOnDisk = () =>
    readdirSync(services.folder.results).map((name) => path.parse(name).name);
  const rowCounts = async () =>
    (await selectRuns(services.store).execute()).map((run) => run.rowCount);

  test('keeps the newest runs and results, and all that has not ended', async () => {
    const claims = [];
    for (const count of [1, 2, 3, 4, 5]) {
      const run = (await claim(await queue()))!;
      claims.push(run.claim);
      await succeed(run, count);
    }
    const running = (await claim(await queue()))!;
    await queue();
    addFiles(services.folder.results, { [`${running.claim}.parquet`]: '', 'orphan.parquet': '' });
    await prune(services);
    expect(await rowCounts()).toEqual([null, null, 5, 4, 3]);
    expect(claimsOnDisk().sort()).toEqual([...claims.slice(3), running.claim].sort());
  });

  test("keeps a data set's rows past their run, until the data set is deleted", async () => {
    const run = (await claim(await queue()))!;
    await succeed(run, 1);
    vi.setSystemTime(Date.now() + 401 * DAY);
    await prune(services);
    expect([await rowCounts(), claimsOnDisk()]).toEqual([[], [run.claim]]);
    await deleteDataset(services.store, dataset);
    await prune(services);
    expect(claimsOnDisk()).toEqual([]);
  });

  test("removes previews' results that have lain unused", async () => {
    const { previews } = services.folder;
    addFiles(previews, { 'u/old.parquet': '', 'u/new.parquet': '' });
    utimesSync(`${previews}/u/new.parquet`, new Date(), new Date());
    await prune(services);
    expect(filesIn(previews)).toEqual(['u/new.parquet']);
  });
});
