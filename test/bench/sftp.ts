// The whole `millrace run` beside the whole `sftp` command, logins included, on loopback. We also
// hash each file, flush it to disk and record its copy; `sftp` does none of that.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { startSftp } from '../support/file-servers/sftp.ts';
import { filesIn, folder } from '../support/folders.ts';
import { compare, runCommand, seconds } from './measure.ts';

const server = await startSftp();
const csv = `id,text\n${'12345,some text in a row\n'.repeat(800)}`;
const small = Array.from({ length: 500 }, (_, n) => [`small/${n}.csv`, csv]);
const there = folder({ 'large/a.bin': randomBytes(300_000_000), ...Object.fromEntries(small) });
const hosts = `${folder({ hosts: `[127.0.0.1]:${server.port} ${server.hostKey.public}` })}/hosts`;
const login = ['-F', 'none', '-o', `UserKnownHostsFile=${hosts}`, '-i', server.keys.plain.file];

const ours = (script: string, into: string) =>
  runCommand(script, into, ['--connection', `drop=${server.url(there)}`]);

function sftp(from: string, cwd: string) {
  const files = `127.0.0.1:${there}/${from}/*`;
  execFileSync('sftp', ['-q', ...login, '-P', `${server.port}`, files, '.'], { cwd });
}

/** Times work in a new folder, which must then hold so many files. */
async function leaving(count: number, work: (into: string) => unknown) {
  const into = folder();
  const time = await seconds(() => work(into));
  if (filesIn(into).length !== count) throw new Error('Not every file arrived');
  rmSync(into, { recursive: true });
  return time;
}

for (const [name, from, count] of [
  ['one file of 300 MB', 'large', 1],
  ['500 files of 20 kB', 'small', 500],
  ['both', '*', 501],
] as const) {
  const files = `FileUtils.listFiles("drop://${from}/*")`;
  const script = `for (const file of ${files}) FileUtils.copyFile(file, ".")`;
  await compare({
    name: `SFTP, copying ${name}`,
    ours: () => leaving(count, (into) => ours(script, into)),
    peer: "OpenSSH's `sftp`",
    theirs: () => leaving(count, (into) => sftp(from, into)),
    target: 1.5,
  });
}

await compare({
  name: 'SFTP, reading the 500 files as a table',
  ours: () => leaving(0, (into) => ours('DatasetUtil.readFiles("drop://small/*")', into)),
  peer: '`sftp`, then the same read locally',
  theirs: () =>
    leaving(500, (into) => {
      sftp('small', into);
      return ours('DatasetUtil.readFiles("*")', into);
    }),
  target: 1.5,
});
server.stop();
