import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { folder } from '../folders.ts';
import { freePort, locate } from '../programs.ts';
import { startDaemon } from './daemon.ts';

export const SFTP_SERVER = '/usr/lib/openssh/sftp-server';

export function newKey(passphrase = '') {
  const file = `${folder()}/key`;
  execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', passphrase, '-f', file]);
  return { file, text: readFileSync(file, 'utf8'), public: readFileSync(`${file}.pub`, 'utf8') };
}

/** OpenSSH for the current user. Each key logs in to a server with another quirk. */
export async function startSftp() {
  const [home, port, host] = [folder(), await freePort(), newKey()];
  const quirks = {
    plain: SFTP_SERVER,
    encrypted: SFTP_SERVER,
    readOnly: `${SFTP_SERVER} -R`,
    noReplace: `${SFTP_SERVER} -P posix-rename,fsync`,
    noDelete: `${SFTP_SERVER} -P remove`,
    full: `trap '' XFSZ; ulimit -f 8; exec ${SFTP_SERVER}`,
  };
  const keys = Object.fromEntries(
    Object.keys(quirks).map((name) => [name, newKey(name === 'encrypted' ? 'open sesame' : '')]),
  );
  const lines = Object.entries(quirks).map(
    ([name, command]) => `restrict,command="${command}" ${keys[name].public}`,
  );
  writeFileSync(`${home}/authorized`, lines.join(''));
  writeFileSync(
    `${home}/config`,
    `ListenAddress 127.0.0.1:${port}
     HostKey ${host.file}
     AuthorizedKeysFile ${home}/authorized
     PasswordAuthentication no
     KbdInteractiveAuthentication no
     StrictModes no
     UsePAM no
     PidFile none
     Subsystem sftp ${SFTP_SERVER}\n`,
  );
  if (process.getuid?.() === 0) mkdirSync('/run/sshd', { recursive: true });
  const stop = await startDaemon(locate('sshd')!, ['-D', '-e', '-f', `${home}/config`], port);
  const { username } = userInfo();
  return {
    port,
    username,
    keys,
    hostKey: host,
    stop,
    url: (path: string, key: keyof typeof quirks = 'plain') =>
      `sftp://${username}@127.0.0.1:${port}${path}?privateKey=${encodeURIComponent(keys[key].text)}`,
  };
}
