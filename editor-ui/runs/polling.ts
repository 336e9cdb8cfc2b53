import type { RunSummary } from '../../server/api-types.ts';
import { isUnderWay } from '../report/live-report.ts';

/** How often a page that shows these runs reads them again, in milliseconds. */
export function pollingInterval(runs: RunSummary[] = []): number {
  return runs.some(isUnderWay) ? 1000 : 10_000;
}
