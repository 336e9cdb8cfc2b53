import type { ReactNode } from 'react';
import type { DatasetSummary, RunSummary, Standing } from '../../server/api-types.ts';
import { ToneBadge } from '../states/status-badge.tsx';
import type { Tone } from '../states/tone.ts';

/** Worst first. */
export const standingLooks = {
  failing: { label: 'Failing', tone: 'bad' },
  overdue: { label: 'Overdue', tone: 'warn' },
  degraded: { label: 'Degraded', tone: 'warn' },
  healthy: { label: 'Healthy', tone: 'good' },
  new: { label: 'Not run yet', tone: 'quiet' },
} satisfies Record<Standing, { label: string; tone: Tone }>;

export const standings = Object.keys(standingLooks) as Standing[];

export function HealthBadge({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const { health, overdue } = dataset;
  const { label, tone } = standingLooks[overdue && health !== 'failing' ? 'overdue' : health];
  return <ToneBadge tone={tone}>{label}</ToneBadge>;
}

/** The run that a data set's health comes from. */
export function lastVerdict({ recentRuns }: DatasetSummary): RunSummary | undefined {
  return recentRuns.find(({ status }) => ['succeeded', 'degraded', 'failed'].includes(status));
}
