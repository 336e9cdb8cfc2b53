import { readFileSync, writeFileSync } from 'node:fs';
import { messageOf } from '../../errors.ts';
import { quoteText, type Engine } from '../../tables/engine.ts';
import { audit, cellsOf, type BulkFile, type Loaded } from './audit.ts';

/** Below this size, opening a file costs DuckDB more than reading it. */
const TINY_BYTES = 2 ** 15;
const MAX_JOINED_BYTES = 2 ** 26;
const LARGE_BYTES = 2 ** 22;
/** Past this size, wide rows from several threads outrun DuckDB's spilling. */
const HUGE_BYTES = 2 ** 27;
const FEW_COLUMNS = 8;

/** Has DuckDB store the files' cells, with a `source` column if there are several files. */
export async function loadFiles(
  engine: Engine,
  files: readonly BulkFile[],
): Promise<Loaded | null> {
  const bytes = bytesOf(files);
  const tiny = files.length > 1 && bytes < Math.min(files.length * TINY_BYTES, MAX_JOINED_BYTES);
  const paths = files.map((file) => file.survey.path);
  return (
    (tiny && (await loadJoined(engine, files))) ||
    (await load(engine, files, paths, files[0]!.survey.skip))
  );
}

/** Where a query's rows go, and how they are got back with their `rowid`. */
interface Store {
  table: string;
  create(select: string): Promise<void>;
  from: string;
}

/**
 * DuckDB fills a table of many columns on one thread unless it has 16 MB to spare for each, so wide
 * rows go in as one struct. It also shares out scans by row group, so they get small ones.
 */
async function newStore(engine: Engine, files: readonly BulkFile[]): Promise<Store> {
  const bytes = bytesOf(files);
  const wide = files[0]!.plan.usual > FEW_COLUMNS && bytes > LARGE_BYTES && bytes < HUGE_BYTES;
  if (wide) await engine.run(`ATTACH IF NOT EXISTS ':memory:' AS wide (ROW_GROUP_SIZE 16384)`);
  const table = (wide ? 'wide.' : '') + engine.newTableName();
  return {
    table,
    create: (select) =>
      engine.run(
        `CREATE TABLE ${table} AS ${wide ? `SELECT cells FROM (${select}) cells` : select}`,
      ),
    from: wide ? `(SELECT cells.*, rowid FROM ${table})` : table,
  };
}

function bytesOf(files: readonly BulkFile[]): number {
  return files.reduce((sum, { survey }) => sum + survey.end, 0);
}

async function load(
  engine: Engine,
  files: readonly BulkFile[],
  paths: readonly string[],
  skip: number,
): Promise<(Loaded & { table: string }) | null> {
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

  const { table, create, from } = await newStore(engine, files);
  try {
    await create(select(true)).catch((error: unknown) => {
      // The parallel reader can lose its way among valid fields of several lines, and needs more memory.
      if (/parallel|^Out of Memory/i.test(messageOf(error))) return create(select(false));
      throw error;
    });
  } catch (error) {
    if (/^(?:Invalid Input|Not implemented) Error/.test(messageOf(error))) return null;
    throw error;
  }
  const loaded = await audit(engine, from, files);
  if (!loaded) await engine.run(`DROP TABLE ${table}`);
  return loaded && { ...loaded, table };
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
  const joined = `SELECT ${cellsOf(plan).join()}, source FROM ${loaded.from} POSITIONAL JOIN (${sources})`;
  const from = loaded.broken ? null : await engine.store(joined);
  await engine.run(`DROP TABLE ${loaded.table}`);
  return from ? { ...loaded, from } : null;
}

/** As one text, which DuckDB plans far sooner than a thousand literals. */
export function numberList(numbers: readonly number[]): string {
  return `('[${numbers.join()}]'::BIGINT[])`;
}
