import { Anchor, Group, Text } from '@mantine/core';
import { IconCode, IconSearch } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SourceSummary } from '../../server/api-types.ts';
import { Aside, Dimmed, NameLink } from '../lists/cells.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { useUser } from '../login/user.ts';
import { Empty } from '../states/empty.tsx';
import { ToneBadge } from '../states/status-badge.tsx';
import { RelativeTime } from '../wording/time.tsx';
import { shelfOf } from './drafts.ts';

const datasetsShown = 3;

function UsedBy({ datasets }: { datasets: string[] }): ReactNode {
  if (datasets.length === 0) return <Text c="dimmed">None</Text>;
  return (
    <Group gap="0 10px">
      {datasets.slice(0, datasetsShown).map((name) => (
        <Anchor key={name} component={Link} to={`/datasets/${name}`} truncate>
          {name}
        </Anchor>
      ))}
      {datasets.length > datasetsShown && (
        <Text c="dimmed">and {datasets.length - datasetsShown} more</Text>
      )}
    </Group>
  );
}

function SourceName({ source: { name, description } }: { source: SourceSummary }): ReactNode {
  const hasDraft = shelfOf(useUser().name, name).readDraft() !== null;
  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <NameLink to={`/sources/${name}`}>{name}</NameLink>
        {hasDraft && <ToneBadge tone="warn">Draft</ToneBadge>}
      </Group>
      <Aside text={description} />
    </>
  );
}

const columns: ListColumn<SourceSummary>[] = [
  { title: 'Source', cell: (source) => <SourceName source={source} /> },
  { title: 'Data sets', width: '22%', cell: ({ datasets }) => <UsedBy datasets={datasets} /> },
  {
    title: 'Version',
    width: 90,
    cell: ({ name, version }) => <NameLink to={`/sources/${name}/versions`}>v{version}</NameLink>,
  },
  {
    title: 'Saved',
    width: 220,
    cell: ({ savedAt, savedBy }) => (
      <Dimmed>
        <RelativeTime at={savedAt} /> by {savedBy}
      </Dimmed>
    ),
  },
];

export function SourcesTable({
  sources,
  search,
}: {
  sources: SourceSummary[];
  search: string;
}): ReactNode {
  const matching = sources.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(search.toLowerCase()),
  );
  const empty =
    sources.length > 0 ? (
      <Empty icon={IconSearch} title="No source matches" />
    ) : (
      <Empty icon={IconCode} title="No sources yet">
        A source is a script that turns files into a table.
      </Empty>
    );
  return (
    <ListTable
      label="Sources"
      columns={columns}
      items={matching}
      keyOf={({ name }) => name}
      empty={empty}
    />
  );
}
