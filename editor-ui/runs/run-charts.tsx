import { Group, Paper, SimpleGrid, Text, Title } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { RunSummary } from '../../server/api-types.ts';
import { statusTones } from '../states/status-badge.tsx';
import { formatCount, formatDuration, plural } from '../wording/quantities.ts';
import { formatRunDate } from '../wording/zoned-time.ts';
import { rowsOf } from './run-words.ts';
import classes from './runs.module.css';

const measures = [
  { title: 'Rows', of: rowsOf, format: formatCount },
  { title: 'Duration', of: (run: RunSummary) => run.durationMs, format: formatDuration },
];

/** Rows and duration for each run, oldest first. Pointing at a run reads it out in both. */
export function RunCharts({ runs, timezone }: { runs: RunSummary[]; timezone: string }): ReactNode {
  const [pointed, point] = useState<RunSummary | null>(null);
  return (
    <SimpleGrid cols={2} spacing="sm">
      {measures.map(({ title, of, format }) => {
        const sizeOf = (run: RunSummary): number => of(run) ?? 0;
        const sizes = runs.map(sizeOf).toSorted((a, b) => a - b);
        const top = Math.max(sizes.at(-1)!, 1);
        return (
          <Paper key={title} component="section" aria-label={title} withBorder p="sm" pb="md">
            <Group justify="space-between" wrap="nowrap">
              <Title order={2} size="h3">
                {title}
              </Title>
              <Text size="xs" c="dimmed" truncate>
                {pointed
                  ? `${formatRunDate(pointed.runDate, timezone)}, ${pointed.status}: ${format(sizeOf(pointed))}`
                  : `Median ${format(sizes[sizes.length >> 1]!)} over ${plural(runs.length, 'run')}`}
              </Text>
            </Group>
            <div className={classes.plot} aria-hidden>
              <div className={classes.scale}>
                <span>{format(top)}</span>
                <span>0</span>
              </div>
              <div className={classes.bars} onPointerLeave={() => point(null)}>
                {runs.map((run) => (
                  <Link
                    key={run.id}
                    to={`/runs/${run.id}`}
                    tabIndex={-1}
                    data-tone={statusTones[run.status]}
                    data-pointed={run.id === pointed?.id || undefined}
                    onPointerEnter={() => point(run)}
                  >
                    <span style={{ height: `${(sizeOf(run) / top) * 100}%` }} />
                  </Link>
                ))}
              </div>
            </div>
          </Paper>
        );
      })}
    </SimpleGrid>
  );
}
