import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { environmentName, readSettings, settingNames } from '../../server/settings.ts';
import { millrace } from '../support/command-line.ts';
import { addFiles, folder } from '../support/folders.ts';
import { until } from '../support/programs.ts';
import { type Client, logIn, serve, serveProcess } from '../support/server.ts';
import { onPostgres } from '../support/store.ts';

const WAITS = `
  FileUtils.createFolder('begun-' + Run.id);
  while (!FileUtils.fileExists('go')) {}
  [{ n: 1 }]`;

/** Queues two runs, and returns when the first has made its effect. */
async function twoRuns(server: Client) {
  await server.dataset('waits', WAITS);
  const start = async () => (await server.must('POST /datasets/waits/runs')).id;
  const ids = [await start(), await start()];
  await until('the effect', async () => {
    const { effects } = await server.must(`GET /runs/${ids[0]}`);
    return effects[0]?.status === 'done';
  });
  return ids;
}

const ended = async (server: Client, id: string) =>
  (await Array.fromAsync(server.events(`GET /runs/${id}/events`))).at(-1).report;

test.skipIf(onPostgres)(
  'after a crash the interrupted run is marked, with its effects, and the queued one goes on',
  async () => {
    await using crashed = await serveProcess();
    const [interrupted, queued] = await twoRuns(crashed);
    await crashed.kill();

    addFiles(crashed.root, { go: '' });
    await using server = await serve({ data: crashed.data, root: crashed.root });
    expect(await server.must(`GET /runs/${interrupted}`)).toMatchObject({
      status: 'failed',
      error: { code: 'INTERRUPTED' },
      effects: [{ kind: 'createFolder', status: 'done' }],
    });
    expect((await ended(server, queued)).status).toBe('succeeded');
  },
);

describe('a shutdown', () => {
  test('lets the running run end, starts no other, and exits with 0', async () => {
    await using server = await serveProcess();
    const [running, queued] = await twoRuns(server);
    const events = server.events(`GET /runs/${running}/events`);
    await events.next();
    server.child.kill('SIGTERM');
    await until('the shutdown', () => server.printed.stdout.includes('shutting down'));
    addFiles(server.root, { go: '' });

    expect((await Array.fromAsync(events)).at(-1).report.status).toBe('succeeded');
    expect(await server.exit).toBe(0);
    expect(existsSync(`${server.root}/begun-${queued}`)).toBe(false);
    const log = server.printed.stdout.trim().split('\n');
    expect(log.map((line) => JSON.parse(line))).toContainEqual(
      expect.objectContaining({ msg: 'run ended', run: running, status: 'succeeded' }),
    );
  });

  test('interrupts a run that outlasts its grace, and ends previews', async () => {
    const first = await serve({ shutdownSeconds: 0 });
    const [running] = await twoRuns(first);
    const preview = first.events('POST /previews/stream', {
      script: 'console.log(1); for (;;) {}',
    });
    await preview.next();
    await first.stop();
    await using second = await serve({ data: first.data, root: first.root });
    expect((await second.must(`GET /runs/${running}`)).error.message).toMatch(/shut down/);
  });

  test('tells requests that it cuts short to ask again', async () => {
    const server = await serve();
    const script = 'DatasetUtil.sql("SELECT md5(range::VARCHAR) AS id FROM range(500000)")';
    await server.dataset('ids', script);
    await server.run('ids');
    const pages = Array.from({ length: 30 }, (_, offset) =>
      server.call(`GET /datasets/ids/rows?sort=id&limit=1&offset=${offset}`),
    );
    await Promise.race(pages);
    await server.stop();
    const outcomes = (await Promise.all(pages)).map(({ body }) => body.error?.code ?? 'rows');
    expect(new Set(outcomes)).toEqual(new Set(['rows', 'UNAVAILABLE']));
  });
});

describe.skipIf(onPostgres)('a start', () => {
  test('listens on loopback and prints the set-up link', async () => {
    await using server = await serveProcess();
    await until('the link', () => server.printed.stderr.includes('/setup#token='));
    expect(server.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  });

  test("is refused on another server's port or data, in one line", async () => {
    await using server = await serve();
    const port = String(server.port);
    const taken = await millrace(['serve', '--port', port, '--data', folder()]);
    expect(taken).toMatchObject({
      exitCode: 1,
      stderr: expect.stringMatching(/^error: .*--port.*\n$/),
    });
    await expect(serve({ data: server.data })).rejects.toThrow(/Another Millrace server/);
  });

  test('is refused on a store that is damaged or newer, or a data folder that is a file', async () => {
    const damaged = folder({ 'store.db': 'not a database, though it is long enough to be one' });
    await expect(serve({ data: damaged })).rejects.toThrow(/can't be opened.*backup/);
    await expect(serve({ data: `${damaged}/store.db` })).rejects.toThrow(
      /data folder .* can't be used/,
    );

    const data = folder();
    await (await serve({ data })).stop();
    const store = new Database(`${data}/store.db`);
    store.exec("INSERT INTO kysely_migration VALUES ('999-future', '2999-01-01')").close();
    await expect(serve({ data })).rejects.toThrow(/newer Millrace/);
  });

  test('takes options before the environment, and names a setting that is wrong', () => {
    const environment = { MILLRACE_PORT: '1', MILLRACE_KEEP_RUNS: '7', MILLRACE_HOST: '' };
    expect(readSettings({ port: '2' }, environment)).toMatchObject({
      port: 2,
      keepRuns: 7,
      host: '127.0.0.1',
    });
    expect(() => readSettings({}, { MILLRACE_KEEP_DAYS: '0' })).toThrow(/MILLRACE_KEEP_DAYS/);
  });

  test('has every setting in the docs', () => {
    const docs = globSync('docs/*.md').map((page) => readFileSync(page, 'utf8'));
    const missing = settingNames.map(environmentName).filter((name) => !docs.join().includes(name));
    expect(missing).toEqual([]);
  });
});

describe.skipIf(onPostgres)('a backup', () => {
  test('of a running server is restored by serving it, with the key', async () => {
    await using server = await serve();
    const variables = [{ name: 'KEY', type: 'secret' }];
    await server.dataset('kept', '[{ n: KEY.length }]', { variables, values: { KEY: 'seven77' } });
    const { id } = await server.run('kept');
    await (await server.user('ada', 'author')).must('POST /uploads?name=a.csv', Buffer.from('n'));
    const copy = `${folder()}/copy`;
    expect((await millrace(['backup', copy, '--data', server.data])).stdout).toMatch(
      /lacks the key/,
    );

    await expect(serve({ data: copy })).rejects.toThrow(/key .* is missing/);
    writeFileSync(`${copy}/secret.key`, readFileSync(`${server.data}/secret.key`));
    await using restored = await serve({ data: copy });
    const ada = await logIn(restored.url, 'ada');
    expect((await ada.must('GET /datasets/kept/rows')).rows).toEqual([[7]]);
    expect(await ada.must(`GET /runs/${id}`)).toEqual(await server.must(`GET /runs/${id}`));
    expect((await ada.must(`GET /files?path=${copy}/files/users/ada`)).total).toBe(1);
    expect((await restored.run('kept')).result.rows).toEqual([[7]]);
  });

  test('can hold the key, and never overwrites', async () => {
    const [data, copy] = [folder(), folder()];
    await (await serve({ data })).stop();
    const backUp = (target: string) => millrace(['backup', target, '--data', data, '--with-key']);
    expect((await backUp(copy)).exitCode).toBe(0);
    expect((await backUp(copy)).stderr).toMatch(/not empty/);
    expect((await backUp(`${data}/files/copy`)).stderr).toMatch(/inside the data folder/);
    expect((await backUp(`${copy}/store.db`)).stderr).toMatch(/^error: The backup to .* failed/);
    await (await serve({ data: copy })).stop();
  });
});
