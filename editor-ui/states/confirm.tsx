import { Text } from '@mantine/core';
import { modals } from '@mantine/modals';
import type { ReactNode } from 'react';

interface Question {
  title: string;
  /** What will be lost. */
  message: ReactNode;
  /** The verb on the red button. */
  action: string;
  onConfirm(): void;
}

/** Asks before something that can't be undone. */
export function confirm({ title, message, action, onConfirm }: Question): void {
  modals.openConfirmModal({
    title,
    children: <Text component="div">{message}</Text>,
    labels: { confirm: action, cancel: 'Cancel' },
    confirmProps: { color: 'red' },
    onConfirm,
  });
}
