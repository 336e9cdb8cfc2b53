import { createHash } from 'node:crypto';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { toScriptError } from './fault.ts';
import type { Download } from './location.ts';

/** Takes a chunk before it returns, so the caller may reuse the buffer and needs no queue. */
export type Sink = (chunk: Uint8Array) => void;

/** Writes what `fetch` delivers to a scratch file, hashing as it goes. */
export async function save(
  localPath: string,
  fetch: (sink: Sink) => Promise<unknown>,
): Promise<Download> {
  const file = inScratch(() => openSync(localPath, 'w'));
  const hash = createHash('sha256');
  let size = 0;
  let open = true;
  try {
    await fetch((chunk) => {
      // A transfer that was given up may still deliver, when the descriptor is another file's.
      if (!open) return;
      inScratch(() => writeFileSync(file, chunk));
      hash.update(chunk);
      size += chunk.length;
    });
  } finally {
    open = false;
    closeSync(file);
  }
  return { size, sha256: hash.digest('hex') };
}

/** Keeps a failure here from being blamed on the server. */
function inScratch<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw toScriptError("write to the run's scratch folder", error);
  }
}
