import { Group } from '@mantine/core';
import { IconFiles, IconSearch } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useApi } from '../api/hooks.ts';
import { useDataset } from '../dataset/use-dataset.ts';
import { ListTable } from '../lists/list-table.tsx';
import { Pager, useListFilter, usePaging } from '../lists/paging.tsx';
import { SearchInput } from '../lists/search-input.tsx';
import { useStatusFilter } from '../lists/status-filter.tsx';
import { Empty } from '../states/empty.tsx';
import { Loaded } from '../states/loaded.tsx';
import { fileColumns } from './file-columns.tsx';

export default function FilesTab(): ReactNode {
  const dataset = useDataset();
  const [search, setSearch] = useListFilter('search');
  const [status, statusFilter] = useStatusFilter(['loaded', 'rejected', 'skipped', 'read']);
  const files = useApi(
    'GET /datasets/:name/files',
    { params: { name: dataset.name }, query: { ...usePaging(), status, search } },
    { placeholderData: keepPreviousData },
  );
  const empty =
    search || status ? (
      <Empty icon={IconSearch} title="No file matches" />
    ) : (
      <Empty icon={IconFiles} title="No files yet">
        Each file that a run reads is listed here, with what became of it.
      </Empty>
    );

  return (
    <>
      <Group gap="xs">
        <SearchInput label="Search the files" value={search} onChange={setSearch} />
        {statusFilter}
      </Group>
      <Loaded query={files}>
        {({ items, total }) => (
          <ListTable
            label="Files"
            columns={fileColumns(dataset)}
            items={items}
            keyOf={({ id }) => id}
            empty={empty}
            footer={<Pager total={total} />}
          />
        )}
      </Loaded>
    </>
  );
}
