import { chmodSync, existsSync, readdirSync, readFileSync, renameSync, utimesSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { millrace, startMillrace } from '../../support/command-line.ts';
import { addFiles, filesIn, folder } from '../../support/folders.ts';
import { until } from '../../support/programs.ts';

const run = (cwd, ...args) =>
  millrace(['run', 'job.js', '--data', `${cwd}-data`, ...args], { cwd });

test('a person gets the log, the first rows and a summary', async () => {
  const cwd = folder({
    'job.js':
      'console.warn("careful\\x1b[2J"); const t = DatasetUtil.readFile("a.csv"); FileUtils.moveFile("a.csv", "done"); t',
    'a.csv': `sku,qty\n${'K1,7\n'.repeat(12)}`,
    'done/': '',
  });
  const { exitCode, stdout, stderr } = await run(cwd, '--rehearse');
  expect([exitCode, stderr]).toEqual([0, 'warning: careful\\x1b[2J\n']);
  expect(stdout).toMatch(/sku +qty\nSTRING +INT\nK1 +7\n/);
  expect(stdout).toMatch(
    /2 more rows.*read +a\.csv: 12 rows.*planned +move a\.csv to done\/a\.csv.*Nothing was changed/s,
  );
  expect([filesIn(cwd), existsSync(`${cwd}-data`)]).toEqual([['a.csv', 'job.js'], false]);
});

test('an error shows the script’s line', async () => {
  const { exitCode, stderr } = await run(folder({ 'job.js': 'let a = 1;\nlet b = a + missing;' }));
  expect(exitCode).toBe(1);
  expect(stderr).toContain('at job.js:2:13\n  2 | let b = a + missing;\n                  ^');
});

test('variables are typed by the file beside the script, and passwords are masked', async () => {
  const variables = [
    { name: 'N', type: 'number' },
    { name: 'ON', type: 'boolean', default: true },
    { name: 'SINCE', type: 'date' },
    { name: 'DB_PASSWORD', type: 'string' },
  ];
  const cwd = folder({
    'job.js': '[{ n: N + 1, ON, SINCE, now: DateUtil.getCurrentDate() }]',
    'job.source.json': JSON.stringify({ variables }),
  });
  const given = ['N=41', 'SINCE=2024-09-01', 'DB_PASSWORD=a=b-secret'].flatMap((pair) => [
    '--var',
    pair,
  ]);
  const { stdout } = await run(
    cwd,
    ...given,
    '--run-date',
    '2024-09-18T23:55',
    '--timezone',
    'Asia/Tokyo',
    '--json',
    '--out',
    'out.csv',
  );
  expect(JSON.parse(stdout).result.rows).toEqual([
    [42, true, '2024-09-01 00:00:00', '2024-09-18 23:55:00'],
  ]);
  expect(stdout).not.toContain('b-secret');
  expect(readFileSync(`${cwd}/out.csv`, 'utf8')).toContain('42,true,2024-09-01');
  expect(await run(cwd, '--var', 'N=many')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/N must be a number.*many/),
  });
});

test.each([
  [['--timezone', 'Mars/Olympus'], /Mars\/Olympus/],
  [['--run-date', '18.9.2024'], /2024-09-18/],
  [['--root', 'absent'], /no such folder/],
  [['--preview', '--rehearse'], /cannot be used with/],
  [['--connection', 'db=oracle://me:hidden@host/db'], /^(?!.*hidden).*mysql:/s],
  [['--out', 'result.doc'], /\.csv/],
  [['--limit', 'time=1'], /timeSeconds/],
])('%j is wrong usage', async (args, message) => {
  expect(await run(folder({ 'job.js': 'null' }), ...args)).toMatchObject({
    exitCode: 2,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('newFiles remembers between runs, and not after a preview', async () => {
  const cwd = folder({
    'job.js':
      'FileUtils.newFiles("*.csv").map((f) => ({ name: f.name, rows: DatasetUtil.readFile(f).rowCount() }))',
    'a.csv': 'n\n1\n',
  });
  const offered = async (...args) =>
    JSON.parse((await run(cwd, '--json', ...args)).stdout).result.rows.map(([name]) => name);
  expect([await offered('--preview'), await offered(), await offered()]).toEqual([
    ['a.csv'],
    ['a.csv'],
    [],
  ]);
  addFiles(cwd, { 'b.csv': 'n\n2\n' });
  expect(await offered()).toEqual(['b.csv']);
});

describe('a file that stays in place', () => {
  function dropped() {
    const cwd = folder({
      'job.js': 'FileUtils.newFiles("*.csv").map((file) => ({ text: FileUtils.readText(file) }))',
    });
    const send = (text) => {
      addFiles(cwd, { 'a.csv': text });
      utimesSync(`${cwd}/a.csv`, 1e9, 1e9);
    };
    const offered = async () => JSON.parse((await run(cwd, '--json')).stdout).result.rows.join();
    send('one');
    return { cwd, send, offered };
  }

  test('is new with other bytes of the same size and time, and not with the same', async () => {
    const { cwd, send, offered } = dropped();
    expect(await offered()).toBe('one');
    send('two');
    expect([await offered(), await offered()]).toEqual(['two', '']);
    send('two');
    chmodSync(`${cwd}/a.csv`, 0o600);
    expect(await offered()).toBe('');
    send('six');
    expect(await offered()).toBe('six');
  });

  test('is still handled if 0.1.0 handled it', async () => {
    const { cwd, send, offered } = dropped();
    addFiles(`${cwd}-data`, { 'command-line.sqlite': '' });
    new Sqlite(`${cwd}-data/command-line.sqlite`)
      .exec(
        `create table handled_files (script text not null, path text not null, size integer not null,
          modified_at real not null, primary key (script, path));
        create table host_keys (address text primary key, fingerprint text not null);
        insert into handled_files values ('${cwd}/job.js', '${cwd}/a.csv', 3, 1e12)`,
      )
      .close();
    expect(await offered()).toBe('');
    send('three');
    expect([await offered(), await offered()]).toEqual(['three', '']);
  });
});

test('newFiles forgets a file that has left', async () => {
  const script = `for (const file of FileUtils.newFiles("*.csv")) FileUtils.readText(file);
    if (MOVE) FileUtils.moveFile("a.csv", "done")`;
  const cwd = folder({ 'job.js': script, 'a.csv': '1', 'done/': '' });
  await run(cwd, '--var', 'MOVE=');
  await run(cwd, '--var', 'MOVE=yes');
  renameSync(`${cwd}/done/a.csv`, `${cwd}/a.csv`);
  const { files } = JSON.parse((await run(cwd, '--var', 'MOVE=', '--json')).stdout);
  expect(files).toMatchObject([{ path: `${cwd}/a.csv` }]);
});

describe('a stopped command leaves no process and no scratch', () => {
  const isGone = (group) => {
    try {
      return !process.kill(-group, 0);
    } catch {
      return true;
    }
  };

  test.each([
    ['Ctrl-C', (pid) => process.kill(-pid, 'SIGINT'), /Run cancelled/],
    ['a kill of the command alone', (pid) => process.kill(pid, 'SIGKILL'), /^$/],
  ])('after %s', async (_, stop, printed) => {
    const [cwd, TMPDIR] = [
      folder({ 'job.js': 'DatasetUtil.fromRows([{ a: 1 }]); for (;;);' }),
      folder(),
    ];
    const { child, done } = startMillrace(['run', 'job.js'], {
      cwd,
      env: { ...process.env, TMPDIR },
    });
    await until('scratch', () => readdirSync(TMPDIR).length > 0);
    stop(child.pid);
    expect((await done).stdout).toMatch(printed);
    await until('the runner to go', () => isGone(child.pid));
    expect(readdirSync(TMPDIR)).toEqual([]);
  });
});

test('the example loads its files, and skips them when they come again', async () => {
  const cwd = folder();
  const first = await millrace(['example'], { cwd });
  expect([first.exitCode, first.stdout.match(/^ {2}loaded/gm)?.length]).toEqual([0, 3]);
  expect(first.stdout).toMatch(/2025-03-19 +0311 +Barley malt +3 +5\.60/);
  const second = await millrace(['example'], { cwd });
  expect([second.exitCode, second.stdout.match(/^ {2}skipped +in\//gm)?.length]).toEqual([0, 3]);
  expect(readdirSync(`${cwd}/millrace-example/in`)).toEqual([]);
});

test('a load is reported even if its files can’t be remembered', async () => {
  const cwd = folder({
    'job.js': 'DatasetUtil.readFiles(FileUtils.newFiles("*.csv", { settleSeconds: 0 }))',
    'a.csv': 'n\n1\n',
  });
  const data = `${folder({ taken: 'a file' })}/taken`;
  const { exitCode, stdout } = await millrace(['run', 'job.js', '--data', data, '--json'], { cwd });
  const { result, log } = JSON.parse(stdout);
  expect([exitCode, result.rows]).toEqual([3, [[1]]]);
  expect(log.at(-1).message).toMatch(/--data.*offered again/);
});
