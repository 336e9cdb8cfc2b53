import { sameKeys, STAGE, type Upsert } from './dialect.ts';

/** An update and then an insert, which need no unique key and use up no sequence numbers. */
export function standardUpsert({ table, keys, others }: Upsert, insertOption = ''): string[] {
  const columns = [...keys, ...others];
  const set = (others.length ? others : keys).map((name) => `${name} = b.${name}`);
  return [
    `UPDATE ${table} AS a SET ${set.join(', ')} FROM ${STAGE} AS b WHERE ${sameKeys(keys)}`,
    `INSERT INTO ${table} (${columns.join(', ')}) ${insertOption}
     SELECT ${columns.map((name) => `b.${name}`).join(', ')}
     FROM ${STAGE} AS b LEFT JOIN ${table} AS a ON ${sameKeys(keys)} WHERE a.${keys[0]} IS NULL`,
  ];
}
