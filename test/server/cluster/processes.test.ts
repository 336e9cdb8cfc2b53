import { describe, expect, test } from 'vitest';
import { cluster } from '../../support/cluster.ts';
import { postgres } from '../../support/databases.ts';
import { addFiles } from '../../support/folders.ts';
import { available, until } from '../../support/programs.ts';
import type { Client } from '../../support/server.ts';

const WAITS = `
  console.log('waiting');
  FileUtils.waitForFiles('go', { timeoutSeconds: 600 });
  [{ n: 1 }]`;

const reportWhen = (server: Client, id: string, what: string, holds: (report) => unknown) =>
  until(what, async () => {
    const report = await server.must(`GET /runs/${id}`);
    return holds(report) && report;
  });

describe.skipIf(!available('postgres'))('on PostgreSQL', () => {
  test("one server follows and cancels another's run", async () => {
    await using machines = await cluster({ MILLRACE_HEARTBEAT_TIMEOUT_SECONDS: '60' });
    const first = await machines.server();
    await first.dataset('waits', WAITS);
    const { id } = await first.must('POST /datasets/waits/runs');
    await reportWhen(first, id, 'its start', ({ status }) => status === 'running');

    const second = await machines.server();
    const seen = [];
    for await (const event of second.events(`GET /runs/${id}/events`)) {
      seen.push(event.line?.message ?? event.report?.status);
      if (event.type === 'log') await second.must(`POST /runs/${id}/cancel`);
    }
    expect(seen.filter(Boolean)).toEqual(['waiting', 'cancelled']);
  });

  test('a worker keeps the schedule with no server, and stops when asked', async () => {
    await using machines = await cluster();
    const server = await machines.server();
    await server.dataset('tick', '[{ n: 1 }]', { schedule: { cron: '* * * * * *' } });
    await server.kill();
    const since = new Date().toISOString();
    const worker = await machines.worker();
    await until('a run', () =>
      machines.count(`runs where status = 'succeeded' and run_date > '${since}'`),
    );
    worker.child.kill('SIGTERM');
    expect(await worker.exit).toBe(0);
  });

  test("a process that comes back late makes no effect and doesn't publish over its successor", async () => {
    await using machines = await cluster();
    const frozen = await machines.server();
    const script = `
      const isFirst = !FileUtils.fileExists('second');
      console.log('begun');
      if (isFirst) FileUtils.waitForFiles('second', { timeoutSeconds: 600 });
      FileUtils.createFolder(isFirst ? 'by-first' : 'by-second');
      [{ isFirst }]`;
    await frozen.dataset('late', script);
    const { current } = await frozen.must('POST /datasets/late/backfills', {
      from: '2024-01-01',
      to: '2024-01-01',
    });
    await reportWhen(frozen, current.runId, 'its start', ({ log }) => log.length);
    process.kill(-frozen.child.pid!, 'SIGSTOP');

    addFiles(machines.root, { second: '' });
    const server = await machines.server();
    await reportWhen(
      server,
      current.runId,
      'its successor',
      ({ status }) => status === 'succeeded',
    );
    // A shutdown waits for the run that the process believes it still has.
    process.kill(-frozen.child.pid!, 'SIGCONT');
    frozen.child.kill('SIGTERM');
    expect(await frozen.exit).toBe(0);

    expect((await server.must('GET /datasets/late/rows')).rows).toEqual([[false]]);
    expect(await server.must(`GET /runs/${current.runId}`)).toMatchObject({
      status: 'succeeded',
      attempt: 2,
    });
    const { entries } = await server.must(`GET /files?path=${machines.root}`);
    expect(entries.map(({ name }) => name)).toEqual(['by-second', 'second']);
  });

  test('a store that is away for longer than the heartbeat delays runs and loses none', async () => {
    await using machines = await cluster({ MILLRACE_HEARTBEAT_TIMEOUT_SECONDS: '6' });
    const [server, other] = await Promise.all([machines.server(), postgres(), machines.worker()]);
    await server.dataset('waits', WAITS);
    await server.dataset('tick', '[{ n: 1 }]', { schedule: { cron: '* * * * * *' } });
    const { id } = await server.must('POST /datasets/waits/runs');
    await reportWhen(server, id, 'its start', ({ log }) => log.length);

    const { name } = machines.database;
    await other.sql(`alter database ${name} allow_connections false`);
    await other.sql(
      `select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`,
    );
    const back = Date.now() + 8000;
    expect([
      (await server.call('GET /health')).status,
      (await server.call('GET /runs')).status,
    ]).toEqual([503, 503]);
    await until('the outage to last', () => Date.now() > back);
    await other.sql(`alter database ${name} allow_connections true`);

    const later = new Date(back + 3000).toISOString();
    await until('the schedule to catch up', () =>
      machines.count(`runs where status = 'succeeded' and run_date > '${later}'`),
    );
    addFiles(machines.root, { go: '' });
    const report = await reportWhen(server, id, 'its end', ({ finishedAt }) => finishedAt);
    expect(report).toMatchObject({ status: 'succeeded', attempt: 1 });
    const { items } = await server.must('GET /datasets/tick/runs?limit=1000');
    const ticks = items.filter(({ runDate }) => runDate <= later).reverse();
    const first = Date.parse(ticks[0].runDate);
    expect(ticks.map(({ runDate, status }) => [Date.parse(runDate) - first, status])).toEqual(
      ticks.map((_, n) => [n * 1000, 'succeeded']),
    );
  });
});
