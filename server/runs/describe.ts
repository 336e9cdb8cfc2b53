import type { SelectQueryBuilder } from 'kysely';
import { applyEvent, MASK, type RunEvent } from '../../runtime/index.ts';
import type { Report, Run, RunSummary } from '../api-types.ts';
import { notFound } from '../refusal.ts';
import type { Store } from '../store/store.ts';
import { fromJson, type LiveEvent, type Row, type Tables } from '../store/tables.ts';

export type RunRow = Row<'runs'> & { dataset: string; source: string };

/** All runs, newest first. Subqueries and not a join, so that counting them reads one index. */
export function selectRuns(store: Store): SelectQueryBuilder<Tables, 'runs', RunRow> {
  return store
    .selectFrom('runs')
    .selectAll()
    .select((eb) => {
      const dataset = eb.selectFrom('datasets').whereRef('datasets.id', '=', 'runs.datasetId');
      return [
        dataset.select('name').$asScalar().$notNull().as('dataset'),
        dataset.select('source').$asScalar().$notNull().as('source'),
      ];
    })
    .orderBy('position', 'desc');
}

export async function runById(store: Store, id: string): Promise<RunRow> {
  const run = await selectRuns(store).where('id', '=', id).executeTakeFirst();
  if (!run) throw notFound('run', id);
  return run;
}

export function hasEnded({ status }: Pick<RunRow, 'status'>): boolean {
  return status !== 'queued' && status !== 'running';
}

export function summaryOf(run: RunRow): RunSummary {
  return {
    id: run.id,
    dataset: run.dataset,
    source: { name: run.source, version: run.version },
    status: run.status,
    trigger: run.trigger,
    attempt: run.attempt,
    retryAt: run.retryAt,
    startedBy: run.startedBy,
    onConflict: run.onConflict,
    cancelRequested: run.cancelRequested === 1,
    runDate: run.runDate,
    queuedAt: run.queuedAt,
    startedAt: run.startedAt,
    finishedAt: run.finishedAt,
    durationMs: run.durationMs,
    error: run.error ? fromJson(run.error) : null,
    rowCount: run.rowCount,
    rowsWritten: run.rowsWritten,
    rowsRejected: run.rowsRejected,
    filesLoaded: run.filesLoaded,
    filesRejected: run.filesRejected,
  };
}

export async function describeRun(store: Store, id: string): Promise<Run> {
  const run = await runById(store, id);
  const soFar = hasEnded(run) ? null : await reportSoFar(store, run);
  // Looked for last: a run that ends meanwhile takes its events away.
  const stored = await store
    .selectFrom('runReports')
    .select('report')
    .where('runId', '=', id)
    .executeTakeFirst();
  if (stored) {
    return { ...fromJson(stored.report), ...summaryOf(soFar ? await runById(store, id) : run) };
  }
  if (!soFar) throw notFound('run', id);
  return { ...soFar, ...summaryOf(run) };
}

export async function eventsAfter(
  store: Store,
  runId: string,
  afterId: number,
): Promise<{ id: number; event: LiveEvent }[]> {
  const rows = await store
    .selectFrom('runEvents')
    .select(['id', 'event'])
    .where('runId', '=', runId)
    .where('id', '>', afterId)
    .orderBy('id')
    .execute();
  return rows.map(({ id, event }) => ({ id, event: fromJson(event) }));
}

/** The report of a run that has not ended, from its events. */
export async function reportSoFar(store: Store, run: RunRow): Promise<Report> {
  const records = { log: [], effects: [], files: [] };
  for (const { event } of await eventsAfter(store, run.id, 0)) {
    applyEvent(records, event as RunEvent);
  }
  const { timezone, plainValues, secretNames } = await store
    .selectFrom('datasets')
    .select(['timezone', 'plainValues', 'secretNames'])
    .where('id', '=', run.datasetId)
    .executeTakeFirstOrThrow();
  const masked = Object.fromEntries(fromJson(secretNames).map((name) => [name, MASK]));
  const { id, status, source, runDate, startedAt, finishedAt, durationMs, error } = summaryOf(run);
  return {
    id,
    status,
    preview: false,
    rehearsal: false,
    source,
    runDate,
    timezone,
    startedAt,
    finishedAt,
    durationMs,
    values: { ...fromJson(plainValues), ...masked },
    error,
    result: null,
    ...records,
  };
}
