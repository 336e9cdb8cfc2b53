import { Anchor, Checkbox, Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { AlertEvent, AlertSettings, Destination } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { ChoiceSelect } from '../forms/choice-select.tsx';
import { CountInput } from '../forms/count-input.tsx';
import { Form } from '../forms/form.tsx';
import { useFields } from '../forms/use-fields.ts';
import { hasRole, useUser } from '../login/user.ts';
import { Notice } from '../states/notice.tsx';
import { eventLooks } from './events.ts';
import { minutesIn, spanOf } from './span.ts';

interface DestinationsProps {
  all: Destination[];
  chosen: string[];
  onChange(chosen: string[]): void;
}

function Destinations({ all, chosen, onChange }: DestinationsProps): ReactNode {
  const isAdministrator = hasRole(useUser(), 'administrator');
  if (all.length === 0) {
    return (
      <Notice tone="warn">
        There is nowhere to send alerts yet.{' '}
        {isAdministrator ? (
          <Anchor component={Link} to="/admin/destinations" c="inherit" underline="always">
            Add a webhook or a mail address
          </Anchor>
        ) : (
          'An administrator can add a webhook or a mail address.'
        )}
      </Notice>
    );
  }
  return (
    <Stack role="group" aria-label="Send to" gap={8}>
      <Text fw={500}>Send to</Text>
      {all.map(({ name, kind, to, url, allDatasets }) => (
        <Checkbox
          key={name}
          label={name}
          description={[kind === 'email' ? to.join(', ') : url, allDatasets && 'gets all alerts']
            .filter(Boolean)
            .join(' · ')}
          disabled={allDatasets}
          checked={allDatasets || chosen.includes(name)}
          onChange={(event) =>
            onChange(
              event.target.checked ? [...chosen, name] : chosen.filter((each) => each !== name),
            )
          }
        />
      ))}
    </Stack>
  );
}

interface AlertSettingsFormProps {
  name: string;
  settings: AlertSettings;
  destinations: Destination[];
}

export function AlertSettingsForm(props: AlertSettingsFormProps): ReactNode {
  const { name, settings } = props;
  const span = settings.overdueMinutes === null ? null : spanOf(settings.overdueMinutes);
  const { fields, change, text } = useFields({
    events: settings.events,
    destinations: settings.destinations,
    amount: String(span?.amount ?? ''),
    unit: span?.unit ?? 'hours',
  });
  const { events, destinations, amount, unit } = fields;
  const overdueMinutes = amount === '' ? null : Number(amount) * minutesIn[unit];
  const body = { events, destinations, overdueMinutes };
  const save = useAction(
    () => api('PUT /datasets/:name/alert-settings', { params: { name }, body }),
    { done: 'Saved the alerts', inlineError: true },
  );
  const gist = (each: AlertSettings): string =>
    JSON.stringify([each.events.toSorted(), each.destinations.toSorted(), each.overdueMinutes]);

  return (
    <Form submission={save} action="Save" disabled={gist(body) === gist(settings)} gap="md">
      <Checkbox.Group
        label="Raise an alert when it is"
        value={events}
        onChange={(next) => change({ events: next as AlertEvent[] })}
      >
        <Stack gap={8} mt={6}>
          {Object.entries(eventLooks).map(([event, { label, means }]) => (
            <Checkbox key={event} value={event} label={label} description={means} />
          ))}
        </Stack>
      </Checkbox.Group>
      <Group gap="xs" align="flex-end" wrap="nowrap">
        <CountInput
          flex={1}
          label="Overdue with no file loaded for"
          placeholder="Never overdue"
          required={false}
          min={1}
          max={Math.floor(600_000 / minutesIn[unit])}
          {...text('amount')}
        />
        <ChoiceSelect
          w={110}
          aria-label="Unit"
          choices={{ minutes: 'minutes', hours: 'hours', days: 'days' }}
          value={unit}
          onChange={(next) => change({ unit: next })}
        />
      </Group>
      <Destinations
        all={props.destinations}
        chosen={destinations}
        onChange={(next) => change({ destinations: next })}
      />
    </Form>
  );
}
