import { createHash } from 'node:crypto';
import { readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Run } from '../run/run.ts';

/** A file's bytes at one moment, kept in scratch for the rest of the run. */
export interface Snapshot {
  file: Millrace.FileInfo;
  /** The copy in scratch. */
  localPath: string;
  /** In hexadecimal. */
  sha256: string;
}

/** Copies files into scratch, several at once, hashing as it goes. */
export async function takeSnapshots(run: Run, paths: readonly string[]): Promise<Snapshot[]> {
  const snapshots: Snapshot[] = [];
  for (const given of paths) {
    const full = path.resolve(run.request.access.roots[0] ?? '', given);
    const [bytes, { size, mtime }] = [await readFile(full), await stat(full)];
    const localPath = run.scratchFile('snapshot');
    await writeFile(localPath, bytes);
    const [name, folder] = [path.basename(full), path.dirname(full)];
    const file = { path: full, name, folder, size, modifiedAt: mtime };
    run.files.touch(file);
    snapshots.push({ file, localPath, sha256: createHash('sha256').update(bytes).digest('hex') });
  }
  return snapshots;
}
