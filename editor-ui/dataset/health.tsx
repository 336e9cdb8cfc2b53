import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DatasetSummary, Health, RunSummary } from '../../server/api-types.ts';
import { ToneBadge } from '../states/status-badge.tsx';
import type { Tone } from '../states/tone.ts';

/** Worst first. */
export const healthLooks = {
  failing: { label: 'Failing', tone: 'bad' },
  degraded: { label: 'Degraded', tone: 'warn' },
  healthy: { label: 'Healthy', tone: 'good' },
  new: { label: 'Not run yet', tone: 'quiet' },
} satisfies Record<Health, { label: string; tone: Tone }>;

export const healths = Object.keys(healthLooks) as Health[];

export function HealthBadge({ dataset }: { dataset: DatasetSummary }): ReactNode {
  const { health, overdue } = dataset;
  const { label, tone } = healthLooks[health];
  // Green runs that load nothing are not health.
  return (
    <Group gap={4}>
      {!(overdue && health === 'healthy') && <ToneBadge tone={tone}>{label}</ToneBadge>}
      {overdue && <ToneBadge tone="warn">Overdue</ToneBadge>}
    </Group>
  );
}

/** The run that a data set's health comes from. */
export function lastVerdict({ recentRuns }: DatasetSummary): RunSummary | undefined {
  return recentRuns.find(({ status }) => ['succeeded', 'degraded', 'failed'].includes(status));
}
