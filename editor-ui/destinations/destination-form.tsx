import { Checkbox, SegmentedControl, TagsInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Destination } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { Form } from '../forms/form.tsx';
import { NameInput } from '../forms/name-input.tsx';
import { useFields } from '../forms/use-fields.ts';

export const destinationKinds = {
  webhook: {
    label: 'Webhook',
    url: {
      label: 'Webhook URL',
      description: 'Slack, Mattermost or anything that takes JSON. Only its host is shown again.',
      placeholder: 'https://…',
      pattern: 'https?://.+',
    },
  },
  email: {
    label: 'Mail',
    url: {
      label: 'Mail server',
      description: 'Percent-encode any / ? # or % in the password, which is not shown again.',
      placeholder: 'smtp://user:password@host:587',
      pattern: 'smtps?://.+',
    },
  },
} satisfies Record<Destination['kind'], object>;

export function DestinationForm(props: { saved?: Destination; onClose(): void }): ReactNode {
  const { saved, onClose } = props;
  const { fields, change, text } = useFields({
    name: saved?.name ?? '',
    kind: saved?.kind ?? 'webhook',
    url: '',
    from: saved?.from ?? '',
    to: saved?.to ?? [],
    allDatasets: saved?.allDatasets ?? true,
  });
  const { name, kind, url, from, to, allDatasets } = fields;
  const body = {
    url: url.trim() || (saved?.url ?? ''),
    allDatasets,
    ...(kind === 'email' && { from, to }),
  };
  const save = useAction(
    () =>
      saved
        ? api('PATCH /alert-destinations/:name', { params: { name }, body })
        : api('POST /alert-destinations', { body: { ...body, name } }),
    { done: `Saved ${name}`, inlineError: true, onSuccess: onClose },
  );

  return (
    <Form submission={save} action="Save" onCancel={onClose}>
      {!saved && (
        <>
          <SegmentedControl
            aria-label="Kind"
            data={Object.entries(destinationKinds).map(([value, { label }]) => ({ value, label }))}
            value={kind}
            onChange={(next) => change({ kind: next as Destination['kind'] })}
          />
          <NameInput data-autofocus value={name} onChange={(next) => change({ name: next })} />
        </>
      )}
      <TextInput
        {...destinationKinds[kind].url}
        {...(saved && { placeholder: `${saved.url} is stored; type to replace` })}
        required={!saved}
        data-autofocus={saved && true}
        spellCheck={false}
        autoComplete="off"
        {...text('url')}
      />
      {kind === 'email' && (
        <>
          <TextInput type="email" label="From" required {...text('from')} />
          <TagsInput
            label="To"
            withAsterisk
            splitChars={[',', ';', ' ']}
            value={to}
            onChange={(next) => change({ to: next })}
          />
        </>
      )}
      <Checkbox
        label="Gets the alerts of every data set"
        description="Otherwise, only of those that choose it."
        checked={allDatasets}
        onChange={(event) => change({ allDatasets: event.target.checked })}
      />
    </Form>
  );
}
