import { tableKey } from '../ledger.ts';
import { assertNoCascade } from './cascade.ts';
import { newColumns } from './columns.ts';
import { type Job, namesOf } from './job.ts';
import { distinctKeys } from './modes.ts';
import { shownValue } from './survey.ts';

/** A preview can't stage the keys, so it sends them in statements of this many. */
const KEYS_AT_ONCE = 200;
const MAX_KEYS = 10_000;

/** For a preview: how many of the table's present rows the write would delete, if that can be told. */
export async function foreseeDeletions(job: Job): Promise<number | undefined> {
  const { mode, target, ledger, session, quoted } = job;
  const planned = ledger.planned.get(tableKey(target));
  if (mode === 'append' || mode === 'upsert' || !target.exists) return 0;
  if (planned?.created || !target.readable) return undefined;
  if (mode === 'replace')
    return planned || newColumns(job).length ? undefined : countSharingKeys(job);
  await assertNoCascade(job);
  return Number((await session.rows(`SELECT count(*) FROM ${quoted}`))[0]![0]);
}

async function countSharingKeys(job: Job): Promise<number | undefined> {
  const { table } = distinctKeys(job);
  if (table.columns.some(({ type }) => type === 'BINARY' || type === 'BOOLEAN')) return undefined;
  const cells = table.columns.map((_, index) => shownValue(table, index));
  const keys = await job.engine.rows<string[]>(
    `SELECT ${cells.join(', ')} FROM ${table.sql} LIMIT ${MAX_KEYS + 1}`,
  );
  if (keys.length > MAX_KEYS) return undefined;
  const match = `(${namesOf(job, job.keys)
    .map((name) => `${name} = ?`)
    .join(' AND ')})`;
  let count = 0;
  while (keys.length) {
    const batch = keys.splice(0, KEYS_AT_ONCE);
    const where = batch.map(() => match).join(' OR ');
    const [row] = await job.session.rows(
      `SELECT count(*) FROM ${job.quoted} WHERE ${where}`,
      batch.flat(),
    );
    count += Number(row![0]);
  }
  return count;
}
