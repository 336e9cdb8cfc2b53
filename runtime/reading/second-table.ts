// Below a blank row, a sheet or a report may go on with another table. Read as one, its values
// would stand under the wrong names.
import { engineOf, type Engine } from '../tables/engine.ts';
import { quoteValue } from '../typing/problems.ts';
import { type Batch, placesOf } from './batch.ts';
import { filled, type GridRow, isTelling, isYear } from './grid.ts';
import { standsOut } from './header/names.ts';

/** How much is looked at: lines on either side of a gap, columns, and characters of a cell. */
const REACH = 8;
const COLUMNS = 24;
const CHARACTERS = 80;

/** Refuses a file in which a gap is followed by another header. */
export async function assertOneTable(batch: Batch): Promise<void> {
  const { sources, from } = batch;
  const { run, options } = sources[0]!;
  if (options.skipFooterRows !== undefined || options.header === false) return;
  if (!batch.columns.length || !sources.some(({ gaps }) => gaps.size)) return;
  const engine = await engineOf(run);

  for (const [at, rows] of await rowsNearGaps(engine, batch)) {
    const { gaps } = sources[at]!;
    for (const gap of gaps) {
      const above = rows.filter(({ line }) => line < gap && line >= gap - REACH);
      const end = Math.min(gap + REACH, ...[...gaps].filter((next) => next > gap));
      const below = rows.filter(({ line }) => line > gap && line <= end);
      const header = headerIn(below, above);
      if (!header) continue;
      const count = await engine.count(`${from} WHERE source = ${at} AND line > ${gap}`);
      throw sources[at]!.ambiguous(
        `line ${header.line} (${quoteValue(filled(header).join(', '))}) looks like ` +
          `the header of a second table. Give skipFooterRows: ${count} to read the first, skipRows: ` +
          `${header.line - 1} for the second, or skipFooterRows: 0 if it is data.`,
      );
    }
  }
}

/** By their file's place in the batch. */
async function rowsNearGaps(
  engine: Engine,
  { sources, columns, from }: Batch,
): Promise<Map<number, GridRow[]>> {
  const gaps = sources.flatMap((source, at) => [...source.gaps].map((line) => ({ at, line })));
  const cells = columns
    .slice(0, COLUMNS)
    .map((_, index) => `left(CAST(t${index} AS VARCHAR), ${CHARACTERS})`);
  const rows = await engine.rows<[number, bigint, ...(string | null)[]]>(`
    SELECT source, line, ${cells.join()} FROM ${from} SEMI JOIN (
      SELECT source, unnest(generate_series(gap - ${REACH}, gap + ${REACH})) AS line
      FROM ${placesOf(gaps)} gaps (source, gap)
    ) USING (source, line) ORDER BY source, line`);
  return Map.groupBy(
    rows.map(([at, line, ...own]) => ({ at, line: Number(line), cells: own })),
    ({ at }) => at,
  );
}

/** The first of `rows` but for titles, if it has names where the rows above have values. */
function headerIn(rows: readonly GridRow[], above: readonly GridRow[]): GridRow | undefined {
  const titles = rows.findIndex((row) => filled(row).length > 1);
  const [header, ...below] = rows.slice(titles);
  if (titles < 0 || below[0]?.line !== header!.line + 1) return undefined;
  const words = filled(header!);
  const names = new Set(words.filter(mayBeName));
  if (names.size < Math.max(words.length, filled(below[0]).length)) return undefined;
  const isOfText = below.length > 1 && below.every((row) => standsOut(row, above));
  return standsOut(header!, above) && (isOfText || standsOut(header!, below)) ? header : undefined;
}

/** Unlike a code such as `3a`, or a label such as `Printed:`. */
function mayBeName(word: string): boolean {
  return isYear(word) || (isTelling(word) && !/^\d|:$/.test(word));
}
