import { Button, Group, Modal, Stack, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { Notice } from '../states/notice.tsx';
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
    <Stack
      component="form"
      onSubmit={(event) => {
        event.preventDefault();
        saving.save({ name, note });
      }}
    >
      {isNew && (
        <TextInput
          label="Name"
          description="Letters, digits, dots, dashes and underscores."
          placeholder="daily-sales"
          data-autofocus
          required
          value={name}
          onChange={(event) => setName(event.target.value.replaceAll(' ', '-'))}
        />
      )}
      <TextInput
        label="Note"
        description="Shown in the list of versions."
        data-autofocus={!isNew || undefined}
        value={note}
        onChange={(event) => setNote(event.target.value)}
      />
      {saving.error && <Notice tone="bad">{saving.error.message}</Notice>}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={() => saving.show(null)}>
          Cancel
        </Button>
        <Button type="submit" loading={saving.isPending}>
          Save
        </Button>
      </Group>
    </Stack>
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
