import { readFile } from 'node:fs/promises';
import { ScriptError } from '../errors.ts';
import { blaming, recordRead } from '../reading/records.ts';
import { textChunks } from '../reading/text.ts';
import type { Run } from '../run/run.ts';
import { sitesOf } from './sites.ts';
import { type Snapshot, takeSnapshots } from './snapshot.ts';

const MAX_MB = 64;

export async function getFileInfo(run: Run, path: string): Promise<Millrace.FileInfo> {
  const place = await sitesOf(run).resolve(path);
  return place.info(await place.file('look at'));
}

export async function fileExists(run: Run, path: string): Promise<boolean> {
  const place = await sitesOf(run).resolve(path);
  return (await place.stat()) !== null;
}

export async function readBytes(run: Run, path: string): Promise<Uint8Array> {
  const snapshot = await smallSnapshot(run, path);
  run.files.update(snapshot.file.path, { size: snapshot.file.size, sha256: snapshot.sha256 });
  // A copy, since a small Buffer is a window on memory that holds other things too.
  return new Uint8Array(await readFile(snapshot.localPath));
}

export async function readText(run: Run, path: string, encoding = 'utf-8'): Promise<string> {
  const snapshot = await smallSnapshot(run, path);
  const { localPath, file } = snapshot;
  const content = { localPath, file, name: file.name, label: file.path, member: '' };
  const chunks = await blaming(run, [snapshot], () =>
    Array.fromAsync(textChunks(content, encoding)),
  );
  recordRead(run, snapshot, {});
  return chunks.join('');
}

async function smallSnapshot(run: Run, path: string): Promise<Snapshot> {
  const info = await getFileInfo(run, path);
  if (info.size > MAX_MB * 2 ** 20) {
    throw new ScriptError(
      'INPUT_LIMIT',
      `"${info.path}" is over ${MAX_MB} MB, too large to hand to a script. ` +
        'Read it as a table, with DatasetUtil.readFile(path, { format: "lines" }).',
    );
  }
  const [snapshot] = await takeSnapshots(run, [path]);
  return snapshot!;
}
