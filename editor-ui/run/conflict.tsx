import { Button, Tooltip } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { api } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { confirm } from '../states/confirm.tsx';

interface ConflictButtonsProps {
  runId: string;
  /** Goes to the page of the run that settles it. */
  follow?: boolean;
}

/** Settles a run's conflict by running its date again. Reloading can double rows, so it asks. */
export function ConflictButtons({ runId, follow }: ConflictButtonsProps): ReactNode {
  const navigate = useNavigate();
  const settle = useAction(
    (onConflict: 'skip' | 'reload') =>
      api('POST /runs/:id/settle', { params: { id: runId }, body: { onConflict } }),
    { onSuccess: ({ id }) => follow && navigate(`/runs/${id}`) },
  );
  const confirmReload = (): void =>
    confirm({
      title: 'Load these files again?',
      message:
        'Every file of that run that is in conflict is appended as it is now. Rows that it gave before and that are still in the table stay there, so they may then be there twice.',
      action: 'Reload',
      onConfirm: () => settle.mutate('reload'),
    });
  const look = {
    variant: 'default',
    size: 'compact-sm',
    flex: 'none',
    disabled: settle.isPending,
  } as const;

  return (
    <>
      <Tooltip label="Run again, and leave out the rows of the files in conflict">
        <Button {...look} onClick={() => settle.mutate('skip')}>
          Skip
        </Button>
      </Tooltip>
      <Tooltip label="Run again, and add the rows of the files in conflict">
        <Button {...look} onClick={confirmReload}>
          Reload
        </Button>
      </Tooltip>
    </>
  );
}
