// `npm run bench [area…]`. Run it on a quiet machine. Each area has a process of its own: one
// that has grown large takes longer to start another, which would add to both sides' times.
import { spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

const areas = [
  'csv',
  'databases',
  'formats',
  'locations',
  'scale',
  'schedules',
  'server',
  'sftp',
  'tables',
];

const home = mkdtempSync(path.join(tmpdir(), 'mr-'));
chmodSync(home, 0o1777);
process.on('exit', () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));

console.log('| Case | Millrace | Beside | Its time | Ratio | Target |\n|---|---|---|---|---|---|');
for (const area of process.argv.length > 2 ? process.argv.slice(2) : areas) {
  const script = `await import(${JSON.stringify(import.meta.resolve(`./${area}.ts`))}); process.exit()`;
  const { status } = spawnSync(process.execPath, [...process.execArgv, '-e', script], {
    stdio: 'inherit',
    env: { ...process.env, TMPDIR: home },
  });
  if (status !== 0) process.exit(1);
}
