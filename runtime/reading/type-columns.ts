import type { Run } from '../run/run.ts';
import { engineOf } from '../tables/engine.ts';
import { columnKey, type Reading, type Table } from '../tables/table.ts';
import { convert } from '../typing/conversion.ts';
import { detectTypes, isCommaLikely } from '../typing/detect.ts';
import { findProblems, problemError } from '../typing/problems.ts';
import { sample, textsOf } from '../typing/search.ts';
import type { Assembly } from './assemble.ts';
import { isUntyped } from './format.ts';
import { blame } from './records.ts';
import type { Rejects } from './rejects.ts';
import { noteSettled } from './settled.ts';
import type { Source } from './source.ts';

/** Gives the columns their declared types, and detects the others'. */
export async function typeColumns(
  { table, holds, blended }: Assembly,
  sources: readonly Source[],
  rejects: Rejects,
  reading: Reading,
  semicolons: boolean,
): Promise<Table> {
  const { run, options } = rejects;
  const declared = new Map(options.schema?.map(({ name, type }) => [columnKey(name), type]));
  const types = table.columns.map(({ name }) => declared.get(columnKey(name)) ?? null);
  // A column whose type is settled needs no sample, and may hold whole files.
  const texts = table.columns.map((_, i) =>
    table.parts.map(({ cells }) => (isUntyped(holds[i]!) ? (cells[i]!.text?.sql ?? null) : null)),
  );
  const samples = await sample(await engineOf(run), textsOf(table.parts, texts), texts.length);
  // Every cell of this read has this one object.
  reading.commaLikely = isCommaLikely(
    samples.filter((_, index) => holds[index] === 'text').flat(),
    semicolons,
  );

  const undetected = holds.flatMap((each, index) =>
    (each === 'text' || each === 'number' || each === 'string') && !types[index]
      ? [{ index, holds: each }]
      : [],
  );
  const detects = options.detectTypes !== false;
  const detection = await detectTypes(run, table, detects ? undetected : [], reading, samples);
  const undeclared = blended.filter((index) => detects && !types[index]);
  const detected = await withNumbers(run, detection.table, undeclared);
  const { table: typed, obstacles, findings } = await convert(run, detected, types, 'declared');
  noteSettled(sources, holds, [...detection.findings, ...findings], semicolons);

  const fatal = obstacles.filter(({ ambiguous }) => ambiguous || options.onBadRow !== 'reject');
  const [problem] = await findProblems(run, table, fatal, 1);
  if (!problem) return rejects.divert(typed, obstacles);
  const { origins } = table.units.find(({ id }) => id === problem.unit)!;
  const error = problemError(table, problem, 'To set such rows aside, use onBadRow: "reject".');
  throw blame(run, [origins[0]!.snapshot], error);
}

/** Makes numbers of those columns in which each file's values are numbers in its own notation. */
async function withNumbers(run: Run, table: Table, indexes: readonly number[]): Promise<Table> {
  for (const index of indexes) {
    for (const type of ['INT', 'DOUBLE'] as const) {
      const types = table.columns.map((_, at) => (at === index ? type : null));
      const tried = await convert(run, table, types, 'detected');
      if (tried.obstacles.length) continue;
      table = tried.table;
      break;
    }
  }
  return table;
}
