import { Box, Group } from '@mantine/core';
import { IconUsers } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { User } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { Section } from '../layout/section.tsx';
import { Dimmed, Name, Names } from '../lists/cells.tsx';
import { EditDialog, NewButton } from '../lists/edit-dialog.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { Pager, usePaging } from '../lists/paging.tsx';
import { DeleteButton, EditButton } from '../lists/row-buttons.tsx';
import { useUser } from '../login/user.ts';
import { Empty } from '../states/empty.tsx';
import { Loaded } from '../states/loaded.tsx';
import { ToneBadge } from '../states/status-badge.tsx';
import { RelativeTime } from '../wording/time.tsx';
import { capitalized } from '../wording/words.ts';
import { UserForm } from './user-form.tsx';

function granted({ role, grants }: User, what: keyof User['grants']): ReactNode {
  if (role === 'author') return <Names names={grants[what]} />;
  return role === 'administrator' ? <Dimmed>All</Dimmed> : <Dimmed />;
}

function columnsFor(me: User): ListColumn<User>[] {
  return [
    {
      title: 'User',
      cell: ({ name, disabled }) => (
        <Group gap="xs" wrap="nowrap">
          <Name>{name}</Name>
          {name === me.name && <ToneBadge tone="quiet">You</ToneBadge>}
          {disabled && <ToneBadge tone="warn">Disabled</ToneBadge>}
        </Group>
      ),
    },
    { title: 'Role', width: 130, cell: ({ role }) => capitalized(role) },
    { title: 'Folders', cell: (user) => granted(user, 'roots') },
    { title: 'Connections', cell: (user) => granted(user, 'connections') },
    { title: 'Added', width: 130, cell: ({ createdAt }) => <RelativeTime at={createdAt} /> },
    {
      title: 'Actions',
      width: 100,
      kind: 'actions',
      cell: ({ name }) => (
        <>
          <EditButton name={name} />
          {name === me.name ? (
            <Box display="inline-block" w={28} />
          ) : (
            <DeleteButton
              name={name}
              consequence="Their tokens and uploaded files are deleted too. To keep those, disable the user instead."
              remove={() => api('DELETE /users/:name', { params: { name } })}
            />
          )}
        </>
      ),
    },
  ];
}

export default function UsersTab(): ReactNode {
  const me = useUser();
  const query = useApi('GET /users', { query: usePaging() }, { placeholderData: keepPreviousData });
  return (
    <Section
      title="Users"
      description="An author’s scripts reach only the folders and connections granted here."
      actions={<NewButton noun="user" />}
    >
      <Loaded query={query}>
        {({ items, total }) => (
          <ListTable
            label="Users"
            columns={columnsFor(me)}
            items={items}
            keyOf={({ name }) => name}
            empty={<Empty icon={IconUsers} title="No users on this page" />}
            footer={<Pager total={total} />}
          />
        )}
      </Loaded>
      <EditDialog noun="user" items={query.data?.items}>
        {(saved, close) => <UserForm saved={saved} onClose={close} />}
      </EditDialog>
    </Section>
  );
}
