import { Box, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { AlertSettings } from '../../server/api-types.ts';
import { useApi } from '../api/hooks.ts';
import { useDataset } from '../dataset/use-dataset.ts';
import { Facts } from '../layout/facts.tsx';
import { Section } from '../layout/section.tsx';
import { Loaded } from '../states/loaded.tsx';
import { plural } from '../wording/quantities.ts';
import { AlertList } from './alert-list.tsx';
import { AlertSettingsForm } from './alert-settings-form.tsx';
import { eventLooks } from './events.ts';
import { spanOf } from './span.ts';

function Summary({ events, destinations, overdueMinutes }: AlertSettings): ReactNode {
  const span = overdueMinutes === null ? null : spanOf(overdueMinutes);
  return (
    <Facts
      facts={{
        'Raised when': events.map((event) => eventLooks[event].label).join(', ') || 'Never',
        'Overdue after': span ? plural(span.amount, span.unit.slice(0, -1)) : 'Never',
        'Sent to': destinations.join(', ') || 'Only the destinations for all data sets',
      }}
    />
  );
}

function Editable({ name, settings }: { name: string; settings: AlertSettings }): ReactNode {
  return (
    <Loaded query={useApi('GET /alert-destinations', {})}>
      {({ items }) => <AlertSettingsForm name={name} settings={settings} destinations={items} />}
    </Loaded>
  );
}

export default function AlertsTab(): ReactNode {
  const { name, canEdit } = useDataset();
  const query = useApi('GET /datasets/:name/alert-settings', { params: { name } });
  return (
    <Group gap="sm" align="flex-start" wrap="nowrap">
      <Box flex="0 0 clamp(340px, 32%, 520px)" miw={0}>
        <Section boxed title="Alert settings">
          <Loaded query={query}>
            {(settings) =>
              canEdit ? <Editable name={name} settings={settings} /> : <Summary {...settings} />
            }
          </Loaded>
        </Section>
      </Box>
      <Box flex={1} miw={0}>
        <AlertList dataset={name} />
      </Box>
    </Group>
  );
}
