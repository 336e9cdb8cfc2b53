import { Modal, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Form } from '../forms/form.tsx';
import { NameInput } from '../forms/name-input.tsx';
import type { Saving } from './use-saving.ts';

interface SaveDialogProps {
  saving: Saving;
  /** Given for a new source, which is asked for its name. */
  offeredName?: string;
}

function SaveForm({ saving, offeredName }: SaveDialogProps): ReactNode {
  const isNew = offeredName !== undefined;
  const [name, setName] = useState(offeredName ?? '');
  const [note, setNote] = useState('');
  return (
    <Form
      submission={{ ...saving, mutate: () => saving.save({ name, note }) }}
      action="Save"
      onCancel={() => saving.show(null)}
    >
      {isNew && (
        <NameInput placeholder="daily-sales" data-autofocus value={name} onChange={setName} />
      )}
      <TextInput
        label="Note"
        description="Shown in the list of versions."
        data-autofocus={!isNew || undefined}
        value={note}
        onChange={(event) => setNote(event.target.value)}
      />
    </Form>
  );
}

export function SaveDialog({ saving, offeredName }: SaveDialogProps): ReactNode {
  return (
    <Modal
      opened={saving.dialog === 'details'}
      onClose={() => saving.show(null)}
      title={offeredName === undefined ? 'Save with a note' : 'Save the new source'}
    >
      <SaveForm saving={saving} offeredName={offeredName} />
    </Modal>
  );
}
