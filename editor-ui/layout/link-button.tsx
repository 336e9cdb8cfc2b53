import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import { Link } from 'react-router';

/** A small link that looks like a button, as in a notice. */
export function LinkButton({ to, children }: { to: string; children: ReactNode }): ReactNode {
  return (
    <Button component={Link} to={to} variant="default" size="compact-sm" flex="none">
      {children}
    </Button>
  );
}
