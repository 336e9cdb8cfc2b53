import { Button } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { ApiError } from '../api/client.ts';
import { Empty } from './empty.tsx';

export function Failure({ error, retry }: { error: Error; retry?: () => void }): ReactNode {
  const isMissing = error instanceof ApiError && error.status === 404;
  const action = retry && !isMissing && (
    <Button variant="default" onClick={() => retry()}>
      Try again
    </Button>
  );
  return (
    <div role="alert" style={{ margin: 'auto' }}>
      <Empty
        icon={IconAlertTriangle}
        title={isMissing ? 'Not found' : 'This could not be loaded'}
        action={action}
      >
        {error.message}
      </Empty>
    </div>
  );
}
