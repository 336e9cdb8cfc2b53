import { Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { StatusBadge } from '../states/status-badge.tsx';
import { formatDuration } from '../wording/quantities.ts';
import { isUnderWay, type LiveReport } from './live-report.ts';

/** What a run is doing, or how it ended. */
export function ReportStatus({ report }: { report: LiveReport }): ReactNode {
  const progress = isUnderWay(report) ? report.progress : undefined;
  return (
    <Group gap="xs" wrap="nowrap" miw={0} justify="flex-end">
      <Text size="xs" c="dimmed" truncate>
        {progress?.task}
        {report.durationMs !== null && formatDuration(report.durationMs)}
        {report.durationMs !== null && report.rehearsal && ' · A rehearsal: nothing was changed'}
      </Text>
      {!!progress?.total && (
        <Progress
          aria-label="Progress"
          w={80}
          size="sm"
          flex="none"
          value={((progress.done ?? 0) / progress.total) * 100}
        />
      )}
      <Group role="status" aria-label="Status" flex="none">
        <StatusBadge status={report.status} />
      </Group>
    </Group>
  );
}
