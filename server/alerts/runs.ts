import type { AlertEvent, Report } from '../api-types.ts';
import type { Store } from '../store/store.ts';
import type { Row } from '../store/tables.ts';
import { fromNow, HOUR, now, wallClockOf } from '../time.ts';
import { expectNextLoad } from './overdue.ts';
import { raiseAlert } from './raise.ts';

/** Trouble that goes on is told of again after this long: for each daily run, not each minute's. */
const QUIET_MS = HOUR;
const MAX_FAULTS = 5;

/** Raises what a run's end calls for. The data set still has the health from before the run. */
export async function alertOnRun(store: Store, run: Row<'runs'>, report: Report): Promise<void> {
  const dataset = await store
    .selectFrom('datasets')
    .select(['id', 'name', 'health', 'overdue', 'overdueMinutes'])
    .where('id', '=', run.datasetId)
    .executeTakeFirstOrThrow();
  const hasLoaded = report.files.some(({ status }) => status === 'loaded');
  if (hasLoaded && dataset.overdueMinutes) {
    await expectNextLoad(store, dataset.id, dataset.overdueMinutes, now());
  }

  const { status } = report;
  if (status === 'failed' || status === 'degraded') {
    const goesOn = dataset.health === (status === 'failed' ? 'failing' : 'degraded');
    if (goesOn && (await wasRaisedLately(store, dataset.name, status))) return;
    const tries = run.attempt > 1 ? ` after ${run.attempt} attempts` : '';
    const how = status === 'failed' ? 'failed' : 'was degraded';
    const lines = [`${titleOf(report)} ${how}${tries}.`, ...faultsOf(report)];
    return raiseAlert(store, dataset.id, status, lines.join('\n'), run.id);
  }
  const wasUnwell = dataset.health === 'failing' || dataset.health === 'degraded';
  if (status === 'succeeded' && (dataset.overdue ? hasLoaded : wasUnwell)) {
    await raiseAlert(store, dataset.id, 'recovered', `${titleOf(report)} succeeded.`, run.id);
  }
}

async function wasRaisedLately(store: Store, dataset: string, event: AlertEvent): Promise<boolean> {
  const alert = await store
    .selectFrom('alerts')
    .select('id')
    .where('dataset', '=', dataset)
    .where('raisedAt', '>', fromNow(-QUIET_MS))
    .where('event', '=', event)
    .limit(1)
    .executeTakeFirst();
  return alert !== undefined;
}

function titleOf({ runDate, timezone }: Report): string {
  return `The run for ${wallClockOf(runDate, timezone)}`;
}

/** A report comes with its secrets masked. */
function faultsOf({ error, effects, files }: Report): string[] {
  if (error)
    return [`${error.code}${error.line ? ` at line ${error.line}` : ''}: ${error.message}`];
  const faults = [
    ...effects.flatMap((effect) =>
      effect.error ? `${effect.error.code}: ${effect.error.message}` : [],
    ),
    ...files.flatMap(({ path, status, reason = '', rejectedRows }) => {
      if (status === 'rejected') return `${path} was rejected. ${reason}`;
      return rejectedRows ? `${path} had rows rejected: ${rejectedRows}.` : [];
    }),
  ];
  const more = faults.length - MAX_FAULTS;
  return more > 0 ? [...faults.slice(0, MAX_FAULTS), `And ${more} more.`] : faults;
}
