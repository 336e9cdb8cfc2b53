import type { Run } from '../run/run.ts';
import { MASK, Secrets } from '../run/secrets.ts';
import { engineOf, quoteText } from '../tables/engine.ts';
import { Table } from '../tables/table.ts';

/**
 * A table that is fit to be stored, where every user and script may read it for as long as it is
 * kept. It is the same table unless the script has put one of its secrets in it.
 */
export async function maskedTable(run: Run, table: Table): Promise<Table> {
  const secrets = new Secrets(run.request.secrets).unmistakable.map(quoteText);
  const texts = table.columns.flatMap(({ type }, index) => (type === 'STRING' ? `c${index}` : []));
  if (!secrets.length || !texts.length) return table;

  const tests = texts.map(
    (cell) => `bool_or(${secrets.map((secret) => `contains(${cell}, ${secret})`).join(' OR ')})`,
  );
  const engine = await engineOf(run);
  const [found] = await engine.rows<boolean[]>(`SELECT ${tests.join(', ')} FROM ${table.sql}`);
  const holders = new Set(texts.filter((_, index) => found![index]));
  if (!holders.size) return table;

  const cells = table.columns.map(({ name }, index) => {
    const cell = `c${index}`;
    if (!holders.has(cell)) return cell;
    run.log.warn(`The column "${name}" holds a secret value, which is stored as ${MASK}.`);
    return `${secrets.reduce((sql, secret) => `replace(${sql}, ${secret}, '${MASK}')`, cell)} AS ${cell}`;
  });
  return Table.over(`(SELECT ${cells.join(', ')} FROM ${table.sql})`, table.columns);
}
