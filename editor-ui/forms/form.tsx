import { Button, Group, Stack, type StackProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { Notice } from '../states/notice.tsx';

/** The part of a `useAction` that a form needs. */
export interface Submission {
  mutate(): void;
  isPending: boolean;
  error: Error | null;
}

export interface FormProps extends StackProps {
  submission: Submission;
  /** The verb on the button that submits. */
  action: string;
  disabled?: boolean;
  onCancel?(): void;
  /** At the left of the buttons. */
  aside?: ReactNode;
}

/** Fields, the server's objection to them, and the buttons. Enter submits. */
export function Form(props: FormProps): ReactNode {
  const { submission, action, disabled, onCancel, aside, children, ...stack } = props;
  return (
    <Stack
      component="form"
      gap="sm"
      {...stack}
      onSubmit={(event) => {
        event.preventDefault();
        // React passes events up through a dialog's portal, to the form that it was opened from.
        event.stopPropagation();
        submission.mutate();
      }}
    >
      {children}
      {submission.error && <Notice tone="bad">{submission.error.message}</Notice>}
      <Group gap="xs" mt={4} wrap="nowrap">
        <Group gap="xs" flex={1} wrap="nowrap">
          {aside}
        </Group>
        {onCancel && (
          <Button variant="default" onClick={onCancel}>
            Cancel
          </Button>
        )}
        <Button type="submit" disabled={disabled} loading={submission.isPending}>
          {action}
        </Button>
      </Group>
    </Stack>
  );
}
