import { labelOf } from '../receipts/lots.ts';
import type { Receipts } from '../receipts/receipts.ts';
import type { Job } from './job.ts';

/** Tells the report what became of a write's files, once the write stands. */
export function recordFates({ run, target }: Job, { lots, skips }: Receipts): void {
  for (const { lot, reason } of skips) {
    for (const origin of lot.origins) {
      const { path } = origin.snapshot.file;
      run.log.info(`${run.preview ? 'Would skip' : 'Skipped'} ${labelOf(origin)}: ${reason}`);
      const known = run.files.get(path);
      if (!known?.tables && known?.status !== 'rejected')
        run.files.update(path, { status: 'skipped', reason });
    }
  }
  const paths = lots.flatMap(({ origins }) => origins.map(({ snapshot }) => snapshot.file.path));
  for (const path of new Set(paths)) {
    const known = run.files.get(path);
    const tables = [...new Set([...(known?.tables ?? []), target.name])];
    const status = run.preview ? 'read' : 'loaded';
    run.files.update(
      path,
      known?.status === 'rejected' ? { tables } : { tables, status, reason: undefined },
    );
  }
}
