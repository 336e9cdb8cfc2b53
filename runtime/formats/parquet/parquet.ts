import { statSync } from 'node:fs';
import { messageOf, ScriptError } from '../../errors.ts';
import { type Batch, type BatchReader, runsOf } from '../../reading/batch.ts';
import { damaged } from '../../reading/damage.ts';
import { assertColumnCount } from '../../reading/limits.ts';
import type { Source } from '../../reading/source.ts';
import { type ExactColumn, narrowestColumn } from '../../tables/adopt.ts';
import { engineOf, quoteText } from '../../tables/engine.ts';
import { EXACT_INT96, int96Column, usesNanoseconds } from './int96.ts';
import { assertNoneTooWide, type Described, pathsOf, type Schema, schemasOf } from './schemas.ts';

/** DuckDB's failures that are no fault of the file. */
const NOT_THE_FILE = /^(Out of Memory|INTERRUPT) Error|No space left on device/i;

/** From this size, decoding a file at each use costs less than copying it into a table. */
const LARGE_BYTES = 2 ** 22;

/** Columns keep the file's own types. A row's line is its number. */
export const readParquetFiles: BatchReader = async (sources) => {
  // A failure doesn't say which file it is about, so then each is read alone.
  const together = sources.length > 1 && (await readAll(sources).catch(() => null));
  if (together) return together;
  const batches: Batch[] = [];
  for (const source of sources) batches.push(...(await source.attempt(readAlone)));
  return batches;
};

async function readAlone(source: Source): Promise<Batch[]> {
  try {
    return await readAll([source]);
  } catch (error) {
    if (error instanceof ScriptError || NOT_THE_FILE.test(messageOf(error))) throw error;
    const { label, localPath, name } = source.content;
    const reason = messageOf(error)
      .split('\n')[0]!
      .replace(/^[\w ]+ Error: /, '')
      .replaceAll(localPath, name);
    throw damaged(label, 'Parquet', reason);
  }
}

async function readAll(sources: readonly Source[]): Promise<Batch[]> {
  const schemas = await schemasOf(sources);
  const schemaOf = ({ content }: Source): Schema => schemas.get(content.localPath)!;
  const keyOf = (each: Source): unknown => (isLarge(each) ? each : schemaOf(each).key);
  const batches: Batch[] = [];
  for (const alike of runsOf(sources, keyOf)) {
    batches.push(await readAlike(alike, schemaOf(alike[0]!)));
  }
  return batches;
}

function isLarge({ content }: Source): boolean {
  return statSync(content.localPath).size >= LARGE_BYTES;
}

/** Reads one large file, or small ones with the same columns. */
async function readAlike(sources: readonly Source[], schema: Schema): Promise<Batch> {
  const { run, content, options } = sources[0]!;
  const engine = await engineOf(run);
  // Most writers leave NaN out of the bounds by which DuckDB skips rows.
  const settings = `${pathsOf(sources)}, hive_partitioning = false, can_have_nan = true`;
  const exactly = `read_parquet(${settings}, ${EXACT_INT96})`;
  const isFine = schema.hasInt96 && (await usesNanoseconds(engine, exactly));
  const files = isFine ? exactly : `read_parquet(${settings})`;
  const described = await engine.rows<Described>(`DESCRIBE FROM ${files}`);
  assertColumnCount(content.label, described.length);
  assertNoneTooWide(sources[0]!, schema, described);

  // Renamed, a file's own `file_index` doesn't hide DuckDB's.
  const names = described.map((_, index) => `t${index}`);
  const from = `${files} AS files(${names.join()})`;
  const zone = quoteText(options.timezone ?? run.request.timezone);
  const exact: ExactColumn[] = [];
  for (const [index, [, type]] of described.entries()) {
    const cell = type === 'TIMESTAMP WITH TIME ZONE' ? `timezone(${zone}, t${index})` : `t${index}`;
    const int96 = isFine ? await int96Column(engine, from, cell, type) : undefined;
    exact.push(int96 ?? (await narrowestColumn(engine, from, cell, type)));
  }
  const columns = described.map(([name], index) => ({ name, holds: exact[index]!.type }));
  const select = `SELECT ${exact.map(({ value }, index) => `${value} AS t${index}`).join()},
    file_row_number + 1 AS line, file_index::INTEGER AS source FROM ${from}`;

  if (!isLarge(sources[0]!)) {
    const stored = await engine.store(select);
    return { sources, columns, from: `(SELECT *, rowid AS place FROM ${stored})`, order: 'place' };
  }
  // So that a damaged page fails this read, and not some later use of its rows.
  await engine.run(
    `SELECT last(COLUMNS(*)) IS NULL FROM (SELECT ${names.join()} FROM (${select}))`,
  );
  return { sources, columns, from: `(${select})`, order: 'line' };
}
