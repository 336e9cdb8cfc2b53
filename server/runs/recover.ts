import { ScriptError } from '../../runtime/index.ts';
import type { Services } from '../services.ts';
import { selectRuns } from './describe.ts';
import { abandonRun, cancellation } from './end.ts';

/** Ends the running runs whose worker has been silent since an instant, or all of them. */
export async function recoverRuns(services: Services, silentSince?: string): Promise<void> {
  const runs = await selectRuns(services.store)
    .where('status', '=', 'running')
    .$if(silentSince !== undefined, (all) => all.where('heartbeatAt', '<', silentSince!))
    .execute();
  const interrupted = new ScriptError(
    'INTERRUPTED',
    'Millrace stopped during this run. The effects marked "done" were made; ' +
      'one marked "started" may have been.',
  );
  for (const run of runs) {
    await abandonRun(services, run, run.cancelRequested ? cancellation() : interrupted);
  }
}
