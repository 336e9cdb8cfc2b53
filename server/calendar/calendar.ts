import type { CalendarDay } from '../api-types.ts';
import { lastLoadedAt } from '../datasets/files.ts';
import { Refusal } from '../refusal.ts';
import { Rule } from '../schedules/rule.ts';
import { findSchedule } from '../schedules/schedules.ts';
import type { Store } from '../store/store.ts';
import type { Row } from '../store/tables.ts';
import { DAY } from '../time.ts';
import { addDays, type DayRange, spanOf } from './days.ts';
import { type DayRun, runColumns, verdictOf } from './verdict.ts';

const MAX_DAYS = 400;

type Span = ReturnType<typeof spanOf>;

export async function calendarOf(
  store: Store,
  { id, timezone }: Row<'datasets'>,
  range: DayRange,
): Promise<CalendarDay[]> {
  const { first, last } = spanOf(range, timezone);
  const length = (Date.parse(range.to) - Date.parse(range.from)) / DAY + 1;
  if (length > MAX_DAYS) {
    throw new Refusal('BAD_REQUEST', `That is ${length} days. Ask for ${MAX_DAYS} or fewer.`);
  }
  const runs = await store
    .selectFrom('runs')
    .select(runColumns)
    .where('datasetId', '=', id)
    .where((eb) => eb.between('runDate', first, last))
    .orderBy('runDate', 'desc')
    .execute();
  const loadsFiles = (await lastLoadedAt(store, id)) !== null;
  const isSkipped = await skipsWithin(store, id, { first, last });

  return Array.from({ length }, (_, offset) => {
    const date = addDays(range.from, offset);
    const span = spanOf({ from: date, to: date }, timezone);
    const own = runs.splice(runs.findLastIndex(({ runDate }) => runDate > span.last) + 1);
    own.sort((a, b) => a.position - b.position);
    const verdict = verdictOf(own, loadsFiles);
    const status = verdict?.status ?? (isSkipped(span) ? 'skipped' : 'none');
    return { date, status, runId: verdict?.runId ?? null, ...totalsOf(own) };
  });
}

async function skipsWithin(store: Store, id: string, all: Span): Promise<(day: Span) => boolean> {
  const skips = await store
    .selectFrom('skips')
    .select(['first', 'last'])
    .where('datasetId', '=', id)
    .where('last', '>=', all.first)
    .where('first', '<=', all.last)
    .execute();
  const schedule = await findSchedule(store, id);
  const rule = schedule && new Rule(schedule);
  return (day) =>
    skips.some(({ first, last }) => {
      if (first > day.last || last < day.first) return false;
      // A stretch keeps only its ends, and a day between them may have had no occurrence.
      const holdsAnEnd = first >= day.first || last <= day.last;
      return holdsAnEnd || !rule || rule.between(day.first, day.last, 1).length > 0;
    });
}

function totalsOf(runs: DayRun[]): Omit<CalendarDay, 'date' | 'status' | 'runId'> {
  const sum = (field: 'filesLoaded' | 'filesRejected' | 'rowsWritten' | 'rowsRejected'): number =>
    runs.reduce((total, run) => total + run[field], 0);
  return {
    runs: runs.length,
    failedRuns: runs.filter(({ status }) => status === 'failed').length,
    filesLoaded: sum('filesLoaded'),
    filesRejected: sum('filesRejected'),
    rowsWritten: sum('rowsWritten'),
    rowsRejected: sum('rowsRejected'),
  };
}
