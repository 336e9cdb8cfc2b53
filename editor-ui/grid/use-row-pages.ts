import { useThrottledValue } from '@mantine/hooks';
import { useQueries, type QueryKey } from '@tanstack/react-query';
import type { Cell } from '../../server/api-types.ts';

const pageSize = 200;

/** Where a grid gets the rows that it was not given. */
export interface RowPages {
  /** Must change whenever the rows do: with another run, sort or filter. */
  key: QueryKey;
  fetch(offset: number, limit: number, signal: AbortSignal): Promise<Cell[][]>;
}

interface Rows {
  /** `undefined` while the row is on its way. */
  rowAt(index: number): Cell[] | undefined;
  error: Error | null;
}

/** Fetches the pages around the rows in view, and forgets those that are left behind. */
export function useRowPages(
  firstRows: Cell[][],
  rowCount: number,
  pages: RowPages | undefined,
  view: { first: number; end: number },
): Rows {
  // Dragging the scroll bar passes over thousands of pages that nobody will read.
  const middle = useThrottledValue(Math.floor((view.first + view.end) / 2 / pageSize), 120);
  const wanted = [middle, middle + 1, middle - 1].filter(
    (page) =>
      page >= 0 &&
      page * pageSize < rowCount &&
      Math.min((page + 1) * pageSize, rowCount) > firstRows.length,
  );
  const results = useQueries({
    queries: pages
      ? wanted.map((page) => ({
          queryKey: ['row-page', ...pages.key, page],
          queryFn: ({ signal }: { signal: AbortSignal }) =>
            pages.fetch(page * pageSize, pageSize, signal),
          staleTime: Infinity,
          gcTime: 30_000,
        }))
      : [],
  });
  return {
    rowAt: (index) =>
      firstRows[index] ??
      results[wanted.indexOf(Math.floor(index / pageSize))]?.data?.[index % pageSize],
    error: results.find((result) => result.error)?.error ?? null,
  };
}
