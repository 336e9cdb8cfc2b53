import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, utimes } from 'node:fs/promises';
import path from 'node:path';
import { packageFile } from '../../runtime/index.ts';
import { ownFolder } from '../accounts/grants.ts';
import { hasRole } from '../accounts/users.ts';
import type { Example } from '../api-types.ts';
import { sealUrl } from '../connections/connections.ts';
import type { Services } from '../services.ts';
import { readSourceFiles } from '../sources/files.ts';
import type { Row } from '../store/tables.ts';
import { DAY } from '../time.ts';

const EXAMPLES = packageFile('scripts-examples');

/** Never plain `warehouse`, which may one day be the real one. */
const WAREHOUSE = 'example-warehouse';

export async function listExamples(): Promise<Example[]> {
  const scriptOf = (name: string): string => path.join(EXAMPLES, name, `${name}.js`);
  const names = (await readdir(EXAMPLES)).filter((name) => existsSync(scriptOf(name))).sort();
  return names.map((name) => ({ name, ...readSourceFiles(scriptOf(name)) }));
}

/**
 * Copies an example's inputs to where a user may reach them, and gives values that point its
 * `path` variables at the copy and its `connection` variables at a SQLite file beside it.
 */
export async function stageExample(
  services: Services,
  user: Row<'users'>,
  { name, variables }: Example,
): Promise<Record<string, string>> {
  const isAdministrator = hasRole(user, 'administrator');
  const home = path.join(
    isAdministrator ? services.folder.files : ownFolder(services, user),
    'examples',
  );
  const folder = path.join(home, name);
  await mkdir(folder, { recursive: true });
  await copyInputs(path.join(EXAMPLES, name, 'files'), folder);

  const connection = isAdministrator ? WAREHOUSE : `${WAREHOUSE}-${user.id.slice(0, 8)}`;
  await addWarehouse(services, user, connection, path.join(home, 'warehouse.db'));
  const values: Record<string, string> = {};
  for (const variable of variables) {
    const relative = String(variable.default ?? '');
    if (variable.type === 'path') values[variable.name] = path.join(folder, relative);
    if (variable.type === 'connection') values[variable.name] = connection;
  }
  return values;
}

/** Dated yesterday, so that `newFiles` doesn't wait to see whether they are still being written. */
async function copyInputs(from: string, to: string): Promise<void> {
  if (!existsSync(from)) return;
  const yesterday = new Date(Date.now() - DAY);
  for (const entry of await readdir(from, { recursive: true, withFileTypes: true })) {
    const original = path.join(entry.parentPath, entry.name);
    const copy = path.join(to, path.relative(from, original));
    if (entry.isDirectory()) {
      await mkdir(copy, { recursive: true });
    } else if (!existsSync(copy)) {
      await copyFile(original, copy);
      await utimes(copy, yesterday, yesterday);
    }
  }
}

async function addWarehouse(
  { store, vault }: Services,
  user: Row<'users'>,
  name: string,
  file: string,
): Promise<void> {
  const description = 'A SQLite file for the examples.';
  const added = await store
    .insertInto('connections')
    .values({ name, description, ...sealUrl(vault, name, `sqlite:${file}`) })
    .onConflict((conflict) => conflict.doNothing())
    .returning('name')
    .executeTakeFirst();
  // One that was there already may be an administrator's own, and is not for us to grant.
  if (!added) return;
  await store
    .insertInto('connectionGrants')
    .values({ userId: user.id, connection: name })
    .execute();
}
