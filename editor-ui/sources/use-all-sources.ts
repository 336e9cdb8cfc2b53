import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { SourceSummary } from '../../server/api-types.ts';
import { api } from '../api/client.ts';

async function allSources(): Promise<SourceSummary[]> {
  const sources: SourceSummary[] = [];
  for (;;) {
    const { items, total } = await api('GET /sources', {
      query: { offset: sources.length, limit: 1000 },
    });
    sources.push(...items);
    if (items.length === 0 || sources.length >= total) return sources;
  }
}

export function useAllSources(): UseQueryResult<SourceSummary[]> {
  return useQuery({ queryKey: ['api', 'all sources'], queryFn: allSources });
}
