import { Group, NavLink, Pagination, Stack } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Source } from '../../server/api-types.ts';
import { useApi } from '../api/hooks.ts';
import { Loaded } from '../states/loaded.tsx';
import { ToneBadge } from '../states/status-badge.tsx';
import { RelativeTime } from '../wording/time.tsx';

const pageSize = 50;

interface VersionListProps {
  source: Source;
  selected: number;
  onSelect(version: number): void;
}

export function VersionList({ source, selected, onSelect }: VersionListProps): ReactNode {
  const [page, setPage] = useState(1);
  const query = useApi(
    'GET /sources/:name/versions',
    { params: { name: source.name }, query: { offset: (page - 1) * pageSize, limit: pageSize } },
    { placeholderData: keepPreviousData },
  );
  return (
    <Loaded query={query}>
      {({ items, total }) => (
        <Stack component="nav" aria-label="Versions" gap={0}>
          {items.map(({ version, note, savedAt, savedBy }) => (
            <NavLink
              key={version}
              component="button"
              aria-current={version === selected || undefined}
              bg={version === selected ? 'var(--accent-soft)' : undefined}
              onClick={() => onSelect(version)}
              label={
                <Group component="span" justify="space-between" fw={500}>
                  Version {version}
                  {version === source.version && <ToneBadge tone="good">Newest</ToneBadge>}
                </Group>
              }
              description={
                <>
                  {note && <div>{note}</div>}
                  <RelativeTime at={savedAt} /> by {savedBy}
                </>
              }
              styles={{ description: { opacity: 1, color: 'var(--mantine-color-dimmed)' } }}
            />
          ))}
          <Pagination
            size="xs"
            m="xs"
            hideWithOnePage
            withControls={false}
            total={Math.ceil(total / pageSize)}
            value={page}
            onChange={setPage}
          />
        </Stack>
      )}
    </Loaded>
  );
}
