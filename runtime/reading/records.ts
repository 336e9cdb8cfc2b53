import { ScriptError } from '../errors.ts';
import type { Snapshot } from '../files/snapshot.ts';
import type { FileRecord } from '../run/report.ts';
import { perRun, type Run } from '../run/run.ts';

/** For each file that has been read, whether that worked at least once. */
const outcomesOf = perRun(() => new Map<string, boolean>());

/** Marks the files rejected, whether or not the script goes on to catch the error. */
export function blame(run: Run, snapshots: readonly Snapshot[], error: ScriptError): ScriptError {
  for (const { file, sha256 } of snapshots) {
    outcomesOf(run).set(file.path, false);
    const record = { size: file.size, sha256, reason: error.message };
    run.files.update(file.path, { status: 'rejected', ...record });
  }
  return error;
}

export async function blaming<Result>(
  run: Run,
  snapshots: readonly Snapshot[],
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof ScriptError && error.kind === 'data'
      ? blame(run, snapshots, error)
      : error;
  }
}

/** A script may try again with other options, and a read that works lifts the rejection. */
export function recordRead(run: Run, { file, sha256 }: Snapshot, facts: Partial<FileRecord>): void {
  const failedBefore = outcomesOf(run).get(file.path) === false;
  outcomesOf(run).set(file.path, true);
  const lifted = failedBefore ? { status: 'read' as const, reason: undefined } : {};
  run.files.update(file.path, { size: file.size, sha256, ...facts, ...lifted });
}
