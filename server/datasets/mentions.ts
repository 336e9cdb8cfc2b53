import type { Store } from '../store/store.ts';
import { fromJson } from '../store/tables.ts';

const QUOTE = '["\'`]';

/** The data sets that name a connection, or a path on it. */
export function datasetsNaming(store: Store, connection: string): Promise<string[]> {
  return datasetsMatching(store, new RegExp(`${QUOTE}${RegExp.escape(connection)}(${QUOTE}|://)`));
}

/** The other data sets that ask for a data set's rows by its name. */
export async function datasetsReading(store: Store, dataset: string): Promise<string[]> {
  const call = new RegExp(`getDataset\\(\\s*${QUOTE}${RegExp.escape(dataset)}${QUOTE}`);
  return (await datasetsMatching(store, call)).filter((name) => name !== dataset);
}

/** Looks in each pinned script and its values. A name that a script puts together isn't found. */
async function datasetsMatching(store: Store, mention: RegExp): Promise<string[]> {
  const rows = await store
    .selectFrom('datasets')
    .innerJoin('sourceVersions as pinned', (join) =>
      join
        .onRef('pinned.source', '=', 'datasets.source')
        .onRef('pinned.version', '=', 'datasets.version'),
    )
    .select(['name', 'plainValues', 'script', 'variables'])
    .orderBy('name')
    .execute();
  const matching = rows.filter(({ script, variables, plainValues }) => {
    const given = fromJson(plainValues);
    const values = fromJson(variables).map(({ name, ...rest }) => given[name] ?? rest.default);
    return mention.test(script) || mention.test(JSON.stringify(values));
  });
  return matching.map(({ name }) => name);
}
