import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { ensurePrograms } from './programs.ts';

export default function setUp() {
  ensurePrograms();
  execFileSync(process.execPath, ['build.config.ts'], { stdio: 'inherit' });

  // Every test's temporary files go here. Servers that drop root must be able to enter it.
  const home = mkdtempSync(path.join(tmpdir(), 'mr-'));
  chmodSync(home, 0o1777);
  process.env.TMPDIR = home;
  return () => rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
