import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Dataset, Variable } from '../../server/api-types.ts';
import { Facts } from '../layout/facts.tsx';
import { Section } from '../layout/section.tsx';
import { Dimmed } from '../lists/cells.tsx';
import { textOfValue } from '../values/value-input.tsx';

function shownValue({ values, secrets }: Dataset, variable: Variable): ReactNode {
  if (secrets.includes(variable.name)) return <Dimmed>A stored secret</Dimmed>;
  const text = textOfValue(values[variable.name] ?? variable.default);
  return text ? <code>{text}</code> : <Dimmed>None</Dimmed>;
}

/** For those who may look at a data set and not change it. */
export function SettingsSummary({ dataset }: { dataset: Dataset }): ReactNode {
  const { source, version, timezone, once, owner, variables } = dataset;
  const values = variables.map((variable) => [variable.name, shownValue(dataset, variable)]);
  return (
    <Stack gap="sm">
      <Section
        boxed
        title="Settings"
        description={`Its owner, ${owner}, or an administrator can change them.`}
      >
        <Facts
          facts={{
            Source: `${source}, version ${version}`,
            'Time zone': timezone,
            'Loads each file once': once ? 'Yes' : 'No',
          }}
        />
      </Section>
      {variables.length > 0 && (
        <Section boxed title="Values">
          <Facts facts={Object.fromEntries(values)} />
        </Section>
      )}
    </Stack>
  );
}
