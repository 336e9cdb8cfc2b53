import { readFileSync, writeFileSync } from 'node:fs';
import { messageOf } from '../../errors.ts';
import { quoteText, type Engine } from '../../tables/engine.ts';
import { audit, cellsOf, type BulkFile, type Loaded } from './audit.ts';

/** Below this size, opening a file costs DuckDB more than reading it. */
const TINY_BYTES = 2 ** 15;
const MAX_JOINED_BYTES = 2 ** 26;
const LARGE_BYTES = 2 ** 22;
const LONG_ROW_BYTES = 200;

/** Has DuckDB store the files' cells, with a `source` column if there are several files. */
export async function loadFiles(
  engine: Engine,
  files: readonly BulkFile[],
): Promise<Loaded | null> {
  const bytes = files.reduce((sum, file) => sum + file.survey.end, 0);
  const tiny = files.length > 1 && bytes < Math.min(files.length * TINY_BYTES, MAX_JOINED_BYTES);
  const paths = files.map((file) => file.survey.path);
  return (
    (tiny && (await loadJoined(engine, files))) ||
    (await load(engine, files, paths, files[0]!.survey.skip))
  );
}

/** DuckDB shares out work by row group, and a large file of long rows fills few of the usual size. */
async function newTable(engine: Engine, files: readonly BulkFile[]): Promise<string> {
  const { end, lines } = files[0]!.survey;
  if (end < LARGE_BYTES || end < lines * LONG_ROW_BYTES) return engine.newTableName();
  await engine.run(`ATTACH IF NOT EXISTS ':memory:' AS long_rows (ROW_GROUP_SIZE 16384)`);
  return `long_rows.${engine.newTableName()}`;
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

  const table = await newTable(engine, files);
  const create = (parallel: boolean): Promise<void> =>
    engine.run(`CREATE TABLE ${table} AS ${select(parallel)}`);
  try {
    await create(true).catch((error: unknown) => {
      // The parallel reader can lose its way among valid fields of several lines.
      if (/parallel/i.test(messageOf(error))) return create(false);
      throw error;
    });
  } catch (error) {
    if (/^(?:Invalid Input|Not implemented) Error/.test(messageOf(error))) return null;
    throw error;
  }
  const loaded = await audit(engine, table, files);
  if (!loaded) await engine.run(`DROP TABLE ${table}`);
  return loaded;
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

/** As one text, which DuckDB plans far sooner than a thousand literals. */
export function numberList(numbers: readonly number[]): string {
  return `('[${numbers.join()}]'::BIGINT[])`;
}
