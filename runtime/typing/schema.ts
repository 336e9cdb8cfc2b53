import { perRun, type Run } from '../run/run.ts';
import type { Column } from '../tables/column-type.ts';
import type { TableHandle } from '../tables/handle.ts';
import { assertDistinctNames, columnKey, type Table } from '../tables/table.ts';
import { convert } from './conversion.ts';
import { describeProblem, findProblems } from './problems.ts';

const MAX_PROBLEMS = 1000;
const MAX_LOGGED = 5;

interface Finding {
  problem: Millrace.SchemaProblem;
  message: string;
  /** Null where the whole table is at fault. */
  unit: number | null;
}

async function compare(
  run: Run,
  table: Table,
  schema: readonly Column[],
): Promise<{ converted: Table; findings: Finding[] }> {
  assertDistinctNames(schema.map(({ name }) => name));
  if (table.guessed) return { converted: table.blank(schema), findings: [] };
  const wanted = new Map(schema.map(({ name, type }) => [columnKey(name), type]));
  const types = table.columns.map(({ name }) => wanted.get(columnKey(name)) ?? null);
  const place = table.units.length === 1 ? table.locate(table.units[0]!.id, null) : null;
  const ofColumn = ({ name }: Column, reason: string): Finding => ({
    problem: { column: name, line: null, value: null, reason: `The column ${reason}.` },
    message: `${place ? `${place}: column` : 'Column'} "${name}" ${reason}.`,
    unit: null,
  });

  const { table: converted, obstacles } = await convert(run, table, types, 'declared');
  const problems = await findProblems(run, table, obstacles, MAX_PROBLEMS);
  const findings = [
    ...schema.filter(({ name }) => table.find(name) < 0).map((c) => ofColumn(c, 'is missing')),
    ...table.columns.filter((_, i) => !types[i]).map((c) => ofColumn(c, 'is not in the schema')),
    ...problems.map((problem) => {
      const { line, value, obstacle, unit } = problem;
      return {
        problem: { column: obstacle.column, line, value, reason: `The value ${obstacle.reason}.` },
        message: describeProblem(table, problem),
        unit,
      };
    }),
  ];
  return { converted, findings };
}

export async function checkSchema(
  run: Run,
  table: Table,
  schema: readonly Column[],
): Promise<Millrace.SchemaProblem[]> {
  return (await compare(run, table, schema)).findings.map(({ problem }) => problem);
}

export async function validateSchema(
  run: Run,
  handle: TableHandle,
  schema: readonly Column[],
): Promise<boolean> {
  const { table } = handle;
  const { converted, findings } = await compare(run, table, schema);
  recordVerdicts(run, table, findings);
  for (const { message } of findings.slice(0, MAX_LOGGED)) {
    run.log.warn(`validateSchema: ${message}`);
  }
  if (findings.length > MAX_LOGGED) run.log.warn('validateSchema: checkSchema lists the rest.');
  if (findings.length) return false;
  handle.table = converted
    .pick(schema.map(({ name }) => converted.find(name)))
    .with({ columns: schema });
  return true;
}

/** For each file that has been validated, whether it passed at least once. */
const verdictsOf = perRun(() => new Map<string, boolean>());

/** A script may try several schemas, so a file is rejected only while it has failed them all. */
function recordVerdicts(run: Run, table: Table, findings: readonly Finding[]): void {
  const verdicts = verdictsOf(run);
  for (const { id, origins } of table.units) {
    const fault = findings.find(({ unit }) => unit === null || unit === id);
    for (const { path } of origins.map(({ snapshot }) => snapshot.file)) {
      const status = run.files.get(path)?.status;
      if (!findings.length) {
        if (verdicts.get(path) === false && status === 'rejected') {
          run.files.update(path, { status: 'read', reason: undefined });
        }
        verdicts.set(path, true);
      } else if (fault && !verdicts.has(path) && status === 'read') {
        verdicts.set(path, false);
        run.files.update(path, { status: 'rejected', reason: fault.message });
      }
    }
  }
}
