// The whole `millrace run` beside the whole `sftp` command, logins included, on loopback. We also
// hash each file, flush it to disk and record its copy; `sftp` does none of that.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { startSftp } from '../support/file-servers/sftp.ts';
import { filesIn, folder } from '../support/folders.ts';
import { compare, runCommand, seconds } from './measure.ts';

const server = await startSftp();
const small = Array.from({ length: 500 }, (_, n) => [`small/${n}.bin`, randomBytes(20_000)]);
const there = folder({ 'large/a.bin': randomBytes(300_000_000), ...Object.fromEntries(small) });
const knownHosts = `${folder({ hosts: `[127.0.0.1]:${server.port} ${server.hostKey.public}` })}/hosts`;

async function fetching(count: number, fetch: (into: string) => unknown) {
  const into = folder();
  const time = await seconds(() => fetch(into));
  if (filesIn(into).length !== count) throw new Error('Not every file arrived');
  rmSync(into, { recursive: true });
  return time;
}

for (const [name, from, count] of [
  ['one file of 300 MB', 'large', 1],
  ['500 files of 20 kB', 'small', 500],
  ['300 MB and 500 small files', '*', 501],
] as const) {
  const script = `for (const file of FileUtils.listFiles("drop://${from}/*")) FileUtils.copyFile(file, ".")`;
  const login = [
    '-F',
    'none',
    '-o',
    `UserKnownHostsFile=${knownHosts}`,
    '-i',
    server.keys.plain.file,
  ];
  await compare({
    name: `SFTP, ${name}`,
    ours: () =>
      fetching(count, (into) =>
        runCommand(script, into, ['--connection', `drop=${server.url(there)}`]),
      ),
    peer: "OpenSSH's `sftp`",
    theirs: () =>
      fetching(count, (cwd) =>
        execFileSync(
          'sftp',
          ['-q', ...login, '-P', `${server.port}`, `127.0.0.1:${there}/${from}/*`, '.'],
          { cwd },
        ),
      ),
    target: 1.5,
  });
}
server.stop();
