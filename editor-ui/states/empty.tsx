import { EmptyState } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';
import type { ReactNode } from 'react';

interface EmptyProps {
  icon: Icon;
  title: string;
  /** Why there is nothing, or what to do about it. */
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Glyph, title, children, action }: EmptyProps): ReactNode {
  return (
    <EmptyState
      size="sm"
      p="xl"
      m="auto"
      maw={520}
      icon={<Glyph size={28} />}
      title={title}
      description={children}
    >
      {action && <EmptyState.Actions>{action}</EmptyState.Actions>}
    </EmptyState>
  );
}
