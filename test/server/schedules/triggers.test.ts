import { appendFileSync, rmSync, utimesSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { createDestination } from '../../../server/alerts/destinations.ts';
import { triggerSettings } from '../../../server/api/schedules.ts';
import { createConnection } from '../../../server/connections/connections.ts';
import { rememberHandled } from '../../../server/datasets/files.ts';
import { SECOND } from '../../../server/time.ts';
import { describeTriggers, setTriggers } from '../../../server/triggers/triggers.ts';
import { filesMatching, lookForFiles } from '../../../server/triggers/watch.ts';
import { clockwork, failure, rejecting, setClock } from '../../support/clockwork.ts';
import { canStart, drops } from '../../support/file-servers/drops.ts';
import { addFiles, folder } from '../../support/folders.ts';
import { startWebhook } from '../../support/receivers.ts';

const { signal } = new AbortController();

async function world() {
  const made = await clockwork('2027-01-01T00:00Z');
  const set = ({ row }, settings: object) =>
    setTriggers(made.services, row, triggerSettings.parse(settings), signal);
  return { ...made, set };
}

describe('a file trigger', () => {
  async function watching(files = {}) {
    const made = await world();
    addFiles(made.root, { 'in/': '', ...files });
    const d = await made.dataset();
    const watch = (pattern = 'in/*.csv') => made.set(d, { files: { pattern } });
    await watch();
    /** Lets two processes look after a while, and counts the runs. */
    async function look(seconds: number) {
      setClock(Date.now() + seconds * SECOND);
      await Promise.all([1, 2].map(() => lookForFiles(made.services, signal)));
      return (await d.runs()).length;
    }
    return { ...made, ...d, watch, look };
  }

  test('starts one run for files that have stopped changing, and another when one changes', async () => {
    const { root, look, finish, watch } = await watching({ 'in/notes.txt': '' });
    expect([await look(0), await look(60)]).toEqual([0, 0]);
    addFiles(root, { 'in/a.csv': 'n' });
    expect(await look(60)).toBe(0);
    appendFileSync(`${root}/in/a.csv`, '\n1');
    expect([await look(5), await look(4), await look(1)]).toEqual([0, 0, 1]);
    expect((await finish()).trigger).toBe('files');

    await watch();
    expect([await look(60), await look(60)]).toEqual([1, 1]);
    appendFileSync(`${root}/in/a.csv`, '\n2');
    expect([await look(60), await look(5)]).toEqual([1, 2]);
  });

  test('adds no run behind one that has yet to start, but does behind a running one', async () => {
    const { root, look, claim } = await watching({ 'in/a.csv': '' });
    await look(0);
    expect(await look(5)).toBe(1);
    addFiles(root, { 'in/b.csv': '' });
    expect([await look(60), await look(5)]).toEqual([1, 1]);
    await claim();
    addFiles(root, { 'in/c.csv': '' });
    expect([await look(60), await look(5)]).toEqual([1, 2]);
  });

  test('passes over a handled file, until it is replaced by one of its size and time', async () => {
    const { root, services, store, row, look } = await watching({ 'in/a.csv': '1' });
    utimesSync(`${root}/in/a.csv`, 1e9, 1e9);
    const [{ path, size, modifiedAt, version }] = await filesMatching(
      services,
      row.id,
      'in/a.csv',
      signal,
    );
    await rememberHandled(store, row.id, [{ path, size, modifiedAt, version, sha256: null }]);
    expect([await look(0), await look(60)]).toEqual([0, 0]);
    addFiles(root, { 'in/a.csv': '2' });
    utimesSync(`${root}/in/a.csv`, 1e9, 1e9);
    expect([await look(60), await look(5)]).toEqual([0, 1]);
  });

  test('tells once of a folder that is gone, and goes on when it is back', async () => {
    const { services, store, root, row, look } = await watching();
    await createDestination(services, {
      name: 'hook',
      url: (await startWebhook()).url,
      allDatasets: true,
    });
    rmSync(`${root}/in`, { recursive: true });
    await look(0);
    await look(60);
    expect((await describeTriggers(store, row.id)).files!.problem).toMatch(/folder/);
    addFiles(root, { 'in/a.csv': '' });
    expect([await look(60), await look(5)]).toEqual([0, 1]);
    const alerts = await store.selectFrom('alerts').select('event').orderBy('id').execute();
    expect(alerts).toEqual([{ event: 'failed' }, { event: 'recovered' }]);
  });

  test.for(['sftp', 'ftp', 's3'] as const)('sees files arrive on %s', async (kind, { skip }) => {
    skip(!canStart(kind));
    const drop = await drops[kind]({ 'in/notes.txt': '' });
    const { services, watch, look } = await watching();
    await createConnection(services, { name: 'drop', url: drop.url, description: '' });
    // An S3 server refuses a client whose clock is far off.
    setClock(vi.getRealSystemTime());
    await watch('drop://in/*.csv');
    expect([await look(0), await look(60)]).toEqual([0, 0]);
    await drop.put({ 'in/a.csv': 'n' });
    expect([await look(60), await look(5), await look(60)]).toEqual([0, 1, 1]);
  });

  test('is refused for what its owner is not granted, but not for a folder yet to come', async () => {
    const { watch } = await watching();
    await expect(watch(`${folder()}/*`)).rejects.toMatchObject({ code: 'NOT_GRANTED' });
    await expect(watch('nowhere://*.csv')).rejects.toMatchObject({ code: 'UNKNOWN_CONNECTION' });
    await watch('later/*.csv');
  });
});

describe('a data set that follows another', () => {
  test('runs after each success, and only then, with the same run date', async () => {
    const { dataset, set } = await world();
    const [leader, follower] = [await dataset('leader'), await dataset('follower')];
    await set(follower, { after: ['leader', 'leader'] });
    await leader.run(failure('SCRIPT_ERROR', 'script'));
    await leader.run(rejecting('a.csv'));
    await leader.run({}, '2026-05-05T02:15:00.000Z');
    expect(await follower.runs()).toMatchObject([
      { trigger: 'dataset', runDate: '2026-05-05T02:15:00.000Z' },
    ]);
  });

  test('can make no circle, also by two changes at once', async () => {
    const { store, dataset, set } = await world();
    const [a, b, c, d] = [
      await dataset('a'),
      await dataset('b'),
      await dataset('c'),
      await dataset('d'),
    ];
    await set(b, { after: ['a'] });
    await set(c, { after: ['b'] });
    await expect(set(a, { after: ['c'] })).rejects.toThrow(/without end/);
    await expect(set(b, { after: ['b'] })).rejects.toThrow(/without end/);
    await expect(set(b, { after: ['z'] })).rejects.toThrow(/no data set "z"/);
    expect(await describeTriggers(store, b.row.id)).toEqual({
      files: null,
      after: ['a'],
      followers: ['c'],
    });
    const both = await Promise.allSettled([set(d, { after: ['c'] }), set(a, { after: ['d'] })]);
    expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });
});
