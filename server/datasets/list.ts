import type { Health, Page } from '../api-types.ts';
import type { Paging } from '../api/route.ts';
import { contains, fetchPage, type Store } from '../store/store.ts';
import type { Row } from '../store/tables.ts';

export function listDatasets(
  store: Store,
  { health, search, ...paging }: Paging & { health?: Health; search?: string },
): Promise<Page<Row<'datasets'>>> {
  const matching = store
    .selectFrom('datasets')
    .selectAll()
    .$if(Boolean(health), (all) => all.where('health', '=', health!))
    .$if(Boolean(search), (all) => all.where(contains(['name', 'description', 'source'], search!)))
    .orderBy('name');
  return fetchPage(matching, paging);
}

export async function countDatasets(store: Store): Promise<Record<Health, number>> {
  const groups = await store
    .selectFrom('datasets')
    .select((eb) => ['health', eb.fn.countAll().as('count')])
    .groupBy('health')
    .execute();
  const counts = { new: 0, healthy: 0, degraded: 0, failing: 0 };
  for (const { health, count } of groups) counts[health] = Number(count);
  return counts;
}
