// 1,000 data sets that are due in the same second, on each store. The databases sync to disk.
import { setTimeout as sleep } from 'node:timers/promises';
import { cluster } from '../support/cluster.ts';
import { startPostgres } from '../support/databases.ts';
import { until } from '../support/programs.ts';
import { type Client, serveProcess } from '../support/server.ts';

const DATASETS = 1000;

async function measure(store: string, server: Client) {
  const names = Array.from({ length: DATASETS }, (_, n) => `due${n}`);
  await server.must('POST /sources', { name: 'due', script: '[{ n: 1 }]', variables: [] });
  const begun = Date.now();
  for (const name of names)
    await server.must('POST /datasets', { name, source: 'due', timezone: 'UTC' });
  // Time enough to give each its schedule.
  const leadMs = 2 * (Date.now() - begun) + 2000;
  const due = new Date(Math.ceil((Date.now() + leadMs) / 1000) * 1000);
  const cron = `${due.getUTCSeconds()} ${due.getUTCMinutes()} ${due.getUTCHours()} * * *`;
  for (const name of names) await server.must(`PUT /datasets/${name}/schedule`, { cron });
  if (Date.now() >= due.getTime())
    throw new Error('The machine is too busy to set the schedules in time.');

  await sleep(due.getTime() - Date.now());
  const isOver = async () => {
    await sleep(1000);
    return (await server.must('GET /runs?status=succeeded&limit=1')).total === DATASETS;
  };
  await until('the runs', isOver, 600);
  const { items } = await server.must(`GET /runs?limit=${DATASETS}`);
  const last = (field: string) =>
    (Math.max(...items.map((run) => Date.parse(run[field]))) - due.getTime()) / 1000;
  const row = (name: string, figure: string) =>
    console.log(`| ${name}, ${store} | ${figure} | | | | |`);
  row('Scheduled runs', `${(DATASETS / last('finishedAt')).toFixed(0)} a second`);
  row('The last of 1,000 due together is queued', `${last('queuedAt').toFixed(1)} s late`);
  row('The last of 1,000 due together starts', `${last('startedAt').toFixed(1)} s late`);
}

{
  await using server = await serveProcess();
  await measure('SQLite', server);
}

const postgres = await startPostgres([]);
{
  const defaults = { MILLRACE_RUNNERS: '', MILLRACE_HEARTBEAT_TIMEOUT_SECONDS: '' };
  await using machines = await cluster(defaults, await postgres.database());
  await measure('PostgreSQL', await machines.server());
}
await postgres.stop();
