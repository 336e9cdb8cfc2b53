// CRASH_ROUNDS=300 runs many more rounds than the few that are run by default.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startMillrace } from '../../support/command-line.ts';
import { databases, type TestDatabase } from '../../support/databases.ts';
import { addFiles, filesIn, folder } from '../../support/folders.ts';
import { csvOf } from './stock.ts';

const ROUNDS = Number(process.env.CRASH_ROUNDS ?? 2);
const [FILES, ROWS] = [6, 2000];
const MAX_KILLS = 4;

const jobs = [
  `DatasetUtil.ingest({ files: "in/*.csv", target: { connection: "db", table: "stock" }, processedFolder: "done" }); null`,
  `var files = FileUtils.listFiles("in/*.csv");
   if (files.length) DatasetUtil.readFiles(files).writeTo("db", "stock");
   for (const file of files) FileUtils.moveFile(file, "done", true); null`,
];

function treeOf(pid: number): number[] {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap((task) =>
      readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' ').filter(Boolean),
    );
    return [pid, ...children.flatMap((child) => treeOf(Number(child)))];
  } catch {
    return [pid];
  }
}

function killTree(pid: number) {
  // The group goes first and at once, or a parent could see its child die and exit by itself.
  for (const one of [-pid, ...treeOf(pid)]) {
    try {
      process.kill(one, 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
  }
}

/** Gives a function that starts the job, in a database and a folder that are as new. */
function prepare(db: TestDatabase, job: string) {
  const rowsOf = (file: number) => Array.from({ length: ROWS }, (_, n) => `K${file}=${n}`);
  const inputs = Array.from({ length: FILES }, (_, file) => [
    `in/${file}.csv`,
    csvOf(...rowsOf(file)),
  ]);
  addFiles(db.root, { ...Object.fromEntries(inputs), 'done/': '' });
  const home = folder({ 'job.js': `console.log("begun"); ${job}` });
  const args = [
    'run',
    `${home}/job.js`,
    '--root',
    db.root,
    '--data',
    `${home}/data`,
    '--connection',
    `db=${db.url}`,
  ];
  return () => {
    const { child, done } = startMillrace(args);
    const begun = new Promise<void>((resolve) => {
      child.stderr!.on('data', (piece) => String(piece).includes('begun') && resolve());
    });
    return { child, done, begun: Promise.race([begun, done]) };
  };
}

async function expectAllOnce(db: TestDatabase) {
  const counts = await db.sql('select count(*), count(distinct qty) from stock group by sku');
  expect(counts).toEqual(Array(FILES).fill([String(ROWS), String(ROWS)]));
  expect(filesIn(`${db.root}/in`)).toEqual([]);
  expect(filesIn(`${db.root}/done`)).toEqual(
    Array.from({ length: FILES }, (_, file) => `${file}.csv`),
  );
}

describe.each(databases)('$kind', ({ kind, create }) => {
  test(
    'a job that is killed at random moments loads every row once and moves every file',
    { timeout: 60_000 * (ROUNDS + 2) },
    async () => {
      // The moments are shares of the time that the script takes when it is left alone.
      const spans = [];
      for (const job of jobs) {
        const { done, begun } = prepare(await create(), job)();
        await begun;
        const start = performance.now();
        await done;
        spans.push(performance.now() - start);
      }
      const shares = await fc.sample(fc.noBias(fc.integer({ min: 0, max: 1000 })), {
        seed: 7,
        numRuns: ROUNDS * MAX_KILLS,
      });
      let kills = 0;

      for (let round = 0; round < ROUNDS; round++) {
        const db = await create();
        const start = prepare(db, jobs[round % jobs.length]!);
        for (let attempt = 0; ; attempt++) {
          const { child, done, begun } = start();
          await begun;
          if (attempt < MAX_KILLS) {
            const moment =
              (spans[round % jobs.length]! * shares[round * MAX_KILLS + attempt]!) / 1000;
            if (await Promise.race([sleep(moment, true), done.then(() => false)]))
              killTree(child.pid!);
          }
          const { exitCode, stderr } = await done;
          if (exitCode === 0) break;
          expect(child.signalCode, stderr).toBe('SIGKILL');
          kills++;
        }
        await expectAllOnce(db);
      }
      if (process.env.CRASH_ROUNDS) console.log(`${kind}: ${ROUNDS} rounds, ${kills} kills`);
    },
  );

  test('two overlapping runs of one job load each file once', async () => {
    const db = await create();
    const start = prepare(db, jobs[0]!);
    await Promise.all([start().done, start().done]);
    await expectAllOnce(db);
  });
});
