import { Group } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Dataset, Retries } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { CountInput } from '../forms/count-input.tsx';
import { Form } from '../forms/form.tsx';
import { useFields } from '../forms/use-fields.ts';
import { Facts } from '../layout/facts.tsx';
import { Section } from '../layout/section.tsx';
import { Loaded } from '../states/loaded.tsx';

const labels = { times: 'Most retries', delaySeconds: 'Seconds before the first' };

function RetriesForm({ name, retries }: { name: string; retries: Retries }): ReactNode {
  const { fields, text, isChanged } = useFields({
    times: String(retries.times),
    delaySeconds: String(retries.delaySeconds),
  });
  const body = { times: Number(fields.times), delaySeconds: Number(fields.delaySeconds) };
  const save = useAction(() => api('PUT /datasets/:name/retries', { params: { name }, body }), {
    done: 'Saved the retries',
    inlineError: true,
  });
  return (
    <Form submission={save} action="Save" disabled={!isChanged}>
      <Group grow gap="sm">
        <CountInput label={labels.times} min={0} max={10} {...text('times')} />
        <CountInput label={labels.delaySeconds} min={0} max={3600} {...text('delaySeconds')} />
      </Group>
    </Form>
  );
}

export function RetriesSection({ dataset: { name, canEdit } }: { dataset: Dataset }): ReactNode {
  const query = useApi('GET /datasets/:name/retries', { params: { name } });
  return (
    <Section
      boxed
      title="Retries"
      description="After an outage, if the run is safe to repeat. Each wait is twice the last."
    >
      <Loaded query={query}>
        {(retries) =>
          canEdit ? (
            <RetriesForm name={name} retries={retries} />
          ) : (
            <Facts
              facts={{
                [labels.times]: String(retries.times),
                [labels.delaySeconds]: String(retries.delaySeconds),
              }}
            />
          )
        }
      </Loaded>
    </Section>
  );
}
