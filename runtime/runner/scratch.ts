import { randomBytes } from 'node:crypto';
import { lstat, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';

const PREFIX = 'millrace-scratch-';
const ORPHAN_AGE_MS = 24 * 3600_000;

/** A path that nobody can guess, named for this process so that an orphan can be told. */
export function newScratchPath(): string {
  return path.join(tmpdir(), `${PREFIX}${process.pid}-${randomBytes(12).toString('hex')}`);
}

export async function removeScratch(folder: string): Promise<void> {
  await rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

export async function scratchBytes(folder: string): Promise<number> {
  const names = await readdir(folder, { recursive: true }).catch(() => []);
  const files = await Promise.allSettled(names.map((name) => lstat(path.join(folder, name))));
  return files.reduce((sum, file) => sum + (file.status === 'fulfilled' ? file.value.size : 0), 0);
}

/**
 * Removes what killed processes left. The age matters too, because a process in another container
 * that shares this folder looks dead from here.
 */
export async function sweepScratch(): Promise<void> {
  const names = (await readdir(tmpdir()).catch(() => [])).filter((name) => name.startsWith(PREFIX));
  await Promise.allSettled(
    names.map(async (name) => {
      const folder = path.join(tmpdir(), name);
      const old = Date.now() - (await lstat(folder)).mtimeMs > ORPHAN_AGE_MS;
      if (old && !isAlive(parseInt(name.slice(PREFIX.length)))) await removeScratch(folder);
    }),
  );
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
