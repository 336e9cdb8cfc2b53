import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { fingerprintOf, type SourceContent } from '../../sources/files.ts';
import type { Remote } from './client.ts';

/** By server and source, the content that both sides had when they last agreed. */
const ledger = z.record(z.string(), z.string());

function ledgerPath(scriptPath: string): string {
  return path.join(path.dirname(scriptPath), '.millrace-sync.json');
}

function keyOf(scriptPath: string, { url }: Remote): string {
  return `${url.replace(/\/$/, '')}/sources/${path.basename(scriptPath, '.js')}`;
}

/** Without one that can be read nothing counts as agreed, which is the safe side. */
function readLedger(scriptPath: string): Promise<z.output<typeof ledger>> {
  return readFile(ledgerPath(scriptPath), 'utf8')
    .then((text) => ledger.parse(JSON.parse(text)))
    .catch(() => ({}));
}

/** Whether replacing this content loses nothing, because the other side has had it. */
export async function wasAgreed(
  scriptPath: string,
  remote: Remote,
  content: SourceContent,
): Promise<boolean> {
  return (await readLedger(scriptPath))[keyOf(scriptPath, remote)] === fingerprintOf(content);
}

export async function noteAgreed(
  scriptPath: string,
  remote: Remote,
  content: SourceContent,
): Promise<void> {
  const entries = await readLedger(scriptPath);
  entries[keyOf(scriptPath, remote)] = fingerprintOf(content);
  await writeFile(ledgerPath(scriptPath), `${JSON.stringify(entries, null, 2)}\n`);
}
