import type { RunSummary, Trigger } from '../../server/api-types.ts';
import type { Tone } from '../states/tone.ts';
import { plural } from '../wording/quantities.ts';

const triggerLabels = {
  manual: 'By hand',
  schedule: 'Schedule',
  backfill: 'Backfill',
  files: 'New files',
  dataset: 'Another data set',
} satisfies Record<Trigger, string>;

/** Who or what asked for a run. */
export function causeOf({ trigger, startedBy, attempt }: RunSummary): string {
  const cause = (trigger === 'manual' && startedBy) || triggerLabels[trigger];
  return attempt > 1 ? `${cause}, attempt ${attempt}` : cause;
}

/** What went wrong in a run, if anything did. */
export function troubleOf(run: RunSummary): { text: string; tone: Tone } | null {
  if (run.status === 'failed') return { text: run.error?.message ?? 'It failed.', tone: 'bad' };
  if (run.status !== 'degraded') return null;
  const rejected = [
    run.filesRejected && plural(run.filesRejected, 'file'),
    run.rowsRejected && plural(run.rowsRejected, 'row'),
  ].filter(Boolean);
  const text = rejected.length ? `${rejected.join(' and ')} rejected` : 'An effect failed';
  return { text, tone: 'warn' };
}

/** The rows that a run wrote to databases, or else those of its result. */
export function rowsOf({ rowsWritten, rowCount }: RunSummary): number | null {
  return rowsWritten || rowCount;
}

/** What a run loaded, in a few words. */
export function outcomeOf({ status, filesLoaded, rowsWritten }: RunSummary): string {
  if (rowsWritten === 0) return status === 'succeeded' ? 'Wrote no rows to a database' : '';
  const written = `Wrote ${plural(rowsWritten, 'row')}`;
  return filesLoaded ? `${written} from ${plural(filesLoaded, 'file')}` : written;
}
