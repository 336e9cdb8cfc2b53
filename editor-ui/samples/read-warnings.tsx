import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { LiveReport } from '../report/live-report.ts';
import { Notice } from '../states/notice.tsx';

export function warningsOf({ log }: LiveReport): string[] {
  return log.filter(({ level }) => level === 'warning').map(({ message }) => message);
}

/** A read's warnings, which scroll where they would crowd out its table. */
export function ReadWarnings({ warnings }: { warnings: string[] }): ReactNode {
  if (warnings.length === 0) return null;
  return (
    <Stack
      role="group"
      aria-label="Warnings"
      tabIndex={0}
      gap={4}
      flex="none"
      mah={136}
      style={{ overflow: 'auto' }}
    >
      {warnings.map((message, index) => (
        <Notice key={index} tone="warn">
          {message}
        </Notice>
      ))}
    </Stack>
  );
}
