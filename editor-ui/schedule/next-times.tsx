import { Paper, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api/client.ts';
import { RelativeTime } from '../wording/time.tsx';
import { wallClock } from '../wording/zoned-time.ts';
import classes from './schedule.module.css';

function withWeekday(instant: string, timeZone: string): string {
  const weekday = new Date(instant).toLocaleString('en-US', { timeZone, weekday: 'short' });
  return `${weekday} ${wallClock(instant, timeZone).replace(/:00$/, '')}`;
}

/** A rule in plain words with its next five times, as the scheduler itself reads it. */
export function NextTimes({ cron, timezone }: { cron: string; timezone: string }): ReactNode {
  const [settled] = useDebouncedValue(cron.trim(), 200);
  const { data, error } = useQuery({
    queryKey: ['next times', settled, timezone],
    queryFn: ({ signal }) =>
      api('POST /schedule-previews', { body: { cron: settled, timezone }, signal }),
    enabled: settled !== '',
    placeholderData: keepPreviousData,
    refetchInterval: 30_000,
  });
  return (
    <Paper role="status" aria-label="Next times" bg="var(--chrome)" p="sm" mih={164}>
      {settled === '' ? (
        <Text c="dimmed">The rule’s next five times appear here.</Text>
      ) : error ? (
        <Text c="var(--bad)">{error.message}</Text>
      ) : (
        data && (
          <>
            <Text fw={500}>
              {data.words}{' '}
              <Text span c="dimmed">
                ({timezone})
              </Text>
            </Text>
            <ol className={classes.times}>
              {data.next.map((at) => (
                <li key={at}>
                  <span className="mono">{withWeekday(at, timezone)}</span>
                  <RelativeTime at={at} />
                </li>
              ))}
            </ol>
          </>
        )
      )}
    </Paper>
  );
}
