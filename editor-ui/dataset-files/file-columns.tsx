import { Anchor, Button, Text, Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Dataset, DatasetFile } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { Aside, Dimmed } from '../lists/cells.tsx';
import type { ListColumn } from '../lists/list-table.tsx';
import { isUnderWay } from '../report/live-report.ts';
import { nameOf } from '../report/plan-sentences.ts';
import { ConflictButtons } from '../run/conflict.tsx';
import { StatusBadge, ToneBadge } from '../states/status-badge.tsx';
import { formatBytes, formatCount, plural } from '../wording/quantities.ts';
import { RelativeTime } from '../wording/time.tsx';
import { capitalized } from '../wording/words.ts';

function Fate({ file }: { file: DatasetFile }): ReactNode {
  const { tables, reason, rejectedRows, conflict, status } = file;
  const tone = conflict ? 'var(--warn)' : status === 'rejected' ? 'var(--bad)' : 'dimmed';
  return (
    <>
      {tables.length > 0 && <Text truncate>Into {tables.join(', ')}</Text>}
      {reason && (
        <Text size="xs" c={tone} lineClamp={3} title={reason} style={{ overflowWrap: 'anywhere' }}>
          {conflict ? capitalized(reason) : reason}
        </Text>
      )}
      {!!rejectedRows && <Aside tone="warn" text={`${plural(rejectedRows, 'row')} rejected`} />}
    </>
  );
}

function OfferButton({ name, path }: { name: string; path: string }): ReactNode {
  const offer = useAction(
    () => api('POST /datasets/:name/files/offer', { params: { name }, body: { path } }),
    { done: `The next run is offered ${nameOf(path)} again` },
  );
  return (
    <Tooltip
      multiline
      w={260}
      label="The next run takes it as new, if it is at this path. Rows that a table already has are still not loaded twice."
    >
      <Button
        variant="subtle"
        size="compact-sm"
        loading={offer.isPending}
        onClick={() => offer.mutate()}
      >
        Offer again
      </Button>
    </Tooltip>
  );
}

function FileActions({ dataset, file }: { dataset: Dataset; file: DatasetFile }): ReactNode {
  if (!file.conflict) return file.handled && <OfferButton name={dataset.name} path={file.path} />;
  const isSettling = dataset.recentRuns.some((run) => isUnderWay(run) && run.onConflict !== 'fail');
  return isSettling ? <Dimmed>Settling…</Dimmed> : <ConflictButtons runId={file.runId} />;
}

export function fileColumns(dataset: Dataset): (ListColumn<DatasetFile> | false)[] {
  return [
    {
      title: 'File',
      cell: ({ path }) => (
        <>
          <Text fw={500} truncate>
            {nameOf(path)}
          </Text>
          <Aside text={path} />
        </>
      ),
    },
    {
      title: 'Status',
      width: 110,
      cell: ({ status, conflict }) =>
        conflict ? <ToneBadge tone="warn">In conflict</ToneBadge> : <StatusBadge status={status} />,
    },
    { title: 'Outcome', cell: (file) => <Fate file={file} /> },
    {
      title: 'Run',
      width: 130,
      cell: ({ at, runId }) => (
        <Anchor component={Link} to={`/runs/${runId}?tab=files`}>
          <RelativeTime at={at} />
        </Anchor>
      ),
    },
    {
      title: 'Rows',
      width: 100,
      kind: 'number',
      cell: ({ rows }) => (rows === null ? <Dimmed /> : formatCount(rows)),
    },
    {
      title: 'Size',
      width: 90,
      kind: 'number',
      cell: ({ size }) => (size === null ? <Dimmed /> : formatBytes(size)),
    },
    dataset.canEdit && {
      title: 'Actions',
      width: 150,
      kind: 'actions',
      cell: (file) => <FileActions dataset={dataset} file={file} />,
    },
  ];
}
