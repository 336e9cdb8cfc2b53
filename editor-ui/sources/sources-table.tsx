import { Anchor, Group, Paper, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SourceSummary } from '../../server/api-types.ts';
import { useUser } from '../login/user.ts';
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

export function SourcesTable({ sources }: { sources: SourceSummary[] }): ReactNode {
  const user = useUser();
  return (
    <Paper withBorder style={{ overflow: 'hidden' }}>
      <Table highlightOnHover layout="fixed">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Source</Table.Th>
            <Table.Th w="22%">Data sets</Table.Th>
            <Table.Th w={90}>Version</Table.Th>
            <Table.Th w={220}>Saved</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {sources.map(({ name, description, datasets, version, savedAt, savedBy }) => (
            <Table.Tr key={name}>
              <Table.Td>
                <Group gap="xs" wrap="nowrap">
                  <Anchor component={Link} to={`/sources/${name}`} fw={500} truncate>
                    {name}
                  </Anchor>
                  {shelfOf(user.name, name).readDraft() && <ToneBadge tone="warn">Draft</ToneBadge>}
                </Group>
                <Text c="dimmed" size="xs" truncate>
                  {description}
                </Text>
              </Table.Td>
              <Table.Td>
                <UsedBy datasets={datasets} />
              </Table.Td>
              <Table.Td>
                <Anchor component={Link} to={`/sources/${name}/versions`}>
                  v{version}
                </Anchor>
              </Table.Td>
              <Table.Td>
                <Text c="dimmed" truncate>
                  <RelativeTime at={savedAt} /> by {savedBy}
                </Text>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}
