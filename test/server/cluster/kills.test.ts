// CLUSTER_JOBS=1000 makes this the long form.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { cluster } from '../../support/cluster.ts';
import { postgres } from '../../support/databases.ts';
import { addFiles, filesIn } from '../../support/folders.ts';
import { available, until } from '../../support/programs.ts';

const JOBS = Number(process.env.CLUSTER_JOBS ?? 30);
const FEEDS = Array.from({ length: Math.ceil(JOBS / 150) + 2 }, (_, n) => `feed${n}`);
const ROWS = 200;
const SECONDS = 240 + JOBS;

/** Each occurrence has a file of its own to load and move. */
const LOAD = `
  const file = 'in/' + TABLE + '-' + DateUtil.getCurrentDate().getTime() / 1000 + '.csv';
  if (FileUtils.fileExists(file)) {
    DatasetUtil.readFile(file).writeTo('target', TABLE);
    FileUtils.moveFile(file, 'done');
  }`;

test.skipIf(!available('postgres'))(
  `${JOBS} scheduled loads happen once each while workers and the server are killed`,
  { timeout: SECONDS * 1000 },
  async ({ annotate }) => {
    await using machines = await cluster();
    const { database, count, root } = machines;
    const target = await postgres();
    let [server, ...workers] = await Promise.all([
      machines.server(),
      machines.worker(),
      machines.worker(),
      machines.worker(),
    ]);
    await server.must('POST /connections', { name: 'target', url: target.url });
    await server.must('POST /sources', {
      name: 'load',
      script: LOAD,
      variables: [{ name: 'TABLE', type: 'string' }],
    });

    // The files wait for a window of seconds, which the schedules take up from its start.
    const start = Math.ceil(Date.now() / 1000);
    const perFeed = Math.ceil(JOBS / FEEDS.length);
    const seconds = Array.from({ length: perFeed }, (_, n) => start + n);
    for (const name of FEEDS) {
      for (const second of seconds) {
        const rows = Array.from({ length: ROWS }, (_, n) => `${second},${n}\n`);
        addFiles(root, { [`in/${name}-${second}.csv`]: `second,n\n${rows.join('')}`, 'done/': '' });
      }
      const schedule = { cron: '* * * * * *', maxWaiting: 1000, paused: true };
      await server.must('POST /datasets', {
        name,
        source: 'load',
        values: { TABLE: name },
        schedule,
      });
      await server.must(`PUT /datasets/${name}/retries`, { times: 10, delaySeconds: 0 });
    }
    const iso = (second: number) => new Date(second * 1000).toISOString();
    await database.sql(`update millrace.schedules set paused = 0, next_at = '${iso(start)}'`);

    const window = `run_date <= '${iso(seconds.at(-1)!)}'`;
    const isOver = async () =>
      (await count(`runs where ${window} and finished_at is not null`)) >= perFeed * FEEDS.length;
    let kills = 0;
    for (; kills < 4 || !(await isOver()); kills++) {
      await until('a run to be under way', () => count(`runs where status = 'running'`));
      const turn = kills % 4;
      await (workers[turn] ?? server).kill();
      if (workers[turn]) workers[turn] = await machines.worker();
      else server = await machines.server();
      await sleep(Math.min(kills * 100, 3000));
    }

    const runs = await database.sql(`
      select name, run_date, status, error from millrace.runs join millrace.datasets on datasets.id = dataset_id
      where ${window} order by name, position`);
    expect(runs).toEqual(
      FEEDS.toSorted().flatMap((name) =>
        seconds.map((second) => [name, iso(second), 'succeeded', null]),
      ),
    );
    for (const name of FEEDS) {
      const loaded = await target.sql(`select count(*), count(distinct (second, n)) from ${name}`);
      expect(loaded).toEqual([[String(perFeed * ROWS), String(perFeed * ROWS)]]);
    }
    expect([filesIn(`${root}/in`), filesIn(`${root}/done`).length]).toEqual([[], runs.length]);
    const retried = await count(`runs where ${window} and attempt > 1`);
    await annotate(`${runs.length} runs, ${kills} kills, ${retried} runs tried again`);
  },
);
