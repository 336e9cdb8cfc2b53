import { Button, Group, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Connection } from '../../server/api-types.ts';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { Form } from '../forms/form.tsx';
import { NameInput } from '../forms/name-input.tsx';
import { useFields } from '../forms/use-fields.ts';
import { Notice } from '../states/notice.tsx';
import type { Entries } from './fields.ts';
import { KindFields } from './kind-fields.tsx';
import { KindPicker } from './kind-picker.tsx';
import type { Kind } from './kinds.ts';
import { TestOutcome } from './test-outcome.tsx';
import { entriesOfUrl, shownFields, urlOfEntries } from './url.ts';

function entriesOf({ url, secrets }: Connection): Entries {
  return { ...entriesOfUrl(url)?.entries, login: secrets.includes('privateKey') ? 'key' : '' };
}

interface ConnectionFormProps {
  /** Left out for a new one. */
  saved?: Connection;
  onClose(): void;
}

export function ConnectionForm({ saved, onClose }: ConnectionFormProps): ReactNode {
  const { fields, change, text } = useFields({
    name: saved?.name ?? '',
    description: saved?.description ?? '',
    kind: saved?.kind ?? 'mysql',
    entries: saved ? entriesOf(saved) : {},
  });
  const { name, description, kind, entries } = fields;
  const [stored, setStored] = useState(saved?.secrets ?? []);
  const keep = shownFields(kind, entries)
    .map((field) => field.name)
    .filter((secret) => stored.includes(secret) && !entries[secret]);

  const test = useMutation({
    mutationFn: async () =>
      api('POST /connection-tests', {
        body: { url: urlOfEntries(kind, entries), stored: saved && { name, keep } },
      }),
  });
  const save = useAction(
    async () => {
      const body = { url: urlOfEntries(kind, entries), description };
      return saved
        ? api('PATCH /connections/:name', { params: { name }, body: { ...body, keep } })
        : api('POST /connections', { body: { ...body, name } });
    },
    { done: `Saved ${name}`, inlineError: true, onSuccess: onClose },
  );

  function edit(next: Kind, nextEntries: Entries = {}): void {
    change({ kind: next, entries: nextEntries });
    // What they said was about other settings.
    test.reset();
    save.reset();
  }
  const testButton = (
    <Button
      variant="default"
      loading={test.isPending}
      onClick={({ currentTarget }) => {
        const needed = currentTarget.form!.querySelectorAll('input:not([name=name])');
        save.reset();
        if ([...needed].every((each) => (each as HTMLInputElement).reportValidity())) test.mutate();
      }}
    >
      Test
    </Button>
  );

  return (
    <Form submission={save} action="Save" onCancel={onClose} aside={testButton}>
      {!saved && <KindPicker kind={kind} onChange={edit} />}
      <Group grow align="flex-start" gap="sm">
        {!saved && (
          <NameInput
            name="name"
            description={null}
            placeholder="As scripts will call it"
            data-autofocus
            value={name}
            onChange={(next) => change({ name: next })}
          />
        )}
        <TextInput label="Description" data-autofocus={saved && true} {...text('description')} />
      </Group>
      <KindFields
        key={kind}
        kind={kind}
        entries={entries}
        onChange={(changes) => edit(kind, { ...entries, ...changes })}
        stored={stored}
        onForget={(secret) => {
          setStored(stored.filter((each) => each !== secret));
          test.reset();
        }}
      />
      {kind === 'ftp' && (
        <Notice tone="quiet">FTP sends the password and the files unencrypted.</Notice>
      )}
      <TestOutcome test={test} />
    </Form>
  );
}
