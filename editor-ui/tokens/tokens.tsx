import { IconKey } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Token } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { Section } from '../layout/section.tsx';
import { Dimmed, Name } from '../lists/cells.tsx';
import { EditDialog, NewButton } from '../lists/edit-dialog.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { DeleteButton } from '../lists/row-buttons.tsx';
import { useUser } from '../login/user.ts';
import { Empty } from '../states/empty.tsx';
import { Loaded } from '../states/loaded.tsx';
import { ToneBadge } from '../states/status-badge.tsx';
import { RelativeTime } from '../wording/time.tsx';
import { TokenForm } from './token-form.tsx';

function timeOrNever(at: string | null): ReactNode {
  return at ? <RelativeTime at={at} /> : <Dimmed>Never</Dimmed>;
}

function columnsFor(onlyOwn: boolean): (ListColumn<Token> | false)[] {
  return [
    { title: 'Token', cell: ({ name }) => <Name>{name}</Name> },
    !onlyOwn && { title: 'Acts as', cell: ({ user }) => user },
    { title: 'Created', width: 150, cell: ({ createdAt }) => timeOrNever(createdAt) },
    { title: 'Last used', width: 150, cell: ({ lastUsedAt }) => timeOrNever(lastUsedAt) },
    {
      title: 'Expires',
      width: 150,
      cell: ({ expiresAt }) =>
        expiresAt && new Date(expiresAt) < new Date() ? (
          <ToneBadge tone="warn">Expired</ToneBadge>
        ) : (
          timeOrNever(expiresAt)
        ),
    },
    {
      title: 'Actions',
      width: 60,
      kind: 'actions',
      cell: ({ id, name }) => (
        <DeleteButton
          verb="Revoke"
          name={name}
          consequence="Whatever uses this token is refused from now on."
          remove={() => api('DELETE /tokens/:id', { params: { id } })}
        />
      ),
    },
  ];
}

export default function Tokens({ onlyOwn = false }: { onlyOwn?: boolean }): ReactNode {
  const me = useUser();
  const query = useApi('GET /tokens', {});
  return (
    <Section
      title="API tokens"
      description="A token lets a program or the command line act as the user who made it."
      actions={<NewButton noun="token" />}
    >
      <Loaded query={query}>
        {({ items }) => (
          <ListTable
            label="API tokens"
            columns={columnsFor(onlyOwn)}
            items={items.filter(({ user }) => !onlyOwn || user === me.name)}
            keyOf={({ id }) => id}
            empty={<Empty icon={IconKey} title="No tokens yet" />}
          />
        )}
      </Loaded>
      <EditDialog noun="token" items={[]}>
        {(_, close) => <TokenForm onClose={close} />}
      </EditDialog>
    </Section>
  );
}
