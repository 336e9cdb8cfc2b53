import { runsOf, storeParsed, type Batch, type Parsed } from '../../reading/batch.ts';
import type { Source } from '../../reading/source.ts';
import type { BulkFile } from './audit.ts';
import { readBulk, suitsBulk } from './bulk-route.ts';
import { planCsv, type Plan } from './plan.ts';
import { readRecords } from './row-route.ts';
import { survey, type Survey } from './survey.ts';

interface Planned {
  source: Source;
  plan: Plan;
  /** Null for a file that DuckDB can't be given. */
  survey: Survey | null;
}

/** After a failed bulk load, files with no more lines than this are not worth telling apart. */
const FEW_LINES = 20_000;

export async function readCsvFiles(sources: readonly Source[]): Promise<Batch[]> {
  const files: Planned[] = [];
  for (const source of sources) {
    const plan = await source.attempt(() => planCsv(source, files.at(-1)?.plan));
    files.push({ source, plan, survey: suitsBulk(plan) ? await survey(source, plan) : null });
  }
  const keyOf = ({ plan, survey }: Planned): string | null =>
    survey && JSON.stringify([plan.names, plan.dialect, plan.usual, plan.lineEnd, survey.skip]);

  const batches: Batch[] = [];
  for (const alike of runsOf(files, keyOf)) {
    batches.push(...(await (alike[0]!.survey ? inBulk(alike as BulkFile[]) : byRecord(alike))));
  }
  return batches;
}

/** Halving finds the odd files among many, so that the others keep the quick route. */
async function inBulk(files: readonly BulkFile[]): Promise<Batch[]> {
  const batch = await readBulk(files);
  if (batch) return [batch];
  const lines = files.reduce((total, { survey }) => total + survey.lines, 0);
  if (files.length === 1 || lines <= FEW_LINES) return byRecord(files);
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
