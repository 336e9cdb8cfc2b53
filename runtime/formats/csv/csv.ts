import { runsOf, storeParsed, type Batch, type Parsed } from '../../reading/batch.ts';
import type { Source } from '../../reading/source.ts';
import { readBulk, suitsBulk } from './bulk-route.ts';
import { bytesOf } from './load.ts';
import { planCsv, type Plan } from './plan.ts';
import { readRecords } from './row-route.ts';
import type { BulkFile } from './sieve.ts';
import { spanOf, type Span } from './span.ts';

interface Planned {
  source: Source;
  plan: Plan;
  /** Null for a file that DuckDB can't be given. */
  span: Span | null;
}

/** After a failed bulk load, files no larger than this in all are not worth telling apart. */
const FEW_BYTES = 2 ** 20;

export async function readCsvFiles(sources: readonly Source[]): Promise<Batch[]> {
  const files: Planned[] = [];
  for (const source of sources) {
    const plan = await source.attempt(() => planCsv(source, files.at(-1)?.plan));
    files.push({ source, plan, span: suitsBulk(plan) ? await spanOf(source, plan) : null });
  }
  const keyOf = ({ plan, span }: Planned): string | null =>
    span &&
    JSON.stringify([
      plan.names,
      plan.tops.length,
      plan.dialect,
      plan.usual,
      plan.lineEnd,
      span.skip,
    ]);

  const batches: Batch[] = [];
  for (const alike of runsOf(files, keyOf)) {
    batches.push(...(await (alike[0]!.span ? inBulk(alike as BulkFile[]) : byRecord(alike))));
  }
  return batches;
}

/** Halving finds the odd files among many, so that the others keep the quick route. */
async function inBulk(files: readonly BulkFile[]): Promise<Batch[]> {
  const batch = await readBulk(files);
  if (batch) return [batch];
  if (files.length === 1 || bytesOf(files) <= FEW_BYTES) return byRecord(files);
  const half = files.length >> 1;
  return [...(await inBulk(files.slice(0, half))), ...(await inBulk(files.slice(half)))];
}

async function byRecord(files: readonly Planned[]): Promise<Batch[]> {
  const parsed: Parsed[] = [];
  for (const { source, plan } of files) {
    parsed.push({ source, raw: await source.attempt(() => readRecords(source, plan)) });
  }
  return storeParsed(parsed);
}
