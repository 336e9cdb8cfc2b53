import type { Batch } from '../../reading/batch.ts';
import { logSkipped } from '../../reading/layout.ts';
import { numberList } from '../../tables/engine.ts';
import { isRow } from './filler.ts';
import { Gauge } from './gauge.ts';
import { loadFiles } from './load.ts';
import { cellsOf, type Plan } from './plan.ts';
import { columnsOf } from './row-route.ts';
import type { BulkFile, Sifted } from './sieve.ts';

/** Whether DuckDB speaks a file's dialect. */
export function suitsBulk({ dialect, lineEnd, usual, fewest, most }: Plan): boolean {
  const { delimiters, quote, escape, spaced } = dialect;
  return (
    /^[\t!-~]$/.test(delimiters.join('')) &&
    /^["']?$/.test(quote) &&
    escape === quote &&
    !spaced &&
    lineEnd !== '\r' &&
    usual >= fewest &&
    usual <= most
  );
}

/**
 * The quick route: DuckDB loads files of one plan in one parallel pass. Gives null for files that
 * it refuses, or that are too odd to mend for it.
 */
export async function readBulk(files: readonly BulkFile[]): Promise<Batch | null> {
  const { source, plan } = files[0]!;
  const gauge = new Gauge(plan, source.options);
  const loaded = await loadFiles(files, gauge);
  if (!loaded) return null;

  const { from, sifted } = loaded;
  for (const { source: each, plan: own, span, odd } of sifted) {
    if (odd) await each.attempt(async () => odd.report(span.blanks));
    else logSkipped(each, span.blanks, 'blank row');
    logSkipped(each, each.options.skipFooterRows ?? 0, 'footer row');
    each.mayHaveFooter = span.mayHaveFooter || !!odd;
    each.mayHaveTotals = span.mayHaveTotals;
    each.learn(own);
  }

  const cells = plan.names.map((_, i) => (i < plan.usual ? `t${i}` : `NULL::VARCHAR AS t${i}`));
  const file = files.length > 1 ? 'source' : '0 AS source';
  const broken = sifted.some(({ rows, lines }) => lines > rows);
  // QUALIFY filters after the lines have been summed.
  const filter = sifted.some(({ odd }) => odd)
    ? `${broken ? 'QUALIFY' : 'WHERE'} ${isRow(plan)}`
    : '';
  const line = lineOf(sifted, broken);
  return {
    sources: files.map((each) => each.source),
    columns: columnsOf(plan).map((column, index) => ({ ...column, widest: gauge.widest(index) })),
    from: `(SELECT ${cells.join()}, ${file}, ${line} AS line, rowid AS place FROM ${from} ${filter})`,
    order: 'place',
  };
}

/** A row's line follows from its place, and from the line breaks in the rows before it. */
function lineOf(files: readonly Sifted[], broken: boolean): string {
  let before = 0;
  const shifts = files.map(({ plan, lines }) => {
    before += lines;
    return plan.firstLine - (before - lines);
  });
  const place = `rowid + ${files.length > 1 ? `${numberList(shifts)}[source + 1]` : shifts[0]}`;
  if (!broken) return place;
  const counts = cellsOf(files[0]!.plan).map(
    (cell) => `CASE WHEN contains(${cell}, '\n')
      THEN strlen(${cell}) - strlen(replace(${cell}, '\n', '')) ELSE 0 END`,
  );
  // DuckDB takes time with the square of a long sum's terms.
  const breaks = `list_sum([${counts.join()}])`;
  return `CAST(${place} + sum(${breaks}) OVER (ROWS UNBOUNDED PRECEDING) - ${breaks} AS BIGINT)`;
}
