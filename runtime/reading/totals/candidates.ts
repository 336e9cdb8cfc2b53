// The rows that may be the total of a group: those that are called one, or have only figures.
import { quoteText, type Engine } from '../../tables/engine.ts';
import type { Batch } from '../batch.ts';
import { GROUP_LABEL, type NamedRow, TOTAL_WORD } from './labels.ts';
import { isFigureIn } from './sums.ts';

/** A longer text is prose. */
const LABEL_LENGTH = 80;
const SEEN_COLUMNS = 64;
/** So many first lines tell how full a row of data is. */
const USUAL_LINES = 500;

/** Its label is empty if it has none. */
export interface Candidate extends NamedRow {
  /** It has fewer filled cells than most rows, and lacks more than a remark after its figures. */
  isSparse: boolean;
  /** It starts with its label, and has nothing else but figures. */
  isPlain: boolean;
}

type Found = [number, bigint, string, number, boolean, boolean, ...(boolean | null)[]];

/** Those of some files of a batch, in order, and of each file at `most` so many. */
export async function findCandidates(
  engine: Engine,
  { sources, columns, from }: Batch,
  files: readonly number[],
  most: number,
): Promise<Candidate[]> {
  if (!files.length || !columns.length) return [];
  const seen = columns.slice(0, SEEN_COLUMNS);
  const cells = seen.map((_, i) => `x${i}`);
  const wordy = [...seen.keys()].filter((i) => !seen[i]!.widest);
  const rowsWhere = (test: string): string => `(
    SELECT *, ${cells.map((cell) => `(${cell} IS NOT NULL)::INTEGER`).join(' + ')} AS filled
    FROM (
      SELECT source, line, ${cells.map((cell, i) => `nullif(trim(t${i}::VARCHAR), '') AS ${cell}`).join()}
      FROM ${from} WHERE source IN (${files.join()}) AND (${test})))`;
  const words = `concat_ws(' ', '' ${wordy.map((i) => `, t${i}`).join('')})`;
  const likely = rowsWhere(`regexp_matches(${words}, ${quoteText(TOTAL_WORD)})
    OR (coalesce(trim(t0::VARCHAR), '') = '' AND NOT regexp_matches(${words}, '\\pL'))`);
  const first = rowsWhere(`line <= ${(sources[0]!.options.skipRows ?? 0) + USUAL_LINES}`);
  const labels = wordy.map(
    (i) => `WHEN length(x${i}) <= ${LABEL_LENGTH}
      AND regexp_matches(x${i}, ${quoteText(GROUP_LABEL)}) THEN x${i}`,
  );
  const found = await engine.rows<Found>(`
    SELECT source, line, label, filled, sparse, label IN ('', coalesce(${cells.join()})),
      ${cells.map(isFigureIn).join()}
    FROM (
      SELECT *, CASE WHEN false THEN '' ${labels.join(' ')} ELSE '' END AS label,
        filled < usual AS sparse
      FROM ${likely}
      JOIN (SELECT source, quantile_disc(filled, 0.75) AS usual FROM ${first} GROUP BY 1) USING (source)
      WHERE label <> '' OR (x0 IS NULL AND sparse)
      ${most < Infinity ? `QUALIFY row_number() OVER (PARTITION BY source ORDER BY line) <= ${most}` : ''})
    ORDER BY source, line`);
  return found.map(([at, line, label, filled, hasFewer, isLeading, ...are]) => {
    const figures = [...are.keys()].filter((column) => are[column]);
    const isSparse = hasFewer && filled <= (figures.at(-1) ?? filled);
    const isPlain = isLeading && filled === figures.length + Number(label !== '');
    return { at, line: Number(line), label, isSparse, isPlain, figures };
  });
}
