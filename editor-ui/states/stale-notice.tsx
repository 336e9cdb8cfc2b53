import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { formatTime } from '../wording/time.tsx';
import { Notice } from './notice.tsx';

/** A page that is left open must not go on showing green after the server has gone. */
export function StaleNotice({ query }: { query: UseQueryResult }): ReactNode {
  if (!query.isRefetchError) return null;
  return (
    <Notice tone="warn">
      {query.error.message} This is how things were at{' '}
      {formatTime(new Date(query.dataUpdatedAt).toISOString())}.
    </Notice>
  );
}
