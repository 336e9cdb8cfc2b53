import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Backfill, Dataset } from '../../server/api-types.ts';
import { useApi } from '../api/hooks.ts';
import { Section } from '../layout/section.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { Pager, usePaging } from '../lists/paging.tsx';
import { ToneBadge } from '../states/status-badge.tsx';
import type { Tone } from '../states/tone.ts';
import { RelativeTime } from '../wording/time.tsx';
import { capitalized } from '../wording/words.ts';
import { BackfillProgress, daysOf } from './backfill-progress.tsx';

const tones = {
  running: 'accent',
  finished: 'good',
  stopped: 'bad',
  cancelled: 'quiet',
} satisfies Record<Backfill['status'], Tone>;

const columns: ListColumn<Backfill>[] = [
  { title: 'Days', width: 220, cell: daysOf },
  {
    title: 'Status',
    width: 110,
    cell: ({ status, failed }) => (
      <ToneBadge tone={status === 'finished' && failed ? 'warn' : tones[status]}>
        {capitalized(status)}
      </ToneBadge>
    ),
  },
  { title: 'Progress', cell: (backfill) => <BackfillProgress backfill={backfill} /> },
  {
    title: 'Started',
    width: 220,
    cell: ({ createdAt, startedBy }) => (
      <Text c="dimmed" truncate>
        <RelativeTime at={createdAt} /> by {startedBy}
      </Text>
    ),
  },
];

/** Shown once there has been one. */
export function Backfills({ dataset }: { dataset: Dataset }): ReactNode {
  const { data } = useApi('GET /datasets/:name/backfills', {
    params: { name: dataset.name },
    query: usePaging(),
  });
  if (!data?.total) return null;
  return (
    <Section title="Backfills">
      <ListTable
        label="Backfills"
        columns={columns}
        items={data.items}
        keyOf={({ id }) => id}
        empty={null}
        footer={<Pager total={data.total} />}
      />
    </Section>
  );
}
