import { SegmentedControl } from '@mantine/core';
import type { ReactNode } from 'react';
import { capitalized } from '../wording/words.ts';
import { useListFilter } from './paging.tsx';

/** The status in the URL, if it is one of these, and the control that chooses it. */
export function useStatusFilter<Status extends string>(
  statuses: Status[],
): [Status | undefined, ReactNode] {
  const [given, choose] = useListFilter('status');
  const status = statuses.find((each) => each === given);
  return [
    status,
    <SegmentedControl
      key="status"
      size="xs"
      aria-label="Show"
      withItemsBorders={false}
      data={['', ...statuses].map((value) => ({ value, label: capitalized(value || 'all') }))}
      value={status ?? ''}
      onChange={choose}
    />,
  ];
}
