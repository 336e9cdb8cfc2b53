import { Group, MultiSelect, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Dataset, Triggers } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction, useApi } from '../api/hooks.ts';
import { CountInput } from '../forms/count-input.tsx';
import { Form } from '../forms/form.tsx';
import { useFields } from '../forms/use-fields.ts';
import { Facts } from '../layout/facts.tsx';
import { Section } from '../layout/section.tsx';
import { Loaded } from '../states/loaded.tsx';
import { Notice } from '../states/notice.tsx';
import { PathInput } from '../values/path-input.tsx';
import { RelativeTime } from '../wording/time.tsx';

function TriggersForm({ name, triggers }: { name: string; triggers: Triggers }): ReactNode {
  const { fields, change, text, isChanged } = useFields({
    pattern: triggers.files?.pattern ?? '',
    everySeconds: String(triggers.files?.everySeconds ?? 60),
    after: triggers.after,
  });
  const { pattern, everySeconds, after } = fields;
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed, 200);
  const found = useApi(
    'GET /datasets',
    { query: { search, limit: 20 } },
    { placeholderData: keepPreviousData },
  );
  const others = (found.data?.items ?? []).map((each) => each.name).filter((each) => each !== name);
  const files = pattern.trim() ? { pattern, everySeconds: Number(everySeconds) } : null;
  const save = useAction(
    () => api('PUT /datasets/:name/triggers', { params: { name }, body: { files, after } }),
    { done: 'Saved the triggers', inlineError: true },
  );

  return (
    <Form submission={save} action="Save" disabled={!isChanged}>
      <Group gap="sm" wrap="nowrap" align="flex-end">
        <PathInput
          flex={1}
          label="When new files match"
          placeholder="partner://in/sales_*.csv"
          value={pattern}
          onChange={(next) => change({ pattern: next })}
        />
        <CountInput
          w={150}
          label="Seconds between looks"
          labelProps={{ style: { whiteSpace: 'nowrap' } }}
          min={1}
          max={86_400}
          disabled={!files}
          {...text('everySeconds')}
        />
      </Group>
      <MultiSelect
        label="After a success of"
        placeholder={after.length === 0 ? 'Another data set' : undefined}
        searchable
        hidePickedOptions
        onSearchChange={setTyped}
        data={[...new Set([...after, ...others])]}
        value={after}
        onChange={(next) => change({ after: next })}
      />
    </Form>
  );
}

function Summary({ triggers: { files, after } }: { triggers: Triggers }): ReactNode {
  return (
    <Facts
      facts={{
        'When new files match': files ? <code>{files.pattern}</code> : 'None',
        'After a success of': after.join(', ') || 'None',
      }}
    />
  );
}

export function TriggersSection({ dataset: { name, canEdit } }: { dataset: Dataset }): ReactNode {
  const query = useApi(
    'GET /datasets/:name/triggers',
    { params: { name } },
    { refetchInterval: 10_000 },
  );
  const { files, followers = [] } = query.data ?? {};
  const description = (
    <>
      What starts it besides the schedule.{' '}
      {files?.checkedAt && (
        <>
          Last looked for files <RelativeTime at={files.checkedAt} />.
        </>
      )}
    </>
  );
  return (
    <Section boxed title="Triggers" description={description}>
      {files?.problem && <Notice tone="bad">The last look failed: {files.problem}</Notice>}
      <Loaded query={query}>
        {(triggers) =>
          canEdit ? (
            <TriggersForm name={name} triggers={triggers} />
          ) : (
            <Summary triggers={triggers} />
          )
        }
      </Loaded>
      {followers.length > 0 && <Text c="dimmed">Its success starts {followers.join(', ')}.</Text>}
    </Section>
  );
}
