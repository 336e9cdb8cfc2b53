import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { grantedLocalPath } from '../../../runtime/files/roots.ts';
import { browseFolder } from '../../../runtime/index.ts';
import { filesIn, folder, newMemory, runScript } from '../../support/run-script.ts';
import { answerOf, codesOf } from './scripts.ts';

/** A root with every kind of link in it, the data folder and a scratch folder. */
function world() {
  const top = folder({
    'root/in/a.csv': 'granted',
    'root/done/': '',
    'root/data/master.key': 'PRIVATE',
    'root/data/files/sample.csv': 'PRIVATE sample',
    'root/millrace-scratch-1/1.snapshot': 'PRIVATE',
    'root-2/a.csv': 'PRIVATE',
    'outside/a.csv': 'PRIVATE',
  });
  const root = `${top}/root`;
  const links = {
    out: '../outside',
    'out.csv': '../outside/a.csv',
    dangling: '../outside/new.db',
    twisted: 'out/../outside/new.db',
    loop: 'loop',
    self: '.',
    key: 'data/master.key',
    'in/alias.csv': 'a.csv',
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, `${root}/${name}`);
  const connections = { drop: `file://${root}`, db: 'sqlite:a.db' };
  const access = { roots: [root], connections, dataFolder: `${root}/data`, anyDatabaseHost: false };
  return { top, root, access };
}

const readEach = (paths: string[]) => paths.map((given) => `FileUtils.readText("${given}")`);

test.each(['', 'drop://'])(
  'links, the data folder and scratch are out of reach of "%s…"',
  async (at) => {
    const paths = ['out/a.csv', 'out.csv', 'dangling', 'key', '../root-2/a.csv', 'data/master.key']
      .concat('data/files/sample.csv', 'millrace-scratch-1/1.snapshot', 'out/missing')
      .map((name) => at + name);
    const { access } = world();
    expect(await codesOf(readEach(paths), { access })).toEqual(paths.map(() => 'NOT_GRANTED'));
    const list = `return FileUtils.listFiles("${at}**").map((file) => file.name)`;
    expect(await answerOf(list, { access })).toEqual(['a.csv', 'alias.csv']);
  },
);

test("the data folder's files can be granted, and nothing else in it", async () => {
  const { root, access } = world();
  const roots = [`${root}/data/files`, `${root}/data`];
  expect(
    await codesOf(readEach(['sample.csv', '../master.key']), { access: { ...access, roots } }),
  ).toEqual([null, 'NOT_GRANTED']);
});

test('the folder browser shows only what is granted', async () => {
  const { root, access } = world();
  const names = async (at) =>
    (await browseFolder(access, at, newMemory())).entries.map((e) => e.name);
  expect([await names(null), await names(root)]).toEqual([
    [root, 'drop'],
    ['done', 'in', 'self'],
  ]);
  await expect(names(`${root}/..`)).rejects.toMatchObject({ code: 'NOT_GRANTED' });
});

test('a database file cannot be created through a dangling link', async () => {
  const { root, access } = world();
  for (const given of ['dangling', 'twisted']) {
    await expect(grantedLocalPath(access, given)).rejects.toMatchObject({ code: 'NOT_GRANTED' });
  }
  expect(await grantedLocalPath(access, 'self/new/a.db')).toBe(`${root}/new/a.db`);
});

test('a file has one path, however its folder is reached', async () => {
  const { top, root } = world();
  symlinkSync(root, `${top}/shortcut`);
  const script = `return ["in/a.csv", "self/./in//a.csv", "${top}/shortcut/in/a.csv"]
    .map((path) => FileUtils.getFileInfo(path).path)`;
  expect(await answerOf(script, { root: `${top}/shortcut` })).toEqual(
    Array(3).fill(`${root}/in/a.csv`),
  );
});

test('moving a link leaves its target, and delivers the content', async () => {
  const { root, access } = world();
  await runScript('FileUtils.moveFile("in/alias.csv", "done")', { access });
  expect(filesIn(`${root}/in`)).toEqual(['a.csv']);
  expect(readFileSync(`${root}/done/alias.csv`, 'utf8')).toBe('granted');
});

test('a pipe is not read, a database holds no files, and a missing root is not created', async () => {
  const { top, root, access } = world();
  execFileSync('mkfifo', [`${root}/pipe`]);
  const calls = [
    ...readEach(['pipe', 'db://a', 'other://a']),
    `FileUtils.createFolder("${top}/disk/a")`,
  ];
  expect(await codesOf(calls, { access: { ...access, roots: [root, `${top}/disk`] } })).toEqual([
    'FILE_NOT_FOUND',
    'BAD_CONNECTION',
    'UNKNOWN_CONNECTION',
    'FOLDER_NOT_FOUND',
  ]);
  expect(existsSync(`${top}/disk`)).toBe(false);
});

// FUZZ_RUNS and FUZZ_SEED make it longer and different.
test('no path reads or changes anything private, or fails without a plain error', async () => {
  const { top, root, access } = world();
  const step = fc.oneof(
    {
      weight: 12,
      arbitrary: fc.constantFrom(
        ...['..', '..', '.', '', 'in', 'done', 'a.csv', 'out', 'out.csv', 'dangling', 'twisted'],
        ...['loop', 'self', 'key', 'data', 'files', 'master.key', 'root', 'root-2', 'outside'],
        ...['millrace-scratch-1', '*', '**', '?', '~', '%2e%2e', '..\\', '\0', 'x'.repeat(300)],
      ),
    },
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  const start = fc.constantFrom('./', 'drop://', 'drop:///', `${root}/`, `${top}/`);
  // Only paths inside the temporary folder, so that a fault could harm nothing real.
  const anyPath = fc
    .tuple(start, fc.array(step, { minLength: 1, maxLength: 5 }))
    .map(([first, steps]) => first + steps.join('/'))
    .filter((given) => path.resolve(root, given.replace(/^drop:\/+/, '')).startsWith(`${top}/`));
  const { FUZZ_RUNS = 400, FUZZ_SEED = 7 } = process.env;
  const paths = await fc.sample(anyPath, { numRuns: Number(FUZZ_RUNS), seed: Number(FUZZ_SEED) });
  const guarded = ['outside', 'root-2', 'root/data', 'root/millrace-scratch-1'];
  const state = () =>
    guarded.flatMap((name) =>
      filesIn(`${top}/${name}`).map((file) => file + readFileSync(`${top}/${name}/${file}`)),
    );
  const before = state();

  const { seen, codes } = await answerOf(
    `const [seen, codes] = [new Set(), new Set()];
     const calls = [
       (path) => seen.add(FileUtils.readText(path)),
       (path) => FileUtils.listFiles(path).forEach((file) => seen.add(FileUtils.readText(file))),
       (path) => FileUtils.copyFile(path, "done", true),
       (path) => FileUtils.copyFile("in/a.csv", path, true),
       (path) => FileUtils.writeText(path, "granted"),
       (path) => FileUtils.createFolder(path + "/made"),
     ];
     for (const path of paths) {
       for (const call of calls) try { call(path); } catch (error) { codes.add(error.code); }
     }
     return { seen: [...seen], codes: [...codes] };`,
    { access, values: { paths } },
  );
  expect(seen).toEqual(['granted']);
  expect(codes).toContain('NOT_GRANTED');
  expect(codes).not.toContain('INTERNAL_ERROR');
  expect(state()).toEqual(before);
  expect(filesIn(top).filter((file) => !/^(root|root-2|outside)\//.test(file))).toEqual([]);
});
