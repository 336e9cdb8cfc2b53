import { Text } from '@mantine/core';
import { IconListDetails } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { AuditEntry } from '../../server/api-types.ts';
import { useApi } from '../api/hooks.ts';
import { Section } from '../layout/section.tsx';
import { Aside } from '../lists/cells.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { Pager, useListFilter, usePaging } from '../lists/paging.tsx';
import { SearchInput } from '../lists/search-input.tsx';
import { Empty } from '../states/empty.tsx';
import { Loaded } from '../states/loaded.tsx';
import { formatTime } from '../wording/time.tsx';

function cut(text: string): ReactNode {
  return (
    <Text truncate title={text}>
      {text}
    </Text>
  );
}

const columns: ListColumn<AuditEntry>[] = [
  { title: 'Time', width: 170, cell: ({ at }) => formatTime(at) },
  { title: 'User', width: 130, cell: ({ user }) => cut(user) },
  {
    title: 'Action',
    width: 170,
    cell: ({ action }) => (
      <code style={{ color: action.endsWith('.fail') ? 'var(--bad)' : undefined }}>{action}</code>
    ),
  },
  { title: 'Of', width: 180, cell: ({ target }) => cut(target) },
  { title: 'Detail', cell: ({ detail }) => <Aside text={detail} /> },
  { title: 'From', width: 130, cell: ({ address }) => <Aside text={address} /> },
];

export default function AuditTab(): ReactNode {
  const [search, setSearch] = useListFilter('search');
  const query = useApi(
    'GET /audit',
    { query: { ...usePaging(), search } },
    { placeholderData: keepPreviousData },
  );
  const title = search ? 'No entry matches' : 'Nothing has been done yet';
  return (
    <Section
      title="Audit log"
      description="Who did what, newest first."
      actions={<SearchInput label="Search the log" value={search} onChange={setSearch} />}
    >
      <Loaded query={query}>
        {({ items, total }) => (
          <ListTable
            label="Audit log"
            columns={columns}
            items={items}
            keyOf={({ id }) => id}
            empty={<Empty icon={IconListDetails} title={title} />}
            footer={<Pager total={total} />}
          />
        )}
      </Loaded>
    </Section>
  );
}
