import { Group, Paper, Text } from '@mantine/core';
import dayjs from 'dayjs';
import type { ReactNode } from 'react';
import type { CalendarDay } from '../../server/api-types.ts';
import { LinkButton } from '../layout/link-button.tsx';
import { ToneBadge } from '../states/status-badge.tsx';
import { formatCount, plural } from '../wording/quantities.ts';
import { dayLooks } from './days.ts';

/** `children` are further buttons. */
export function DayDetails({
  day,
  children,
}: {
  day: CalendarDay;
  children: ReactNode;
}): ReactNode {
  const { label, tone } = dayLooks[day.status];
  const figures = [
    day.runs && plural(day.runs, 'run'),
    day.failedRuns && `${formatCount(day.failedRuns)} failed`,
    day.filesLoaded && `${plural(day.filesLoaded, 'file')} loaded`,
    day.rowsWritten && `${plural(day.rowsWritten, 'row')} written`,
    day.filesRejected && `${plural(day.filesRejected, 'file')} rejected`,
    day.rowsRejected && `${plural(day.rowsRejected, 'row')} rejected`,
  ];
  return (
    <Paper role="group" aria-label="Chosen day" bg="var(--chrome)" px="sm" py={8}>
      <Group gap="sm" wrap="nowrap" mih={26}>
        <Text fw={500} flex="none">
          {dayjs(day.date).format('dddd D MMMM YYYY')}
        </Text>
        <ToneBadge tone={tone}>{label}</ToneBadge>
        <Text c="dimmed" flex={1}>
          {figures.filter(Boolean).join(' · ')}
        </Text>
        {day.runId && <LinkButton to={`/runs/${day.runId}`}>Open the day’s run</LinkButton>}
        {children}
      </Group>
    </Paper>
  );
}
