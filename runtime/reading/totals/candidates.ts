// The rows that may be the total of a group: those that are called one, or have only figures.
import { quoteText, type Engine } from '../../tables/engine.ts';
import type { Batch } from '../batch.ts';
import { GROUP_LABEL, type NamedRow } from './labels.ts';

/** A longer text is prose. */
const LABEL_LENGTH = 80;
const SEEN_COLUMNS = 64;
const DATE = String.raw`^\d{4}-\d\d-|\d[-/.]\d\d?[-/.]\d{2,4}\b`;

/** Its label is empty if it has none. */
export interface Candidate extends NamedRow {
  /** It has fewer filled cells than most rows. */
  isSparse: boolean;
  /** It starts with its label, and has nothing else but figures. */
  isPlain: boolean;
  /** The columns in which it has a figure. */
  figures: number[];
}

/** Those of some files of a batch, in order. */
export async function findCandidates(
  engine: Engine,
  { columns, from }: Batch,
  files: readonly number[],
): Promise<Candidate[]> {
  if (!files.length || !columns.length) return [];
  const cells = columns.slice(0, SEEN_COLUMNS).map((_, i) => `x${i}`);
  const texts = cells.map((cell, i) => `nullif(trim(CAST(t${i} AS VARCHAR)), '') AS ${cell}`);
  const labels = cells.map(
    (cell) => `WHEN length(${cell}) <= ${LABEL_LENGTH}
      AND regexp_matches(${cell}, ${quoteText(GROUP_LABEL)}) THEN ${cell}`,
  );
  const figures = cells.map(
    (cell) =>
      `regexp_full_match(${cell}, '\\PL*\\d\\PL*') AND NOT regexp_matches(${cell}, '${DATE}')`,
  );
  const rows = `(SELECT *, ${cells.map((cell) => `(${cell} IS NOT NULL)::INTEGER`).join(' + ')} AS filled
    FROM (SELECT source, line, ${texts.join()} FROM ${from} WHERE source IN (${files.join()})))`;
  const found = await engine.rows<
    [number, bigint, string, number, boolean, boolean, ...(boolean | null)[]]
  >(`
    SELECT source, line, CASE ${labels.join(' ')} ELSE '' END AS label, filled, filled < usual,
      label IN ('', coalesce(${cells.join()})), ${figures.join()}
    FROM ${rows} JOIN (SELECT source, quantile_disc(filled, 0.75) AS usual FROM ${rows} GROUP BY 1)
    USING (source)
    WHERE label <> '' OR (x0 IS NULL AND filled < usual AND NOT regexp_matches(concat(${cells.join()}), '\\pL'))
    ORDER BY source, line`);
  return found.map(([at, line, label, filled, isSparse, isLeading, ...are]) => {
    const own = [...are.keys()].filter((column) => are[column]);
    const isPlain = isLeading && filled === own.length + Number(label !== '');
    return { at, line: Number(line), label, filled, isSparse, isPlain, figures: own };
  });
}
