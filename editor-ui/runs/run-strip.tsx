import { Box, VisuallyHidden } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RunSummary } from '../../server/api-types.ts';
import { statusTones } from '../states/status-badge.tsx';
import { formatTime } from '../wording/time.tsx';
import { capitalized } from '../wording/words.ts';
import classes from './runs.module.css';

const places = 20;

/** Recent runs, the newest at the right. Trouble stands taller, so that it shows without colour. */
export function RunStrip({ runs }: { runs: RunSummary[] }): ReactNode {
  const counts = Object.entries(Object.groupBy(runs, ({ status }) => status));
  return (
    <Box pos="relative">
      <VisuallyHidden>
        {counts.map(([status, alike]) => `${alike.length} ${status}`).join(', ') || 'None'}
      </VisuallyHidden>
      <div className={classes.strip} aria-hidden>
        {Array.from({ length: places }, (_, place) => {
          const run = runs[places - 1 - place];
          if (!run) return <span key={place} />;
          return (
            <Link
              key={place}
              to={`/runs/${run.id}`}
              tabIndex={-1}
              title={`${capitalized(run.status)}, ${formatTime(run.startedAt ?? run.queuedAt)}`}
              data-tone={statusTones[run.status]}
            />
          );
        })}
      </div>
    </Box>
  );
}
