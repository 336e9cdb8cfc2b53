import { Skeleton, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import classes from './states.module.css';

export function Loading(): ReactNode {
  return (
    <Stack role="status" aria-label="Loading" gap="sm" p="md" w="100%" className={classes.late}>
      {['40%', '85%', '70%', '78%'].map((width) => (
        <Skeleton key={width} h={14} w={width} />
      ))}
    </Stack>
  );
}
