import { Button, Group, Modal, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import type { Dataset } from '../../server/api-types.ts';
import { PreviewDialog } from '../dataset/preview-dialog.tsx';
import type { Submission } from '../forms/form.tsx';

interface PreviewOfferProps {
  dataset: Dataset;
  turnOn: Submission;
  onClose(): void;
}

/** Stands between a new schedule and its first night. */
export function PreviewOffer({ dataset, turnOn, onClose }: PreviewOfferProps): ReactNode {
  const [isPreviewing, setPreviewing] = useState(false);
  const turnOnButton = { loading: turnOn.isPending, onClick: () => turnOn.mutate() };
  if (isPreviewing) {
    return (
      <PreviewDialog dataset={dataset} opened onClose={onClose}>
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Not yet
          </Button>
          <Button {...turnOnButton}>Turn on the schedule</Button>
        </Group>
      </PreviewDialog>
    );
  }
  return (
    <Modal opened onClose={onClose} title="Preview it first?">
      <Text>
        From now on {dataset.name} runs with nobody watching. A preview shows what a run would
        write, move and delete, and changes nothing.
      </Text>
      <Group justify="flex-end" gap="xs" mt="md">
        <Button variant="default" {...turnOnButton}>
          Turn on without
        </Button>
        <Button data-autofocus onClick={() => setPreviewing(true)}>
          Preview first
        </Button>
      </Group>
    </Modal>
  );
}
