import { Modal, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Dataset } from '../../server/api-types.ts';
import { TrialPane } from './trial-pane.tsx';

interface PreviewDialogProps {
  dataset: Dataset;
  opened: boolean;
  onClose(): void;
  /** Below the preview, such as the button that it leads up to. */
  children?: ReactNode;
}

/** Previews a data set as it is saved, as soon as it opens. */
export function PreviewDialog(props: PreviewDialogProps): ReactNode {
  const { dataset, opened, onClose, children } = props;
  return (
    <Modal opened={opened} onClose={onClose} size={1160} title={`Preview of ${dataset.name}`}>
      <Stack h="calc(90dvh - 90px)" mah={760} gap="sm">
        <TrialPane request={{ dataset: dataset.name }} startAtOnce />
        {children}
      </Stack>
    </Modal>
  );
}
