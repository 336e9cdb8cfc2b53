import { readFileSync, writeFileSync } from 'node:fs';
import { messageOf } from '../../errors.ts';
import type { Batch } from '../../reading/batch.ts';
import { logSkipped, warnOfTotal } from '../../reading/layout.ts';
import { engineOf, quoteText, type Engine } from '../../tables/engine.ts';
import { audit, cellsOf, isBlank, occurrences, type BulkFile, type Loaded } from './audit.ts';
import type { Plan } from './plan.ts';
import { columnsOf } from './row-route.ts';

/** Below this size, opening a file costs DuckDB more than reading it. */
const TINY_BYTES = 2 ** 15;
const MAX_JOINED_BYTES = 2 ** 26;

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

async function load(
  engine: Engine,
  files: readonly BulkFile[],
  paths: readonly string[],
  skip: number,
): Promise<Loaded | null> {
  const { plan } = files[0]!;
  const quote = quoteText(plan.dialect.quote);
  const select = (parallel: boolean): string => `
    SELECT * ${paths.length > 1 ? ', file_index::INTEGER AS source' : ''}
    FROM read_csv([${paths.map(quoteText).join()}],
      columns = {${cellsOf(plan)
        .map((cell) => `${cell}: 'VARCHAR'`)
        .join()}},
      delim = ${quoteText(plan.dialect.delimiters[0]!)}, quote = ${quote}, escape = ${quote},
      new_line = '${plan.lineEnd === '\n' ? '\\n' : '\\r\\n'}', skip = ${skip}, header = false,
      auto_detect = false, hive_partitioning = false, parallel = ${parallel})`;

  const table = await engine
    .store(select(true))
    .catch((error: unknown) => {
      // The parallel reader can lose its way among valid fields of several lines.
      if (/parallel/i.test(messageOf(error))) return engine.store(select(false));
      throw error;
    })
    .catch((error: unknown) => {
      if (/^(?:Invalid Input|Not implemented) Error/.test(messageOf(error))) return null;
      throw error;
    });
  const loaded = table && (await audit(engine, table, files));
  if (table && !loaded) await engine.run(`DROP TABLE ${table}`);
  return loaded || null;
}

/** Loads tiny files as one. Null also where a line isn't a row, as a row's file is then unknown. */
async function loadJoined(engine: Engine, files: readonly BulkFile[]): Promise<Loaded | null> {
  const { source, plan } = files[0]!;
  const lineEnd = Buffer.from(plan.lineEnd);
  const bodies = files.flatMap(({ plan: { content }, survey: { start, end } }) =>
    end > start ? [readFileSync(content.localPath).subarray(start, end), lineEnd] : [],
  );
  const path = source.run.scratchFile('csv');
  writeFileSync(path, Buffer.concat([Buffer.from('-'), lineEnd, ...bodies]));
  const loaded = await load(engine, files, [path], 1);
  if (!loaded) return null;

  const lines = numberList(files.map(({ survey }) => survey.lines));
  const sources = `SELECT unnest(repeat([(i - 1)::INTEGER], n)) AS source
    FROM (SELECT unnest(${lines}) AS n, unnest(range(1, ${files.length + 1})) AS i)`;
  const table = loaded.broken
    ? null
    : await engine.store(`FROM ${loaded.table} POSITIONAL JOIN (${sources})`);
  await engine.run(`DROP TABLE ${loaded.table}`);
  return table ? { ...loaded, table } : null;
}

/**
 * The quick route: DuckDB loads files of one plan in one parallel pass. Gives null for files that
 * it refuses, or of which it leaves anything unaccounted for.
 */
export async function readBulk(files: readonly BulkFile[]): Promise<Batch | null> {
  const { source, plan, survey } = files[0]!;
  const engine = await engineOf(source.run);
  const bytes = files.reduce((sum, file) => sum + file.survey.end, 0);
  const tiny = files.length > 1 && bytes < Math.min(files.length * TINY_BYTES, MAX_JOINED_BYTES);
  const paths = files.map((file) => file.survey.path);
  const loaded =
    (tiny && (await loadJoined(engine, files))) || (await load(engine, files, paths, survey.skip));
  if (!loaded) return null;

  const rows = `(SELECT *, rowid ${files.length > 1 ? '' : ', 0 AS source'} FROM ${loaded.table})`;
  if (loaded.blanks) {
    const counts = await engine.rows<[number, bigint]>(
      `SELECT source, count(*) FROM ${rows} WHERE ${isBlank(plan)} GROUP BY 1 ORDER BY 1`,
    );
    for (const [at, count] of counts) logSkipped(files[at]!.source, Number(count), 'blank row');
  }
  for (const file of files) {
    logSkipped(file.source, file.source.options.skipFooterRows ?? 0, 'footer row');
    warnOfTotal(file.source, file.survey.lastLine);
    file.source.learn(file.plan);
  }

  const cells = plan.names.map((_, i) => (i < plan.usual ? `t${i}` : `NULL::VARCHAR AS t${i}`));
  const lined = `(SELECT *, ${lineOf(files, loaded.broken)} AS line FROM ${rows})`;
  const kept = loaded.blanks ? `${lined} WHERE NOT ${isBlank(plan)}` : lined;
  return {
    sources: files.map((file) => file.source),
    columns: columnsOf(plan),
    from: `(SELECT ${cells.join()}, source, line FROM ${kept})`,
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

/** As one text, which DuckDB plans far sooner than a thousand literals. */
function numberList(numbers: readonly number[]): string {
  return `('[${numbers.join()}]'::BIGINT[])`;
}
