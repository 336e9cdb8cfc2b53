import type { Run } from '../run/run.ts';
import { familyOf, type ColumnType } from '../tables/column-type.ts';
import { engineOf } from '../tables/engine.ts';
import type { Reading, Table } from '../tables/table.ts';
import { passes } from './form.ts';
import { declaredForms, type ParsedFamily } from './forms.ts';
import type { Latitude } from './numbers.ts';
import type { Obstacle } from './problems.ts';
import {
  closestForm,
  findForms,
  sample,
  textsOf,
  weighDoubt,
  widestOf,
  type Finding,
  type Search,
} from './search.ts';

/** The parts of one column whose text is read in the same way. */
export interface Job {
  index: number;
  type: ColumnType;
  reading: Reading;
  texts: (string | null)[];
}

const expectations = {
  INT: () => 'a whole number of up to 64 bits',
  DOUBLE: () => 'a number that a DOUBLE holds without rounding',
  DECIMAL: () => 'a number that fits without rounding',
  BOOLEAN: () => 'true or false',
  DATE: (format) => `a real date with no time, ${format}`,
  TIMESTAMP: (format) => `a real date and time, ${format}`,
} satisfies Record<ParsedFamily, (format: string) => string>;

/** A blank column has no finding. */
interface Solution {
  job: Job;
  finding?: Finding;
  obstacle?: Obstacle;
}

/** Finds the form of each job's texts, and what stands in its way. */
export async function solve(
  run: Run,
  table: Table,
  jobs: Job[],
  latitude: Latitude,
): Promise<Solution[]> {
  if (!jobs.length) return [];
  const engine = await engineOf(run);
  const texts = textsOf(
    table.parts,
    jobs.map((job) => job.texts),
  );
  const samples = await sample(engine, texts, jobs.length);
  const searches = jobs.map(({ index, type, reading, texts: own }, at): Search => ({
    text: `x${at}`,
    seen: samples[at]!,
    widest: widestOf(table.parts, index, own),
    forms: (example) => declaredForms({ type, reading, latitude, example }),
  }));
  const found = await findForms(engine, texts, searches);

  const solutions: Solution[] = [];
  for (const [at, job] of jobs.entries()) {
    const search = searches[at]!;
    if (!search.seen.length) {
      solutions.push({ job });
      continue;
    }
    const form = found[at] ?? (await closestForm(engine, texts, search));
    const originals = table.parts.map(({ cells }) => cells[job.index]!.text?.sql);
    const place = { column: table.columns[job.index]!.name, texts: job.texts, originals };
    const finding = await weighDoubt(engine, texts, search, form, !!found[at]);
    const ambiguous = finding.doubtful !== null;
    if (ambiguous) {
      const { ours, theirs, reason } = form.doubt!;
      const blocks = (text: string): string => `${ours.meaning(text)} <> ${theirs.meaning(text)}`;
      solutions.push({ job, finding, obstacle: { ...place, blocks, reason, ambiguous } });
    } else if (found[at]) {
      solutions.push({ job, finding });
    } else {
      const blocks = (text: string): string => `NOT ${passes(text, form.fits(text))}`;
      const reason = whyNot(job);
      solutions.push({ job, finding, obstacle: { ...place, blocks, reason, ambiguous } });
    }
  }
  return solutions;
}

function whyNot({ type, reading: { dateFormat } }: Job): string {
  const format = dateFormat
    ? `written as ${dateFormat}`
    : 'spelled like the others or as dateFormat says';
  return `can't be read as ${type}: it is not ${expectations[familyOf(type) as ParsedFamily](format)}`;
}
