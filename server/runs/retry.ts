import { isRetryable } from '../../runtime/index.ts';
import type { FileRecord, Report } from '../api-types.ts';
import type { Store } from '../store/store.ts';
import { fromJson, type Row, toJson } from '../store/tables.ts';
import { fromNow, HOUR, SECOND } from '../time.ts';

/**
 * Puts a locked run back at the head of its line for another attempt, if it is due one. A run that
 * a person started is not: they are there to see what went wrong.
 */
export async function retryLater(store: Store, run: Row<'runs'>, report: Report): Promise<boolean> {
  if (run.trigger === 'manual' || !isRetryable(report)) return false;
  const { retryTimes, retrySeconds, cancelRequested } = await store
    .selectFrom('runs')
    .innerJoin('datasets', 'datasets.id', 'runs.datasetId')
    .select(['retryTimes', 'retrySeconds', 'cancelRequested'])
    .where('runs.id', '=', run.id)
    .executeTakeFirstOrThrow();
  if (cancelRequested || run.attempt > retryTimes) return false;

  // After a crash there is no outage to wait out, unless it happens again.
  const isFirstCrash = report.error?.code === 'INTERRUPTED' && run.attempt === 1;
  const delayMs = isFirstCrash ? 0 : Math.min(retrySeconds * SECOND * 2 ** (run.attempt - 1), HOUR);
  await store
    .insertInto('runAttempts')
    .values({ runId: run.id, attempt: run.attempt, report: toJson(report) })
    .execute();
  await store.deleteFrom('runEvents').where('runId', '=', run.id).execute();
  await store
    .updateTable('runs')
    .set({
      status: 'queued',
      attempt: run.attempt + 1,
      claim: null,
      startedAt: null,
      retryAt: fromNow(delayMs),
    })
    .where('id', '=', run.id)
    .execute();
  return true;
}

/** Ends a data set's wait between attempts, so that a person's run doesn't stand behind it. */
export async function retryNow(store: Store, datasetId: string): Promise<void> {
  await store
    .updateTable('runs')
    .set({ retryAt: null })
    .where('status', '=', 'queued')
    .where('datasetId', '=', datasetId)
    .where('retryAt', 'is not', null)
    .execute();
}

export async function earlierAttempts(store: Store, run: Row<'runs'>): Promise<Report[]> {
  if (run.attempt === 1) return [];
  const attempts = await store
    .selectFrom('runAttempts')
    .select('report')
    .where('runId', '=', run.id)
    .orderBy('attempt')
    .execute();
  return attempts.map(({ report }) => fromJson(report));
}

/** A run's final report, which also has what its earlier attempts did for good. */
export function wholeReport(earlier: Report[], last: Report): Report {
  return [...earlier, last].reduce((before, report) => {
    const files = filesOf(before, report);
    const effects = [
      ...before.effects.filter(({ status }) => status === 'done'),
      ...report.effects,
    ];
    const hasRejects = files.some((file) => file.status === 'rejected' || file.rejectedRows);
    const status = report.status === 'succeeded' && hasRejects ? 'degraded' : report.status;
    return { ...report, status, files, effects };
  });
}

function filesOf(before: Report, report: Report): FileRecord[] {
  const settled = before.files.filter(({ status }) => status === 'loaded' || status === 'rejected');
  const byPath = new Map(settled.map((file) => [file.path, file]));
  // A write that committed just before a crash shows only by its receipts, which now skip its files.
  const wasWriting = before.effects.some(
    ({ kind, status }) => kind === 'write' && status === 'started',
  );
  const unsure = before.files.filter(({ status }) => wasWriting && status === 'read');
  const inFlight = new Set(unsure.map(({ path }) => path));
  for (const file of report.files) {
    const earlier = byPath.get(file.path);
    // Met again, a file that was loaded is skipped by its receipt.
    const staysLoaded = earlier?.status === 'loaded' && earlier.sha256 === file.sha256;
    if (staysLoaded) continue;
    const wasLoaded = file.status === 'skipped' && inFlight.has(file.path);
    byPath.set(file.path, wasLoaded ? { ...file, status: 'loaded', reason: undefined } : file);
  }
  return [...byPath.values()];
}
