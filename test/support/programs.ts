// The Debian programs that tests start, and what starting one needs.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const programs = {
  mariadb: { sign: 'mariadbd', packages: ['mariadb-server'] },
  postgres: { sign: 'pg_createcluster', packages: ['postgresql'] },
  sshd: { sign: 'sshd', packages: ['openssh-server'] },
  vsftpd: { sign: 'vsftpd', packages: ['vsftpd'] },
  openssl: { sign: 'openssl', packages: ['openssl'] },
  chromium: { sign: 'chromium', packages: ['chromium'] },
};

/** The full path of a program, or undefined. */
export function locate(name: string) {
  const folders = [...(process.env.PATH ?? '').split(path.delimiter), '/usr/sbin'];
  return folders.map((folder) => path.join(folder, name)).find((file) => existsSync(file));
}

export function available(name: keyof typeof programs) {
  return locate(programs[name].sign) !== undefined;
}

function missingPackages() {
  return Object.values(programs).flatMap(({ sign, packages }) => (locate(sign) ? [] : packages));
}

/** Installs what is missing where that is allowed. Otherwise its suites are skipped, but not in CI. */
export function ensurePrograms() {
  const missing = missingPackages();
  if (missing.length === 0) return;
  const install = ['install', '-y', '--no-install-recommends', ...missing];
  if (process.getuid?.() === 0 && locate('apt-get')) {
    console.log(`Installing what the tests need: ${missing.join(', ')}`);
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    for (const args of [['update'], install])
      execFileSync('apt-get', args, { env, stdio: 'inherit' });
    if (missingPackages().length === 0) return;
  }
  const advice = `To run them: sudo apt-get ${install.join(' ')}`;
  if (process.env.CI === 'true') throw new Error(`CI may skip no suite. ${advice}`);
  console.warn(`\n*** SKIPPING the suites that need ${missing.join(', ')}. ${advice}\n`);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await new Promise((resolve) => server.once('listening', resolve));
  const { port } = server.address() as { port: number };
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Asks until the answer is truthy, and gives it. A throw counts as "not yet". */
export async function until<T>(what: string, ask: () => T | Promise<T>, seconds = 60) {
  let failure;
  for (const end = performance.now() + seconds * 1000; performance.now() < end; await sleep(25)) {
    try {
      const answer = await ask();
      if (answer) return answer as NonNullable<Exclude<T, false>>;
    } catch (error) {
      failure = error;
    }
  }
  throw new Error(`Waited ${seconds} s for ${what}`, { cause: failure });
}
