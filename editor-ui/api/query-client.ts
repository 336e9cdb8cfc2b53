import { MutationCache, QueryCache, QueryClient } from '@tanstack/react-query';
import { ApiError } from './client.ts';

/** A login that has run out shows as a 401 on any call. Asking again leads to the login page. */
export function noticeLostLogin(error: unknown): void {
  if (error instanceof ApiError && error.status === 401) {
    void queryClient.invalidateQueries({ queryKey: ['api', 'GET /login'] });
  }
}

export const queryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeLostLogin }),
  mutationCache: new MutationCache({ onError: noticeLostLogin }),
  defaultOptions: {
    // The server is often on this machine, so the browser being offline says nothing about it.
    mutations: { networkMode: 'always' },
    queries: {
      networkMode: 'always',
      retry: (failures, error) => failures < 2 && error instanceof ApiError && error.status === 0,
    },
  },
});
