// The server's suites run twice, and the project in `vitest.config.ts` says on which store.
import { postgres } from './databases.ts';

export const onPostgres = process.env.TEST_STORE === 'postgres';

const urls = new Map<string, Promise<string>>();

/** The `store` setting that goes with a data folder: the same one each time. */
export async function storeFor(data: string) {
  if (!onPostgres) return undefined;
  if (!urls.has(data))
    urls.set(
      data,
      postgres().then(({ url }) => url),
    );
  return urls.get(data);
}
