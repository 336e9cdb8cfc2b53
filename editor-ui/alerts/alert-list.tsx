import { Anchor, Text } from '@mantine/core';
import { IconBell } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Alert } from '../../server/api-types.ts';
import { useApi } from '../api/hooks.ts';
import { Aside, NameLink } from '../lists/cells.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { Pager, usePaging } from '../lists/paging.tsx';
import { Empty } from '../states/empty.tsx';
import { Loaded } from '../states/loaded.tsx';
import { ToneBadge } from '../states/status-badge.tsx';
import { RelativeTime } from '../wording/time.tsx';
import { eventLooks } from './events.ts';

const datasetColumn: ListColumn<Alert> = {
  title: 'Data set',
  width: 170,
  cell: ({ dataset }) => <NameLink to={`/datasets/${dataset}`}>{dataset}</NameLink>,
};

const columns: ListColumn<Alert>[] = [
  {
    title: 'Alert',
    width: 110,
    cell: ({ event }) => (
      <ToneBadge tone={eventLooks[event].tone}>{eventLooks[event].label}</ToneBadge>
    ),
  },
  {
    title: 'Message',
    cell: ({ message }) => (
      <Text lineClamp={2} title={message} style={{ overflowWrap: 'anywhere' }}>
        {message}
      </Text>
    ),
  },
  {
    title: 'Raised',
    width: 130,
    cell: ({ raisedAt, runId, dataset }) => (
      <Anchor component={Link} to={runId ? `/runs/${runId}` : `/datasets/${dataset}/calendar`}>
        <RelativeTime at={raisedAt} />
      </Anchor>
    ),
  },
  {
    title: 'To',
    width: 150,
    cell: ({ destination, deliveredAt }) => (
      <>
        <Text truncate>{destination}</Text>
        {deliveredAt ? <Aside text="Delivered" /> : <Aside text="Waiting" tone="warn" />}
      </>
    ),
  },
];

/** The alerts of one data set, or of all. */
export function AlertList({ dataset }: { dataset?: string }): ReactNode {
  const query = useApi(
    'GET /alerts',
    { query: { ...usePaging(), dataset } },
    { placeholderData: keepPreviousData, refetchInterval: 5000 },
  );
  const empty = (
    <Empty icon={IconBell} title="No alerts yet">
      Each alert is listed here, with whether it has been delivered.
    </Empty>
  );
  return (
    <Loaded query={query}>
      {({ items, total }) => (
        <ListTable
          label="Alerts"
          columns={[!dataset && datasetColumn, ...columns]}
          items={items}
          keyOf={({ id }) => id}
          empty={empty}
          footer={<Pager total={total} />}
        />
      )}
    </Loaded>
  );
}
