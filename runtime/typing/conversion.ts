import type { Run } from '../run/run.ts';
import { engineType, familyOf, type ColumnType, type TypeFamily } from '../tables/column-type.ts';
import { engineOf } from '../tables/engine.ts';
import type { Cell, Reading, Table } from '../tables/table.ts';
import { readAs } from './form.ts';
import type { Latitude } from './numbers.ts';
import type { Obstacle } from './problems.ts';
import type { Finding } from './search.ts';
import { solve, type Job } from './solve.ts';

export interface Conversion {
  /** Right for all the rows that no obstacle blocks. */
  table: Table;
  obstacles: Obstacle[];
  findings: Finding[];
}

export const kinds = {
  STRING: 'text',
  INT: 'number',
  DOUBLE: 'number',
  DECIMAL: 'number',
  BOOLEAN: 'boolean',
  DATE: 'date',
  TIMESTAMP: 'date',
  BINARY: 'bytes',
} as const satisfies Record<TypeFamily, string>;

/** How DuckDB prints values. */
const PRINTED: Reading = { decimalSeparator: '.' };

/** A value as text, with no `.0` after a whole DOUBLE. */
export function printed(value: string, type: ColumnType): string {
  if (type === 'BINARY') return `try(decode(${value}))`;
  const text = `CAST(${value} AS VARCHAR)`;
  return type === 'DOUBLE' ? `regexp_replace(${text}, '\\.0$', '')` : text;
}

/** Between numbers or between dates, the value is the better start: its spelling is settled. */
function sourceOf(run: Run, cell: Cell, from: ColumnType, to: ColumnType): Required<Cell>['text'] {
  const alike = kinds[familyOf(from)] === kinds[familyOf(to)];
  if (cell.text && !alike) return cell.text;
  const reading = from === 'STRING' ? { timezone: run.request.timezone } : PRINTED;
  return { sql: printed(cell.value, from), reading };
}

/**
 * The one converter. It works out how each column's values are spelled and checks every one of
 * them; a null type, or the type that a column has, costs nothing.
 */
export async function convert(
  run: Run,
  table: Table,
  types: readonly (ColumnType | null)[],
  latitude: Latitude,
): Promise<Conversion> {
  const cells = table.parts.map((part) => [...part.cells]);
  const columns = table.columns.map(({ name, type }, i) => ({ name, type: types[i] ?? type }));
  const obstacles: Obstacle[] = [];
  const jobs = new Map<string, Job>();

  for (const [index, { name, type }] of columns.entries()) {
    const from = table.columns[index]!.type;
    if (from === type) continue;
    if (from === 'BINARY') obstacles.push(...(await findNonText(run, table, index, name)));
    for (const [part, row] of cells.entries()) {
      const cell = row[index]!;
      const { sql, reading } = sourceOf(run, cell, from, type);
      if (type === 'STRING') row[index] = { ...cell, value: sql };
      else if (type === 'BINARY') row[index] = { ...cell, value: `encode(${sql})` };
      else if (from === 'DATE' && type === 'TIMESTAMP') row[index] = recast(cell, type);
      else {
        const key = JSON.stringify([index, reading]);
        if (!jobs.has(key)) jobs.set(key, { index, type, reading, texts: cells.map(() => null) });
        jobs.get(key)!.texts[part] = sql;
      }
    }
  }

  const solved = await solve(run, table, [...jobs.values()], latitude);
  for (const { job, finding, obstacle } of solved) {
    if (obstacle) obstacles.push(obstacle);
    const widens = table.columns[job.index]!.type === 'INT' && job.type === 'DOUBLE';
    for (const [part, text] of job.texts.entries()) {
      const cell = cells[part]![job.index]!;
      if (text === null) continue;
      if (widens) cells[part]![job.index] = recast(cell, job.type);
      else if (finding) cells[part]![job.index] = readAs(cell, text, finding.form);
      else cells[part]![job.index] = recast({ ...cell, value: 'NULL' }, job.type);
    }
  }
  const parts = table.parts.map((part, index) => ({ ...part, cells: cells[index]! }));
  const findings = solved.flatMap(({ finding }) => finding ?? []);
  return { table: table.with({ columns, parts }), obstacles, findings };
}

function recast(cell: Cell, type: ColumnType): Cell {
  return { ...cell, value: `CAST(${cell.value} AS ${engineType(type)})` };
}

async function findNonText(
  run: Run,
  table: Table,
  index: number,
  column: string,
): Promise<Obstacle[]> {
  const bad = (value: string): string => `${value} IS NOT NULL AND try(decode(${value})) IS NULL`;
  const engine = await engineOf(run);
  if (!(await engine.count(`${table.sql} WHERE ${bad(`c${index}`)}`))) return [];
  const texts = table.parts.map(({ cells }) => {
    const { value } = cells[index]!;
    return `CASE WHEN ${bad(value)} THEN CAST(${value} AS VARCHAR) END`;
  });
  const reason = 'is not UTF-8 text';
  return [{ column, texts, blocks: (text) => `${text} IS NOT NULL`, reason, ambiguous: false }];
}
