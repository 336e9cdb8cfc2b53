import { Button } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { Empty } from './empty.tsx';

export function Failure({ error, retry }: { error: Error; retry?: () => void }): ReactNode {
  const action = retry && (
    <Button variant="default" onClick={() => retry()}>
      Try again
    </Button>
  );
  return (
    <div role="alert" style={{ margin: 'auto' }}>
      <Empty icon={IconAlertTriangle} title="This could not be loaded" action={action}>
        {error.message}
      </Empty>
    </div>
  );
}
