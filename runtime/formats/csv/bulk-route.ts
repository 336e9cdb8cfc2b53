import { messageOf } from '../../errors.ts';
import type { Batch } from '../../reading/batch.ts';
import { logSkipped } from '../../reading/layout.ts';
import type { Source } from '../../reading/source.ts';
import { engineOf, quoteText, type Engine } from '../../tables/engine.ts';
import type { Plan } from './plan.ts';
import { columnsOf } from './row-route.ts';
import type { Survey } from './survey.ts';

export interface BulkFile {
  source: Source;
  plan: Plan;
  survey: Survey;
}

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

function occurrences(cells: readonly string[], character: string): string {
  const mark = quoteText(character);
  const counts = cells.map(
    (cell) =>
      `CASE WHEN contains(${cell}, ${mark}) THEN strlen(${cell}) - strlen(replace(${cell}, ${mark}, '')) ELSE 0 END`,
  );
  return `(${counts.join(' + ')})`;
}

async function load(
  engine: Engine,
  files: readonly BulkFile[],
  cells: string[],
): Promise<string | null> {
  const { plan, survey } = files[0]!;
  const quote = quoteText(plan.dialect.quote);
  for (const parallel of [true, false]) {
    try {
      return await engine.store(`
        SELECT *, ${files.length > 1 ? 'file_index::INTEGER' : '0'} AS source FROM read_csv(
          [${files.map((file) => quoteText(file.survey.path)).join()}],
          columns = {${cells.map((cell) => `${cell}: 'VARCHAR'`).join()}},
          delim = ${quoteText(plan.dialect.delimiters[0]!)}, quote = ${quote}, escape = ${quote},
          new_line = '${plan.lineEnd === '\n' ? '\\n' : '\\r\\n'}', skip = ${survey.skip},
          header = false, auto_detect = false, hive_partitioning = false, parallel = ${parallel})`);
    } catch (error) {
      if (!/^(?:Invalid Input|Not implemented) Error/.test(messageOf(error))) throw error;
      // The parallel reader can lose its way among valid fields of several lines.
      if (!/parallel/i.test(messageOf(error))) break;
    }
  }
  return null;
}

/** Checks the loaded rows against the surveys. Null if they don't add up. */
async function audit(
  engine: Engine,
  table: string,
  files: readonly BulkFile[],
  cells: string[],
): Promise<{ broken: boolean; blanks: boolean } | null> {
  const { source, plan } = files[0]!;
  const delimiter = plan.dialect.delimiters[0]!;
  const rows = await engine.count(table);
  const total = (key: 'lines' | 'returns' | 'separators'): number =>
    files.reduce((sum, { survey }) => sum + survey[key], 0);
  // What doesn't end a row or a field must be inside a value.
  const inner = new Map([
    ['\n', total('lines') - rows],
    ['\r', total('returns') - (plan.lineEnd === '\n' ? 0 : rows)],
    [delimiter, total('separators') - rows * (cells.length - 1)],
  ]);
  const start = `concat(t0, ${quoteText(delimiter)})`;
  const suspects = [
    ...(source.options.commentTokens ?? []).map(
      (token) => `starts_with(${start}, ${quoteText(token)})`,
    ),
    ...cells.slice(plan.names.length).map((cell) => `${cell} IS NOT NULL`),
  ];
  const checks = [
    ...[...inner].flatMap(([mark, count]) =>
      count ? `sum(${occurrences(cells, mark)}) = ${count}` : [],
    ),
    ...suspects.map((suspect) => `bool_or(${suspect}) IS NOT true`),
  ];
  const [row] = await engine.rows<boolean[]>(
    `SELECT ${checks.join(' AND ') || 'true'}, bool_or(${isBlank(cells)}) FROM ${table}`,
  );
  return row![0] ? { broken: inner.get('\n') !== 0, blanks: row![1]! } : null;
}

function isBlank(cells: readonly string[]): string {
  const filled = cells.slice(0, 8).map((cell) => `WHEN ${cell} >= '!' THEN false`);
  return `CASE ${filled.join(' ')} ELSE trim(concat(${cells.join()}), ' \t') = '' END`;
}

/**
 * The quick route: DuckDB loads files of one plan in one parallel pass. Its rows are taken only if
 * they account for every line and separator of the files; otherwise this gives null.
 */
export async function readBulk(files: readonly BulkFile[]): Promise<Batch | null> {
  const { source, plan } = files[0]!;
  const engine = await engineOf(source.run);
  const cells = Array.from({ length: plan.usual }, (_, index) => `t${index}`);
  const table = await load(engine, files, cells);
  if (!table) return null;
  const audited = await audit(engine, table, files, cells);
  if (!audited) {
    await engine.run(`DROP TABLE ${table}`);
    return null;
  }

  const { broken, blanks } = audited;
  const blank = isBlank(cells);
  if (blanks) {
    const bySource = `SELECT source, count(*) FROM ${table} WHERE ${blank} GROUP BY 1 ORDER BY 1`;
    for (const [index, count] of await engine.rows<[number, bigint]>(bySource)) {
      logSkipped(files[index]!.source, Number(count), 'blank row');
    }
  }
  for (const file of files) {
    logSkipped(file.source, file.source.options.skipFooterRows ?? 0, 'footer row');
    file.source.learn(file.plan);
  }
  const named = plan.names.map((_, index) => cells[index] ?? `NULL::VARCHAR AS t${index}`);
  const lined = `(SELECT *, ${lineOf(files, broken ? cells : null)} AS line FROM ${table})`;
  return {
    sources: files.map((file) => file.source),
    columns: columnsOf(plan),
    from: `(SELECT ${named.join()}, source, line FROM ${lined} ${blanks ? `WHERE NOT ${blank}` : ''})`,
  };
}

/** A row's line follows from its place, and from the line breaks in the rows before it. */
function lineOf(files: readonly BulkFile[], broken: readonly string[] | null): string {
  let before = 0;
  const shifts = files.map(({ plan, survey }) => {
    before += survey.lines;
    return plan.firstLine - (before - survey.lines);
  });
  const shift = shifts.length > 1 ? `[${shifts.join()}][source + 1]` : shifts[0];
  if (!broken) return `rowid + ${shift}`;
  const breaks = occurrences(broken, '\n');
  return `CAST(rowid + ${shift} + sum(${breaks}) OVER (ROWS UNBOUNDED PRECEDING) - ${breaks} AS BIGINT)`;
}
