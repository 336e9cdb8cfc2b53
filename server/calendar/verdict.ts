import type { CalendarDay } from '../api-types.ts';
import { hasEnded } from '../runs/describe.ts';
import type { Row } from '../store/tables.ts';

export const runColumns = [
  'position',
  'id',
  'status',
  'trigger',
  'runDate',
  'rowCount',
  'filesLoaded',
  'filesRejected',
  'rowsWritten',
  'rowsRejected',
] as const;

export type DayRun = Pick<Row<'runs'>, (typeof runColumns)[number]>;
type Verdict = Pick<CalendarDay, 'status' | 'runId'>;

/**
 * How a day went, by its runs in the order in which they happened; null if none counts.
 * `loadsFiles`: rows in a result are then no delivery, as they may just say that none came.
 */
export function verdictOf(runs: DayRun[], loadsFiles: boolean): Verdict | null {
  const delivers = (run: DayRun): boolean =>
    run.filesLoaded > 0 || (!loadsFiles && (run.rowsWritten > 0 || Boolean(run.rowCount)));
  const standing = withoutMended(runs, delivers);
  const candidates = [
    ['failed', standing.findLast(({ status }) => status === 'failed')],
    ['partial', standing.findLast(({ status }) => status === 'degraded')],
    ['loaded', runs.findLast(delivers)],
    ['pending', runs.findLast((run) => !hasEnded(run))],
    ['empty', runs.findLast(({ status }) => status === 'succeeded')],
  ] as const;
  const [status, run] = candidates.find(([, found]) => found) ?? [];
  return status && run ? { status, runId: run.id } : null;
}

/**
 * A failure is mended by a later run that delivers, or that repeats its run date and doesn't fail.
 * Rejects are mended only by a person's run that delivers: the next hour's file makes up for none.
 */
function withoutMended(runs: DayRun[], delivers: (run: DayRun) => boolean): DayRun[] {
  const repeated = new Set<string>();
  let delivered = false;
  let redone = false;
  const standing = runs.toReversed().filter((run) => {
    const isMended = run.status === 'failed' ? delivered || repeated.has(run.runDate) : redone;
    if (run.status === 'succeeded' || run.status === 'degraded') {
      repeated.add(run.runDate);
      delivered ||= delivers(run);
      redone ||= delivers(run) && (run.trigger === 'manual' || run.trigger === 'backfill');
    }
    return !isMended;
  });
  return standing.reverse();
}
