import { Text } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Page, RunStatus, RunSummary } from '../../server/api-types.ts';
import { Dimmed, NameLink } from '../lists/cells.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { Pager } from '../lists/paging.tsx';
import { Empty } from '../states/empty.tsx';
import { StatusBadge } from '../states/status-badge.tsx';
import { formatCount, formatDuration } from '../wording/quantities.ts';
import { RelativeTime } from '../wording/time.tsx';
import { causeOf, outcomeOf, rowsOf, troubleOf } from './run-words.ts';

export const runStatuses: RunStatus[] = [
  'failed',
  'degraded',
  'succeeded',
  'running',
  'queued',
  'cancelled',
];

function Outcome({ run }: { run: RunSummary }): ReactNode {
  const trouble = troubleOf(run);
  const text = trouble?.text ?? run.error?.message ?? outcomeOf(run);
  return (
    <Text c={trouble ? `var(--${trouble.tone})` : 'dimmed'} truncate title={text}>
      {text}
    </Text>
  );
}

const columns: ListColumn<RunSummary>[] = [
  { title: 'Status', width: 120, cell: ({ status }) => <StatusBadge status={status} /> },
  { title: 'Outcome', cell: (run) => <Outcome run={run} /> },
  {
    title: 'Started',
    width: 130,
    cell: ({ startedAt }) => (startedAt ? <RelativeTime at={startedAt} /> : <Dimmed />),
  },
  { title: 'Started by', width: 160, cell: (run) => <Text truncate>{causeOf(run)}</Text> },
  {
    title: 'Rows',
    width: 100,
    kind: 'number',
    cell: (run) => (rowsOf(run) === null ? <Dimmed /> : formatCount(rowsOf(run)!)),
  },
  {
    title: 'Duration',
    width: 110,
    kind: 'number',
    cell: ({ durationMs }) => (durationMs === null ? <Dimmed /> : formatDuration(durationMs)),
  },
];

interface RunsTableProps {
  page: Page<RunSummary>;
  /** The status that the list is narrowed to. */
  status?: RunStatus;
  /** The first column, which leads to each run. */
  heading: { title: string; textOf(run: RunSummary): string };
}

export function RunsTable({ page, status, heading }: RunsTableProps): ReactNode {
  const first: ListColumn<RunSummary> = {
    title: heading.title,
    width: 200,
    cell: (run) => <NameLink to={`/runs/${run.id}`}>{heading.textOf(run)}</NameLink>,
  };
  const empty = (
    <Empty icon={IconHistory} title={status ? `No ${status} runs` : 'No runs yet'}>
      {!status && 'Each run is listed here, whether a person or a schedule started it.'}
    </Empty>
  );
  return (
    <ListTable
      label="Runs"
      columns={[first, ...columns]}
      items={page.items}
      keyOf={({ id }) => id}
      empty={empty}
      footer={<Pager total={page.total} />}
    />
  );
}
