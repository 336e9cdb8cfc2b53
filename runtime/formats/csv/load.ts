import { readFileSync, writeFileSync } from 'node:fs';
import { messageOf } from '../../errors.ts';
import { newStore, type Store } from '../../reading/store.ts';
import { engineOf, numberList, quoteText } from '../../tables/engine.ts';
import type { Gauge } from './gauge.ts';
import { cellsOf, type Plan } from './plan.ts';
import { sift, type BulkFile, type Sifted } from './sieve.ts';
import { copyOf, type Span } from './span.ts';

/** Below this size, opening a file costs DuckDB more than reading it. */
const TINY_BYTES = 2 ** 15;
const MAX_JOINED_BYTES = 2 ** 26;

/** Rows that DuckDB has loaded, and that add up to their files. */
export interface Loaded {
  /** Has the cells and `rowid`, and `source` if there are several files. */
  from: string;
  sifted: Sifted[];
}

type Rows = Pick<Span, 'path' | 'skip'>;

export function bytesOf(files: readonly BulkFile[]): number {
  return files.reduce((sum, { span }) => sum + span.end - span.start, 0);
}

/** Has DuckDB store the files' cells. */
export async function loadFiles(files: readonly BulkFile[], gauge: Gauge): Promise<Loaded | null> {
  const { source, plan, span } = files[0]!;
  const engine = await engineOf(source.run);
  const bytes = bytesOf(files);
  const tiny = files.length > 1 && bytes < Math.min(files.length * TINY_BYTES, MAX_JOINED_BYTES);
  const store = await newStore(source.run, {
    columns: plan.usual,
    rows: bytes / Math.max(span.lastLine.length, plan.usual),
    bytes,
  });
  const drop = (): Promise<void> => engine.run(`DROP TABLE IF EXISTS ${store.table}`);

  // Most files have no odd line, so DuckDB starts on them while they are sifted.
  const spans = files.map((file) => file.span);
  const [early, sifting] = await Promise.allSettled([
    tiny ? null : fill(store, plan, spans),
    siftAll(files, gauge, () => engine.connection.interrupt()),
  ]);
  if (sifting.status === 'rejected') throw sifting.reason;
  const sifted = sifting.value;
  if (!sifted) return drop().then(() => null);

  let rows: number | null;
  if (tiny || sifted.some(({ odd }) => odd)) {
    await drop();
    rows = await fill(store, plan, tiny ? [joined(sifted)] : await withOneSkip(sifted));
  } else if (early.status === 'rejected') throw early.reason;
  else rows = early.value;
  if (rows !== sifted.reduce((sum, file) => sum + file.rows, 0)) return drop().then(() => null);
  if (!tiny) return { from: store.from, sifted };

  const sources = `SELECT unnest(repeat([(i - 1)::INTEGER], n)) AS source
    FROM (SELECT unnest(${numberList(sifted.map((file) => file.rows))}) AS n,
      unnest(range(1, ${files.length + 1})) AS i)`;
  const from = await engine.store(
    `SELECT ${cellsOf(plan).join()}, source FROM ${store.from} POSITIONAL JOIN (${sources})`,
  );
  await drop();
  return { from, sifted };
}

/** Calls `abandon` as soon as the files are known to be no use to DuckDB as they are. */
async function siftAll(
  files: readonly BulkFile[],
  gauge: Gauge,
  abandon: () => void,
): Promise<Sifted[] | null> {
  const sifted: Sifted[] = [];
  for (const file of files) {
    const own = await sift(file, gauge, abandon);
    if (!own) {
      abandon();
      return null;
    }
    sifted.push(own);
  }
  return sifted;
}

/** Gives the number of rows, or null if DuckDB refuses them. */
function fill(store: Store, plan: Plan, spans: readonly Rows[]): Promise<number | null> {
  const quote = quoteText(plan.dialect.quote);
  const columns = cellsOf(plan).map((cell) => `${cell}: 'VARCHAR'`);
  const select = (parallel: boolean): string => `
    SELECT * ${spans.length > 1 ? ', file_index::INTEGER AS source' : ''}
    FROM read_csv([${spans.map(({ path }) => quoteText(path)).join()}], columns = {${columns.join()}},
      delim = ${quoteText(plan.dialect.delimiters[0]!)}, quote = ${quote}, escape = ${quote},
      new_line = '${plan.lineEnd === '\n' ? '\\n' : '\\r\\n'}', skip = ${spans[0]!.skip},
      header = false, auto_detect = false, hive_partitioning = false, parallel = ${parallel})`;
  return store
    .create(select(true))
    .catch((error: unknown) => {
      // The parallel reader can lose its way among valid fields of several lines, and needs more memory.
      if (/parallel|^Out of Memory/i.test(messageOf(error))) return store.create(select(false));
      throw error;
    })
    .catch((error: unknown) => {
      if (/^(?:Invalid Input|Not implemented) Error/.test(messageOf(error))) return null;
      throw error;
    });
}

/** DuckDB skips as many lines in each file, and a mended one has a line to skip. */
async function withOneSkip(files: readonly BulkFile[]): Promise<Rows[]> {
  const spans: Rows[] = [];
  for (const { source, plan, span } of files) {
    spans.push(span.skip ? span : await copyOf(source.run, plan, span));
  }
  return spans;
}

/** Tiny files' rows in one file. */
function joined(files: readonly Sifted[]): Rows {
  const { source, plan } = files[0]!;
  const lineEnd = Buffer.from(plan.lineEnd);
  const bodies = files.flatMap(({ rows, span: { path, start, end } }) =>
    rows ? [readFileSync(path).subarray(start, end), lineEnd] : [],
  );
  const path = source.run.scratchFile('csv');
  writeFileSync(path, Buffer.concat([Buffer.from('-'), lineEnd, ...bodies]));
  return { path, skip: 1 };
}
