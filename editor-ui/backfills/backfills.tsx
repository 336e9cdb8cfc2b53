import { Anchor, Button, Group, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Backfill, Dataset } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { Section } from '../layout/section.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { Pager, usePaging } from '../lists/paging.tsx';
import { confirm } from '../states/confirm.tsx';
import { ToneBadge } from '../states/status-badge.tsx';
import type { Tone } from '../states/tone.ts';
import { formatCount, plural } from '../wording/quantities.ts';
import { RelativeTime } from '../wording/time.tsx';
import { capitalized } from '../wording/words.ts';
import { formatRunDate } from '../wording/zoned-time.ts';

const tones = {
  running: 'accent',
  finished: 'good',
  stopped: 'bad',
  cancelled: 'quiet',
} satisfies Record<Backfill['status'], Tone>;

function Advance({ backfill, timezone }: { backfill: Backfill; timezone: string }): ReactNode {
  const { dataset, done, failed, total, current } = backfill;
  return (
    <Group gap="sm" wrap="nowrap">
      <Progress aria-label="Progress" w={160} flex="none" value={(done / total) * 100} />
      <Text truncate>
        {formatCount(done)} of {plural(total, 'run')}
      </Text>
      {failed > 0 && (
        <Anchor component={Link} to={`/datasets/${dataset}/runs?status=failed`} c="var(--bad)">
          {formatCount(failed)} failed
        </Anchor>
      )}
      {current && (
        <Anchor component={Link} to={`/runs/${current.runId}`} truncate>
          Now {formatRunDate(current.runDate, timezone)}
        </Anchor>
      )}
    </Group>
  );
}

function CancelButton({ id }: { id: string }): ReactNode {
  const cancel = useAction(() => api('POST /backfills/:id/cancel', { params: { id } }));
  const ask = (): void =>
    confirm({
      title: 'Stop the backfill?',
      message: 'Its current run is cancelled. What the earlier ones loaded stays.',
      action: 'Stop the backfill',
      onConfirm: cancel.mutate,
    });
  return (
    <Button variant="default" size="compact-sm" loading={cancel.isPending} onClick={ask}>
      Stop
    </Button>
  );
}

function columnsFor({ timezone, canEdit }: Dataset): (ListColumn<Backfill> | false)[] {
  return [
    {
      title: 'Days',
      width: 220,
      cell: ({ from, to }) => (from === to ? from : `${from} to ${to}`),
    },
    {
      title: 'Status',
      width: 110,
      cell: ({ status, failed }) => (
        <ToneBadge tone={status === 'finished' && failed ? 'warn' : tones[status]}>
          {capitalized(status)}
        </ToneBadge>
      ),
    },
    { title: 'Progress', cell: (backfill) => <Advance backfill={backfill} timezone={timezone} /> },
    {
      title: 'Started',
      width: 220,
      cell: ({ createdAt, startedBy }) => (
        <Text c="dimmed" truncate>
          <RelativeTime at={createdAt} /> by {startedBy}
        </Text>
      ),
    },
    canEdit && {
      title: 'Actions',
      width: 90,
      kind: 'actions',
      cell: ({ id, status }) => status === 'running' && <CancelButton id={id} />,
    },
  ];
}

/** Shown once there has been one. */
export function Backfills({ dataset }: { dataset: Dataset }): ReactNode {
  const { data } = useApi(
    'GET /datasets/:name/backfills',
    { params: { name: dataset.name }, query: usePaging() },
    {
      refetchInterval: ({ state }) =>
        state.data?.items.some(({ status }) => status === 'running') ? 1000 : false,
    },
  );
  if (!data?.total) return null;
  return (
    <Section title="Backfills">
      <ListTable
        label="Backfills"
        columns={columnsFor(dataset)}
        items={data.items}
        keyOf={({ id }) => id}
        empty={null}
        footer={<Pager total={data.total} />}
      />
    </Section>
  );
}
