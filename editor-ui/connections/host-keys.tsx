import { Box } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, type Answer } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { Section } from '../layout/section.tsx';
import { Name } from '../lists/cells.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { DeleteButton } from '../lists/row-buttons.tsx';
import { RelativeTime } from '../wording/time.tsx';

const columns: ListColumn<Answer<'GET /host-keys'>['items'][number]>[] = [
  { title: 'Server', width: '26%', cell: ({ address }) => <Name>{address}</Name> },
  { title: 'Fingerprint', cell: ({ fingerprint }) => <code>{fingerprint}</code> },
  { title: 'First seen', width: 130, cell: ({ seenAt }) => <RelativeTime at={seenAt} /> },
  {
    title: 'Actions',
    width: 150,
    kind: 'actions',
    cell: ({ address }) => (
      <DeleteButton
        verb="Forget"
        name={`the key of ${address}`}
        consequence="Whichever server answers there next is trusted and is sent the password. Confirm a changed key with the server’s owner first."
        remove={() => api('DELETE /host-keys/:address', { params: { address } })}
      />
    ),
  },
];

/** Shown once an SFTP server has been met. */
export function HostKeys(): ReactNode {
  const keys = useApi('GET /host-keys', {}).data?.items ?? [];
  if (keys.length === 0) return null;
  return (
    <Box mt="md">
      <Section title="SFTP host keys" description="A server that shows another key is refused.">
        <ListTable
          label="Host keys"
          columns={columns}
          items={keys}
          keyOf={({ address }) => address}
          empty={null}
        />
      </Section>
    </Box>
  );
}
