import { partBegun } from '../locations/keys.ts';
import { perRun, type Run } from '../run/run.ts';
import type { Place } from './place.ts';

const ABANDONED_MS = 3_600_000;

const sweptOf = perRun(() => new Set<string>());

/** Deletes the parts that killed runs left in a folder that this run writes to. */
export async function sweepParts(run: Run, folder: Place): Promise<void> {
  if (run.preview || folder.location.traits.objects || sweptOf(run).has(folder.path)) return;
  sweptOf(run).add(folder.path);
  const before = Date.now() - ABANDONED_MS;
  const isOld = (name: string): boolean => (partBegun(name) ?? Infinity) < before;
  try {
    for (const { kind, name, modifiedAt } of await folder.list(isOld)) {
      if (kind !== 'file' || !isOld(name) || modifiedAt >= before) continue;
      const part = await folder.child(name);
      await part.remove();
      run.log.info(`Deleted ${part.path}, which an interrupted run left unfinished.`);
    }
  } catch {
    // A drop box can be written to and not listed, and tidying must never fail a load.
  }
}
