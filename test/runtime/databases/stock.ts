// What the database suites share: a small table of stock, and a way to run scripts against it.
import type { TestDatabase } from '../../support/databases.ts';
import { addFiles, runScript } from '../../support/run-script.ts';

export const STOCK = 'create table stock (sku varchar(5), qty int)';

type Options = Parameters<typeof runScript>[1] & { files?: Record<string, string> };

/** Runs a script with the database as "db", after adding `files` to its folder. */
export function runOn(db: TestDatabase, script: string, { files = {}, ...options }: Options = {}) {
  addFiles(db.root, files);
  return runScript(script, { root: db.root, connections: { db: db.url }, ...options });
}

/** A script's expression for a table of rows such as "K1=1". */
export function rowsOf(...rows: string[]) {
  const objects = rows
    .map((row) => row.split('='))
    .map(([sku, qty]) => ({ sku, qty: Number(qty) }));
  return `DatasetUtil.fromRows(${JSON.stringify(objects)}, [["sku", "STRING"], ["qty", "INT"]])`;
}

export function csvOf(...rows: string[]) {
  return ['sku,qty', ...rows.map((row) => row.replace('=', ',')), ''].join('\n');
}

export async function stockIn(db: TestDatabase, table = 'stock') {
  return (await db.sql(`select sku, qty from ${table} order by 1, 2`)).map((row) => row.join('='));
}

export async function hasTable(db: TestDatabase, table: string) {
  return db.sql(`select 1 from ${table}`).then(
    () => true,
    () => false,
  );
}
