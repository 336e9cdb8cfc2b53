import { Divider, Stack, Text } from '@mantine/core';
import { memo, type ReactNode } from 'react';
import type { Variable } from '../../server/api-types.ts';
import type { Trial } from '../sources/drafts.ts';
import { DateTextInput } from '../values/date-text-input.tsx';
import { TimeZoneSelect } from '../values/time-zone-select.tsx';
import { ValuesForm } from '../values/values-form.tsx';

interface TrialPanelProps {
  variables: Variable[];
  trial: Trial;
  /** Why the last preview refused the values. */
  error?: string;
  onChange(change: Partial<Trial>): void;
}

export const TrialPanel = memo(function TrialPanel({
  variables,
  trial,
  error,
  onChange,
}: TrialPanelProps): ReactNode {
  // While a name is being typed, it may be empty or another's.
  const named = variables.filter(
    ({ name }, index) => name && variables.findIndex((other) => other.name === name) === index,
  );
  return (
    <Stack gap="xs" p="sm">
      <DateTextInput
        size="xs"
        label="Run date"
        placeholder="Now"
        value={trial.runDate}
        onChange={(runDate) => onChange({ runDate })}
      />
      <TimeZoneSelect
        size="xs"
        value={trial.timezone}
        onChange={(timezone) => onChange({ timezone })}
      />
      <Divider mx={-12} mt={6} color="var(--line)" />
      <ValuesForm
        size="xs"
        variables={named}
        values={trial.values}
        error={error}
        onChange={(values) => onChange({ values })}
      />
      <Text size="xs" c="dimmed">
        {named.length > 0
          ? 'These values are for your previews and are not saved with the source. Secrets are forgotten on reload.'
          : 'Each variable gets a field here. Write an UPPER_CASE name in the script to be offered one.'}
      </Text>
    </Stack>
  );
});
