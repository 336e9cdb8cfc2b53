import { Stack, Text } from '@mantine/core';
import { IconSend } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import type { Destination } from '../../server/api-types.ts';
import { AlertList } from '../alerts/alert-list.tsx';
import { api } from '../api/client.ts';
import { useApi } from '../api/hooks.ts';
import { TestButton } from '../connections/test-outcome.tsx';
import { Section } from '../layout/section.tsx';
import { Aside, Dimmed, Name } from '../lists/cells.tsx';
import { EditDialog, NewButton } from '../lists/edit-dialog.tsx';
import { ListTable, type ListColumn } from '../lists/list-table.tsx';
import { DeleteButton, EditButton } from '../lists/row-buttons.tsx';
import { Empty } from '../states/empty.tsx';
import { Loaded } from '../states/loaded.tsx';
import { plural } from '../wording/quantities.ts';
import { DestinationForm, destinationKinds } from './destination-form.tsx';

function Actions({ name }: { name: string }): ReactNode {
  const params = { name };
  return (
    <>
      <TestButton name={name} test={() => api('POST /alert-destinations/:name/test', { params })} />
      <EditButton name={name} />
      <DeleteButton
        name={name}
        consequence="No more alerts go there, and those that still wait for it are dropped."
        remove={() => api('DELETE /alert-destinations/:name', { params })}
      />
    </>
  );
}

const columns: ListColumn<Destination>[] = [
  {
    title: 'Destination',
    cell: ({ name, kind, url, to }) => (
      <>
        <Name>{name}</Name>
        <Aside text={kind === 'email' ? to.join(', ') : url} />
      </>
    ),
  },
  { title: 'Kind', width: 110, cell: ({ kind }) => destinationKinds[kind].label },
  {
    title: 'Alerts of',
    width: 190,
    cell: ({ allDatasets }) => (allDatasets ? 'Every data set' : 'Those that choose it'),
  },
  {
    title: 'Waiting',
    cell: ({ waiting, problem }) => (
      <>
        {waiting ? <Text>{plural(waiting, 'alert')}</Text> : <Dimmed>None</Dimmed>}
        <Aside text={problem} tone="bad" />
      </>
    ),
  },
  { title: 'Actions', width: 150, kind: 'actions', cell: ({ name }) => <Actions name={name} /> },
];

export default function DestinationsTab(): ReactNode {
  const query = useApi('GET /alert-destinations', {}, { refetchInterval: 5000 });
  const empty = (
    <Empty icon={IconSend} title="No destinations yet">
      Until there is one, nobody is told when a load fails.
    </Empty>
  );
  return (
    <Stack gap="xl">
      <Section
        title="Alert destinations"
        description="An alert that can’t be delivered waits, and is tried again."
        actions={<NewButton noun="destination" />}
      >
        <Loaded query={query}>
          {({ items }) => (
            <ListTable
              label="Alert destinations"
              columns={columns}
              items={items}
              keyOf={({ name }) => name}
              empty={empty}
            />
          )}
        </Loaded>
        <EditDialog noun="destination" items={query.data?.items}>
          {(saved, close) => <DestinationForm saved={saved} onClose={close} />}
        </EditDialog>
      </Section>
      {!!query.data?.items.length && (
        <Section title="Recent alerts">
          <AlertList />
        </Section>
      )}
    </Stack>
  );
}
