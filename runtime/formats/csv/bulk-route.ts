import type { Batch } from '../../reading/batch.ts';
import { logSkipped, warnOfTotal } from '../../reading/layout.ts';
import { engineOf } from '../../tables/engine.ts';
import { isBlank, occurrences, type BulkFile } from './audit.ts';
import { loadFiles, numberList } from './load.ts';
import type { Plan } from './plan.ts';
import { columnsOf } from './row-route.ts';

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
 * it refuses, or of which it leaves anything unaccounted for.
 */
export async function readBulk(files: readonly BulkFile[]): Promise<Batch | null> {
  const { source, plan } = files[0]!;
  const engine = await engineOf(source.run);
  const loaded = await loadFiles(engine, files);
  if (!loaded) return null;

  const { from, broken, blanks } = loaded;
  const place = files.length > 1 ? 'source' : '0 AS source';
  if (blanks) {
    const counts = await engine.rows<[number, bigint]>(
      `SELECT ${place}, count(*) FROM ${from} WHERE ${isBlank(plan)} GROUP BY 1 ORDER BY 1`,
    );
    for (const [at, count] of counts) logSkipped(files[at]!.source, Number(count), 'blank row');
  }
  for (const file of files) {
    logSkipped(file.source, file.source.options.skipFooterRows ?? 0, 'footer row');
    warnOfTotal(file.source, file.survey.lastLine);
    file.source.learn(file.plan);
  }

  const cells = plan.names.map((_, i) => (i < plan.usual ? `t${i}` : `NULL::VARCHAR AS t${i}`));
  // QUALIFY filters after the lines have been summed.
  const filter = blanks ? `${broken ? 'QUALIFY' : 'WHERE'} NOT ${isBlank(plan)}` : '';
  const line = lineOf(files, broken);
  return {
    sources: files.map((file) => file.source),
    columns: columnsOf(plan),
    from: `(SELECT ${cells.join()}, ${place}, ${line} AS line FROM ${from} ${filter})`,
  };
}

/** A row's line follows from its place, and from the line breaks in the rows before it. */
function lineOf(files: readonly BulkFile[], broken: boolean): string {
  let before = 0;
  const shifts = files.map(({ plan, survey }) => {
    before += survey.lines;
    return plan.firstLine - (before - survey.lines);
  });
  const place = `rowid + ${files.length > 1 ? `${numberList(shifts)}[source + 1]` : shifts[0]}`;
  if (!broken) return place;
  const breaks = occurrences(files[0]!.plan, '\n');
  return `CAST(${place} + sum(${breaks}) OVER (ROWS UNBOUNDED PRECEDING) - ${breaks} AS BIGINT)`;
}
