// The server over HTTP. SCALE=0.1 makes a quick trial of it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { Writable } from 'node:stream';
import { DuckDBInstance } from '@duckdb/node-api';
import Database from 'better-sqlite3';
import { filesIn, folder } from '../support/folders.ts';
import { type Client, serveProcess } from '../support/server.ts';
import { compare, seconds } from './measure.ts';

const scale = Number(process.env.SCALE ?? 1);
const [ROWS, RUNS, PREVIEWS] = [10_000_000 * scale, 100_000 * scale, 10_000 * scale];
const count = (number: number) => number.toLocaleString('en');

/** Times a call with its answer read and not checked, which would be the client's time. */
const timed = (server: Client, call: string, body?: object) =>
  seconds(async () => {
    const response = await server.request(call, body);
    assert.equal(response.status, 200);
    await response.body!.pipeTo(Writable.toWeb(new Writable({ write: (_, __, done) => done() })));
  });

async function previews() {
  const scratch = folder();
  await using server = await serveProcess({ env: { TMPDIR: scratch, MILLRACE_LOG_LEVEL: 'warn' } });
  const trivial = () => timed(server, 'POST /previews', { script: 'console.log(1); null' });
  for (let warm = 0; warm < 20; warm++) await trivial();
  await compare({
    name: 'A trivial preview over HTTP',
    ours: trivial,
    peer: 'starting a bare Node',
    theirs: () => seconds(() => execFileSync(process.execPath, ['-e', '0'], { env: {} })),
    target: 0.5,
    rounds: 51,
  });

  /** Of the server and its runners. */
  function usage() {
    const { pid } = server.child;
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
    const total = (of: (id: unknown) => number) =>
      [pid, ...children].reduce<number>((sum, id) => sum + of(id), 0);
    const resident = (id) =>
      Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, 'utf8'))?.[1] ?? 0);
    return {
      "the server's MB": Math.round(resident(pid) / 1024),
      'MB with runners': Math.round(total(resident) / 1024),
      'open files': total((id) => readdirSync(`/proc/${id}/fd`).length),
      'scratch and result files':
        filesIn(scratch).length + filesIn(`${server.data}/previews`).length,
    };
  }

  // Every fifth has a result, which is paged.
  async function many(times: number) {
    for (let turn = 0; turn < times; turn++) {
      const script = turn % 5 ? `console.log(${turn})` : `[{ n: ${turn} }]`;
      const { id, result, status } = await server.must('POST /previews', { script });
      assert.equal(status, 'succeeded');
      if (result) await server.must(`GET /previews/${id}/rows`);
    }
    return usage();
  }
  const [early, late] = [await many(PREVIEWS / 4), await many((PREVIEWS * 3) / 4)];
  for (const [what, before] of Object.entries(early)) {
    const cells = [
      late[what],
      `after ${count(PREVIEWS / 4)}`,
      before,
      (late[what] / before).toFixed(2),
    ];
    console.log(`| After ${count(PREVIEWS)} previews: ${what} | ${cells.join(' | ')} | |`);
  }
}

async function rows() {
  await using server = await serveProcess();
  for (const [name, size] of Object.entries({ large: ROWS, small: 10_000 })) {
    const select = `select range as id, 'item ' || hash(range) % 100000 as item, range % 997 / 4 as price,
      date '2024-01-01' + (range % 365)::int as day from range(${size})`;
    await server.dataset(name, `DatasetUtil.sql(${JSON.stringify(select)}, {})`);
    assert.equal((await server.run(name)).rowCount, size);
  }
  const page = (name: string, size: number) => () => {
    const offset = Math.floor(Math.random() * (size - 100));
    return timed(server, `GET /datasets/${name}/rows?limit=100&offset=${offset}`);
  };
  await compare({
    name: `A page of 100 rows, anywhere in ${count(ROWS)}`,
    ours: page('large', ROWS),
    peer: 'in 10,000',
    theirs: page('small', 10_000),
    target: 3,
    rounds: 101,
  });

  const duck = await (await DuckDBInstance.create()).connect();
  const files = `'${server.data}/results/*.parquet'`;
  await compare({
    name: `The first page of ${count(ROWS)} rows, sorted`,
    ours: () => timed(server, 'GET /datasets/large/rows?limit=100&sort=item'),
    peer: 'DuckDB on the file',
    theirs: () => seconds(() => duck.runAndReadAll(`FROM ${files} ORDER BY item LIMIT 100`)),
  });
  await compare({
    name: `Downloading ${count(ROWS)} rows as CSV`,
    ours: () => timed(server, 'GET /datasets/large/download'),
    peer: "DuckDB's COPY to a local file",
    theirs: () => seconds(() => duck.run(`COPY (FROM ${files}) TO '${server.root}/copy.csv'`)),
  });
}

/** 100 data sets that share the runs evenly. The history is written straight to the store. */
async function serverWithRuns(runs: number) {
  const first = await serveProcess();
  await first.must('POST /sources', { name: 'job', script: '1' });
  for (let n = 0; n < 99; n++) await first.must('POST /datasets', { name: `d${n}`, source: 'job' });
  await first.kill();
  new Database(`${first.data}/store.db`)
    .exec(
      `WITH RECURSIVE days(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM days WHERE n < ${runs / 100})
      INSERT INTO runs (id, dataset_id, version, status, trigger, on_conflict, run_date, queued_at)
      SELECT hex(randomblob(16)), id, 1, iif(n % 10, 'succeeded', 'failed'), 'manual', 'fail',
        created_at, created_at
      FROM days CROSS JOIN datasets`,
    )
    .close();
  return serveProcess({ data: first.data });
}

async function lists() {
  await using many = await serverWithRuns(RUNS);
  await using few = await serverWithRuns(2000);
  for (const route of ['/datasets', '/runs', '/runs?status=failed', '/datasets/d7/runs?limit=20']) {
    await compare({
      name: `\`GET ${route}\` with ${count(RUNS)} runs`,
      ours: () => timed(many, `GET ${route}`),
      peer: 'with 2,000',
      theirs: () => timed(few, `GET ${route}`),
      rounds: 21,
    });
  }
}

await previews();
await rows();
await lists();
