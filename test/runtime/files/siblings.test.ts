// One suite for every kind of location. Scripts write their paths as AT + "in/a.csv".
import { randomBytes } from 'node:crypto';
import { renameSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { browseFolder, parseConnection, testLocation } from '../../../runtime/index.ts';
import { type DropKind, canStart, drops } from '../../support/file-servers/drops.ts';
import { filesIn, folder, newMemory, runScript } from '../../support/run-script.ts';
import { answerOf, codesOf, duringRun } from './scripts.ts';

describe.each(['root', ...Object.keys(drops)])('%s', (kind) => {
  if (!canStart(kind)) return test.skip('needs its server');

  async function setUp(files = {}) {
    const drop = await drops[kind === 'root' ? 'folder' : (kind as DropKind)](files);
    const local = folder();
    const AT = kind === 'root' ? `${drop.root}/` : 'drop://';
    const options = {
      values: { AT },
      connections: { drop: drop.url, local: `file://${local}` },
      root: kind === 'root' ? drop.root : undefined,
      memory: newMemory(),
    };
    const text = async (name: string) => String(await drop.read(name));
    return { drop, local, AT, options, text };
  }

  test('tells files and folders from nothing, and reads them', async () => {
    const { options, AT } = await setUp({ 'in/a.csv': 'é,1\n', 'in/empty': '' });
    const answer = await answerOf(
      `const { modifiedAt, ...info } = FileUtils.getFileInfo(AT + "in/../in/a.csv");
       return {
         exists: ["in/a.csv", "in", "in/", "in/b.csv", "no/a.csv", "in/a"]
           .map((path) => FileUtils.fileExists(AT + path)),
         info,
         hoursOld: (Date.now() - modifiedAt) / 3600e3,
         text: [FileUtils.readText(info), FileUtils.readText(AT + "in/empty")],
         bytes: [...FileUtils.readBytes(info)],
       };`,
      options,
    );
    expect(answer).toEqual({
      exists: [true, true, true, false, false, false],
      info: { path: `${AT}in/a.csv`, name: 'a.csv', folder: `${AT}in`, size: 5 },
      hoursOld: expect.closeTo(kind === 's3' ? 0 : 24, 0),
      text: ['é,1\n', ''],
      bytes: [195, 169, 44, 49, 10],
    });
  });

  test('lists by pattern, with exclusions, order and limit', async () => {
    const { options, AT } = await setUp({
      'in/b.csv': '1',
      'in/a.csv': '123',
      'in/c.txt': '12',
      'in/.hidden.csv': '',
      'in/old/d.csv': '',
      'in/2024/09/e.csv': '',
    });
    const lists = await answerOf(
      `return [
         ["in/*.csv"], ["in"], ["in/?.txt"], ["in/a.csv"], ["in/z.csv"], ["in/**/*.csv"], ["*/*/*.csv"],
         ["in/*.csv", { recursive: true, exclude: ["old/**", "b.*"] }],
         ["in/*", { orderBy: "-size", limit: 2 }],
         ["in/*", { modifiedAfter: new Date(Date.now() + 3600e3) }],
       ].map(([pattern, options]) =>
         FileUtils.listFiles(AT + pattern, options).map((file) => file.path).join(" "));`,
      options,
    );
    expect(lists.map((list) => list.replaceAll(`${AT}in/`, ''))).toEqual([
      'a.csv b.csv',
      'a.csv b.csv c.txt',
      'c.txt',
      'a.csv',
      '',
      'a.csv b.csv old/d.csv 2024/09/e.csv',
      'old/d.csv',
      'a.csv 2024/09/e.csv',
      'a.csv c.txt',
      '',
    ]);
  });

  test('awkward names are only names', async () => {
    const names = [
      '-rf.csv',
      '100% a+b&c#.csv',
      `o'neil "x".csv`,
      'r1.csv',
      'r[1].csv',
      '日本.csv',
    ];
    const files = Object.fromEntries(names.map((name) => [`in [x]/${name}`, name]));
    const { options, drop } = await setUp({ ...files, 'done {a,b}/': '' });
    const texts = await answerOf(
      `return FileUtils.listFiles(AT + "in [x]/*.csv").map((file) => {
         const text = FileUtils.readText(file);
         FileUtils.moveFile(file, AT + "done {a,b}");
         return text;
       });`,
      options,
    );
    expect(texts).toEqual(names);
    expect(await drop.names()).toEqual(names.map((name) => `done {a,b}/${name}`));
  });

  test('what is missing is an error that names it', async () => {
    const { options, AT } = await setUp({ 'in/a.csv': '1' });
    const report = await runScript('FileUtils.readText(AT + "in/b.csv")', options);
    expect(report.error).toMatchObject({ code: 'FILE_NOT_FOUND', kind: 'environment' });
    expect(report.error!.message).toContain(`"${AT}in/b.csv"`);
    const codes = await codesOf(
      [
        'FileUtils.listFiles(AT + "no/*.csv")',
        'FileUtils.listFiles(AT + "no")',
        'FileUtils.waitForFiles(AT + "no/*", { timeoutSeconds: 0 })',
        'FileUtils.writeText(AT + "no/b.txt", "")',
        'FileUtils.moveFile(AT + "in/a.csv", AT + "no")',
      ],
      options,
    );
    expect(codes).toEqual(Array(5).fill(kind === 's3' ? null : 'FOLDER_NOT_FOUND'));
  });

  test.skipIf(kind === 'root' || kind === 's3')(
    'a connection to no folder is an outage',
    async () => {
      const { drop } = await setUp();
      const connections = { drop: drop.url.replace(drop.root!, `${drop.root}/unmounted`) };
      const calls = ['FileUtils.fileExists("drop://a.csv")'];
      expect(await codesOf(calls, { connections })).toEqual(['FOLDER_NOT_FOUND']);
    },
  );

  const changes = `
    FileUtils.createFolder(AT + "out/2024");
    FileUtils.writeText(AT + "out/2024/n.txt", "first");
    FileUtils.writeText(AT + "out/2024/n.txt", "second");
    FileUtils.copyFile(AT + "in/a.csv", AT + "out");
    FileUtils.moveFile(AT + "in/a.csv", AT + "out/2024");
    FileUtils.renameFile(AT + "out/2024/a.csv", "z.csv");
    FileUtils.moveFile(AT + "out/2024/n.txt", "local://");
    FileUtils.deleteFile(AT + "in/b.csv");
    FileUtils.reject(AT + "in/c.csv", "No total", AT + "out");
    return [
      FileUtils.fileExists(AT + "in/a.csv"),
      FileUtils.readText("local://n.txt"),
      ...FileUtils.listFiles(AT + "**").map((file) => file.name + "=" + FileUtils.readText(file)),
    ];`;
  const before = { 'in/a.csv': 'A', 'in/b.csv': 'B', 'in/c.csv': 'C' };
  const after = [false, 'second', 'a.csv=A', 'c.csv=C', 'c.csv.reason.txt=No total\n', 'z.csv=A'];

  test('creates, writes, copies, moves, renames, deletes and rejects', async () => {
    const { options, drop, local } = await setUp(before);
    expect(await answerOf(changes, options)).toEqual(after);
    expect([await drop.names(), filesIn(local)]).toEqual([
      ['out/2024/z.csv', 'out/a.csv', 'out/c.csv', 'out/c.csv.reason.txt'],
      ['n.txt'],
    ]);
  });

  test('a preview sees the same, and changes nothing', async () => {
    const { options, drop, local } = await setUp(before);
    expect(await answerOf(changes, { ...options, mode: 'preview' })).toEqual(after);
    expect([await drop.names(), filesIn(local)]).toEqual([Object.keys(before), []]);
    expect(await answerOf('return FileUtils.fileExists(AT + "out")', options)).toBe(false);
    expect(options.memory.handled.size).toBe(0);
  });

  test('a taken name is an error, is replaced, or is kept beside the new file', async () => {
    const { options, drop, text } = await setUp({ 'in/a.csv': 'new', 'done/a.csv': 'old' });
    const move = (taken: string) => `FileUtils.moveFile(AT + "in/a.csv", AT + "done"${taken})`;
    const write = (content: string) => `FileUtils.writeText(AT + "in/a.csv", "${content}")`;
    const keepBoth = move(', "rename"');
    expect(
      await codesOf(
        [move(''), keepBoth, write('3'), keepBoth, write('4'), move(', true')],
        options,
      ),
    ).toEqual(['FILE_EXISTS', null, null, null, null, null]);
    const names = await drop.names();
    expect(names).toEqual(['done/a-2.csv', 'done/a-3.csv', 'done/a.csv']);
    expect(await Promise.all(names.map(text))).toEqual(['new', '3', '4']);
  });

  test('copies many files out and back, and namesakes in their order', async () => {
    const names = [...Array(20).keys()].map((n) => `${n + 10}.csv`);
    // From empty to larger than one SFTP request.
    const content = (name: string) => name.repeat((parseInt(name) - 10) * 400);
    const files = Object.fromEntries(names.map((name) => [`in/${name}`, content(name)]));
    const more = { 'a/x.csv': 'first', 'b/x.csv': 'second', 'back/': '', 'both/': '' };
    const { options, text, local } = await setUp({ ...files, ...more });
    const counts = await answerOf(
      `return [
         FileUtils.copyFiles(AT + "in/*.csv", "local://"),
         FileUtils.copyFiles(FileUtils.listFiles("local://"), AT + "back"),
         FileUtils.copyFiles(AT + "in/*.xml", "local://"),
         FileUtils.copyFiles([AT + "a/x.csv", AT + "b/x.csv"], AT + "both", "rename"),
         FileUtils.copyFiles([AT + "b/x.csv", AT + "a/x.csv"], AT + "back", true),
       ];`,
      options,
    );
    expect([counts, filesIn(local)]).toEqual([[20, 20, 0, 2, 2], names]);
    const texts = (paths: string[]) => Promise.all(paths.map(text));
    expect(await texts(names.map((name) => `back/${name}`))).toEqual(names.map(content));
    expect(await texts(['both/x.csv', 'both/x-2.csv', 'back/x.csv'])).toEqual([
      'first',
      'second',
      'first',
    ]);
    const again = 'FileUtils.copyFiles(AT + "in/*.csv", "local://")';
    expect([await codesOf([again], options), filesIn(local)]).toEqual([['FILE_EXISTS'], names]);
  });

  test('a large file goes out and comes back the same', async () => {
    const bytes = randomBytes(9 * 2 ** 20 + 1);
    const { options, drop } = await setUp({ 'in/big.bin': bytes, 'back/': '' });
    const there = 'FileUtils.moveFile(AT + "in/big.bin", "local://")';
    const back = 'FileUtils.moveFile("local://big.bin", AT + "back")';
    expect(await codesOf([there, back], options)).toEqual([null, null]);
    expect(await drop.names()).toEqual(['back/big.bin']);
    expect((await drop.read('back/big.bin')).equals(bytes)).toBe(true);
  });

  test('a move onto itself, even by another connection, loses nothing', async () => {
    const { options, drop, text } = await setUp({ 'in/a.csv': 'only copy' });
    const moves = ['AT + "in"', '"twin://in"'].map(
      (to) => `FileUtils.moveFile(AT + "in/a.csv", ${to}, true)`,
    );
    const report = await runScript(moves.join(';'), {
      ...options,
      connections: { drop: drop.url, twin: drop.url },
    });
    expect(report.effects.map(({ status }) => status)).toEqual(['skipped', 'skipped']);
    expect([await drop.names(), await text('in/a.csv')]).toEqual([['in/a.csv'], 'only copy']);
  });

  test('a file that changed after it was read is not moved or deleted, and comes again', async () => {
    const { options, drop, text } = await setUp({ 'in/a.csv': 'half', 'done/': '' });
    const report = await duringRun(
      'FileUtils.readText(AT + "in/a.csv")',
      () => drop.put({ 'in/a.csv': 'the whole' }),
      ['FileUtils.moveFile(AT + "in/a.csv", AT + "done")', 'FileUtils.deleteFile(AT + "in/a.csv")'],
      options,
    );
    expect(report.effects.slice(1).map(({ error }) => error?.code)).toEqual([
      'FILE_CHANGED',
      'FILE_CHANGED',
    ]);
    expect([await drop.names(), await text('in/a.csv')]).toEqual([['in/a.csv'], 'the whole']);
    expect(options.memory.handled.size).toBe(0);
  });

  test('newFiles offers each file until it is handled, and again when it changes', async () => {
    const { options, drop } = await setUp({ 'in/a.csv': '1', 'in/b.csv': '2' });
    const take = (count: number) =>
      answerOf(
        `const files = FileUtils.newFiles(AT + "in/*.csv", { settleSeconds: 0.01 });
         files.slice(0, ${count}).forEach((file) => FileUtils.readText(file));
         return files.map((file) => file.name).join();`,
        options,
      );
    expect([await take(1), await take(1), await take(1)]).toEqual(['a.csv,b.csv', 'b.csv', '']);
    await drop.put({ 'in/a.csv': '11' });
    expect(await take(1)).toBe('a.csv');
  });

  test.skipIf(kind === 's3')('a file that comes where one has left is new', async () => {
    const { options, drop } = await setUp({ 'in/a.csv': '1', 'in/b.csv': '2', 'done/': '' });
    const take = `return FileUtils.newFiles(AT + "in/*", { settleSeconds: 0 })
      .map((file) => FileUtils.readText(file)).join()`;
    expect(await answerOf(take, options)).toBe('1,2');
    await runScript('FileUtils.moveFile(AT + "in/a.csv", AT + "done")', options);
    renameSync(`${drop.root}/done/a.csv`, `${drop.root}/in/a.csv`);
    expect([await answerOf(take, options), await answerOf(take, options)]).toEqual(['1', '']);
  });

  test('tables are read and written', async () => {
    const files = Object.fromEntries(
      [...Array(20).keys()].map((n) => [`in/${n}.csv`, `n\n${n}\n`]),
    );
    const { options, text } = await setUp(files);
    const script = 'DatasetUtil.readFiles(AT + "in/*.csv").sort("n").writeToFile(AT + "all.csv")';
    expect((await runScript(script, options)).error).toBeNull();
    expect((await text('all.csv')).trim().split(/\s+/)).toEqual([
      'n',
      ...[...Array(20).keys()].map(String),
    ]);
  });

  test('newFiles with a marker takes only the marked files', async () => {
    const files = ['a.csv', 'a.csv.done', 'b.csv', 'c.csv', 'c.done'];
    const { options } = await setUp(Object.fromEntries(files.map((name) => [`in/${name}`, ''])));
    const script = `return FileUtils.newFiles(AT + "in/*", { marker: ".done", settleSeconds: 0 })
      .map((file) => file.name)`;
    expect(await answerOf(script, options)).toEqual(['a.csv', 'c.csv']);
  });

  test('waitForFiles waits for a folder and its file, or gives up', async () => {
    const { options, drop } = await setUp();
    let arriving;
    const onEvent = (event) => {
      if (event.progress?.task.startsWith('Waiting')) arriving ??= drop.put({ 'in/a.xml': '' });
    };
    const script = `return [["*.xml", 100], ["*.csv", 0.05]].map(([pattern, timeoutSeconds]) =>
      FileUtils.waitForFiles(AT + "in/" + pattern, { timeoutSeconds }).length)`;
    expect(await answerOf(script, { ...options, onEvent })).toEqual([1, 0]);
  });

  test('no path climbs out', async () => {
    const { options } = await setUp({ 'in/a.csv': '1' });
    const calls = [
      'FileUtils.fileExists(AT + "..")',
      'FileUtils.listFiles(AT + "in/../../*")',
      'FileUtils.writeText(AT + "../x", "")',
      'FileUtils.moveFile(AT + "in/a.csv", AT + "..")',
      'FileUtils.createFolder(AT + "new/../../x")',
    ];
    expect(await codesOf(calls, options)).toEqual(Array(5).fill('NOT_GRANTED'));
  });

  test.skipIf(kind === 's3')('no link leads out', async () => {
    const { options, drop, text } = await setUp({ 'a.csv': 'A', 'done/': '' });
    const outside = folder({ 'private.csv': 'hidden', 'deep/': '' });
    const links = {
      folder: `${outside}/deep`,
      'file.csv': `${outside}/private.csv`,
      'up.csv': path.relative(drop.root!, `${outside}/private.csv`),
      'chain.csv': 'file.csv',
      'back.csv': 'folder/../private.csv',
      'x -> y.csv': 'file.csv',
      'inside.csv': 'a.csv',
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, `${drop.root}/${name}`);
    const reads = Object.keys(links).map((name) => `FileUtils.readText(AT + "${name}")`);
    expect(await codesOf(reads, options)).toEqual([...Array(6).fill('NOT_GRANTED'), null]);
    const script = `const files = FileUtils.listFiles(AT + "**");
      FileUtils.moveFile(AT + "inside.csv", AT + "done");
      return files.map((file) => file.name)`;
    expect(await answerOf(script, options)).toEqual(['a.csv', 'inside.csv']);
    expect([await text('a.csv'), await text('done/inside.csv')]).toEqual(['A', 'A']);
  });

  test.skipIf(kind === 's3')('a file and the links to it are read once', async () => {
    const { options, drop } = await setUp({ 'in/day.csv': 'n\n1\n', 'old.csv': 'n\n2\n' });
    const links = { 'current.csv': 'day.csv', 'x.csv': '../old.csv', 'y.csv': 'x.csv' };
    for (const [name, to] of Object.entries(links)) symlinkSync(to, `${drop.root}/in/${name}`);
    const script = `const fresh = FileUtils.newFiles(AT + "in/*.csv", { settleSeconds: 0 });
      return [fresh.map((file) => file.name), DatasetUtil.readFiles(AT + "in/*.csv").toRows()]`;
    expect(await answerOf(script, options)).toEqual([
      ['day.csv', 'x.csv'],
      [{ n: 1 }, { n: 2 }],
    ]);
  });

  test.skipIf(!['root', 'sftp'].includes(kind))('a name that is not UTF-8 is refused', async () => {
    const { options, drop } = await setUp();
    writeFileSync(Buffer.from(`${drop.root}/café.csv`, 'latin1'), '');
    const { error } = await runScript('FileUtils.listFiles(AT + "*.csv")', options);
    expect(error!.message).toContain('"caf\uFFFD.csv" is not UTF-8');
  });

  test('the folder browser and the connection test work, and leave nothing', async () => {
    const { options, drop, AT } = await setUp({ 'z/b.csv': '', 'a.csv': '123' });
    const roots = options.root ? [options.root] : [];
    const access = { ...options, roots, dataFolder: folder(), anyDatabaseHost: false };
    expect((await browseFolder(access, AT, options.memory)).entries).toEqual([
      { name: 'z', path: `${AT}z`, kind: 'folder', size: null, modifiedAt: null },
      { name: 'a.csv', path: `${AT}a.csv`, kind: 'file', size: 3, modifiedAt: expect.any(String) },
    ]);
    const result = await testLocation(parseConnection('drop', drop.url), options.memory);
    expect(result).toEqual({ ok: true, message: expect.stringContaining('all work') });
    expect(await drop.names()).toEqual(['a.csv', 'z/b.csv']);
  });
});
