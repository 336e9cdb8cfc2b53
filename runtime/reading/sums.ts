import type { Engine } from '../tables/engine.ts';
import { toPlainNumber } from '../typing/numbers.ts';
import type { Batch } from './batch.ts';

/** The rows that a total adds up may have been rounded since. */
const TOLERANCE = 1e-3;
/** What adding up DOUBLEs can leave of a total that is zero. */
const NOISE = 1e-12;

/** Adding up more at once would take much memory, and a total shows in these. */
const MAX_COLUMNS = 200;

export interface Sum {
  /** Some number of the row is the sum of those above it. */
  some: boolean;
  /** All are, one of them of three or more, and no row above has an empty first cell. */
  plainly: boolean;
}

/** For each of these rows, by its file's place in the batch and its line, whether it adds up. */
export async function findSums(
  engine: Engine,
  { columns, from }: Batch,
  rows: readonly { at: number; line: number }[],
): Promise<Sum[]> {
  if (!rows.length) return [];
  const texts = columns.slice(0, MAX_COLUMNS).map((_, index) => `CAST(t${index} AS VARCHAR)`);
  const numbers = texts.flatMap((text, index) =>
    (['point', 'comma'] as const).map((notation) => {
      const digits = toPlainNumber(notation, `translate(${text}, '$€£¥', '')`);
      return `TRY_CAST(${digits} AS DOUBLE) AS ${notation}${index}`;
    }),
  );
  const verdicts = texts.map((_, i) => `${addsUp(`point${i}`)} OR ${addsUp(`comma${i}`)}`);
  const addends = texts.map((_, i) => `count_if(point${i} <> 0 AND line < last)`);
  const results = await engine.rows<[boolean | null, boolean | null]>(`
    SELECT list_bool_or(verdicts), list_bool_and(verdicts) AND alone
      AND list_bool_or([verdicts[i] AND addends[i] > 2 FOR i IN range(1, ${texts.length + 1})])
    FROM (
      SELECT id, [${verdicts.join()}] AS verdicts, [${addends.join()}] AS addends,
        bool_and(line = last OR first IS true) AS alone
      FROM (SELECT source, line, trim(${texts[0]}) <> '' AS first, ${numbers.join()} FROM ${from})
      JOIN (VALUES ${rows.map(({ at, line }, id) => `(${id}, ${at}, ${line})`).join()}) asked (id, source, last)
      USING (source) WHERE line <= last GROUP BY id)
    ORDER BY id`);
  return results.map(([some, plainly]) => ({ some: !!some, plainly: !!plainly }));
}

/** Whether a column's last number is the sum of the others; NULL if it has none. */
function addsUp(number: string): string {
  const finite = `CASE WHEN abs(${number}) < 1e200 THEN ${number} END`;
  const last = `arg_max_null(${finite}, line)`;
  return `abs(sum(${finite}) - 2 * ${last}) < abs(${last}) * ${TOLERANCE} + sum(abs(${finite})) * ${NOISE}`;
}
