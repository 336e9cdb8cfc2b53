import { checkTimezone } from '../dates/zone.ts';
import { ScriptError } from '../errors.ts';
import { takeSnapshots, type Snapshot } from '../files/snapshot.ts';
import type { Run } from '../run/run.ts';
import type { Column } from '../tables/column-type.ts';
import { type Engine, engineOf, quoteText } from '../tables/engine.ts';
import { assertDistinctNames, newUnit, type Reading, type Table } from '../tables/table.ts';
import { dateLayout } from '../typing/date-layout.ts';
import { unpack } from '../unpacking/unpack.ts';
import { assemble } from './assemble.ts';
import { runsOf, type Batch } from './batch.ts';
import type { ReadOptions } from './format.ts';
import { formatOf, formats } from './formats.ts';
import { blame, blaming, recordRead } from './records.ts';
import { Rejects } from './rejects.ts';
import { assertOneTable } from './second-table.ts';
import { Source } from './source.ts';
import { settleTotals } from './totals/settle.ts';
import { typeColumns } from './type-columns.ts';

/** The one pipeline: snapshot, unpack, parse, join by column name, type. */
export async function readFiles(
  run: Run,
  paths: readonly string[],
  options: ReadOptions,
): Promise<Table> {
  const reading = readingOf(run, options);
  // It opens on another thread meanwhile, and a failure shows where it is first used.
  engineOf(run).catch(() => {});
  const snapshots = await takeSnapshots(run, paths);
  try {
    return await readSnapshots(run, snapshots, options, reading);
  } catch (error) {
    // The script never saw the sound files' rows, so they must be offered again.
    const sound = snapshots.filter(({ file }) => run.files.get(file.path)?.status !== 'rejected');
    run.files.spoil(sound.map(({ file }) => file.path));
    throw error;
  }
}

/** Also refuses the options that are wrong whatever the file, before any file is touched. */
export function readingOf(run: Run, options: ReadOptions): Reading {
  const { dateFormat, decimalSeparator, timezone, schema = [], columns = [] } = options;
  if (dateFormat) dateLayout(dateFormat);
  assertDistinctNames(schema.map(({ name }) => name));
  assertDistinctNames(columns);
  return {
    dateFormat,
    decimalSeparator,
    timezone: timezone ? checkTimezone(timezone) : run.request.timezone,
  };
}

async function readSnapshots(
  run: Run,
  snapshots: readonly Snapshot[],
  options: ReadOptions,
  reading: Reading,
): Promise<Table> {
  const rejects = new Rejects(run, options);
  const sources: Source[] = [];
  for (const snapshot of snapshots) {
    await blaming(run, [snapshot], async () => {
      for (const content of await unpack(run, snapshot, options)) {
        const source = new Source(rejects, snapshot, content);
        source.detected.format = formatOf(content, options);
        sources.push(source);
      }
    });
  }
  const what = snapshots.length > 1 ? `${snapshots.length} files` : snapshots[0]!.file.name;
  run.progress({ task: `Reading ${what}` });

  const batches: Batch[] = [];
  for (const alike of runsOf(sources, ({ detected }) => detected.format)) {
    batches.push(...(await formats[alike[0]!.detected.format!].read(alike)));
  }
  for (const [index, batch] of batches.entries()) {
    await assertOneTable(batch);
    batches[index] = await settleTotals(batch);
  }
  const units = new Map(
    sources.map((source) => [source, newUnit([{ snapshot: source.snapshot, part: source.part }])]),
  );
  const assembly = await assemble(batches, units, reading);
  if (!assembly.table.columns.length) {
    const message = `${sources[0]!.content.label} has no rows to tell its columns. Give schema.`;
    throw blame(run, snapshots, new ScriptError('EMPTY_FILE', message));
  }
  const delimiters = sources.flatMap(
    ({ detected }) => options.delimiter ?? detected.delimiter ?? [],
  );
  const semicolons = delimiters.includes(';');
  reading.mixedOrigins =
    semicolons && !options.delimiter && delimiters.some((each) => each !== ';');
  const typed = await typeColumns(assembly, sources, rejects, reading, semicolons);
  const table = withPlaceColumns(typed, batches, options);
  return table.with({ rejects: await record(table, sources, rejects) });
}

function withPlaceColumns(table: Table, batches: readonly Batch[], options: ReadOptions): Table {
  const added: (Column & { value(batch: Batch): string })[] = [];
  if (options.fileNameColumn) {
    const value = ({ sources }: Batch): string =>
      `[${sources.map(({ content }) => quoteText(content.member || content.file.name)).join()}][source + 1]`;
    added.push({ name: options.fileNameColumn, type: 'STRING', value });
  }
  if (options.lineNumberColumn) {
    added.push({ name: options.lineNumberColumn, type: 'INT', value: () => 'line' });
  }
  const columns = [...table.columns, ...added.map(({ name, type }) => ({ name, type }))];
  assertDistinctNames(columns.map(({ name }) => name));
  const parts = table.parts.map((part, index) => ({
    ...part,
    cells: [...part.cells, ...added.map(({ value }) => ({ value: value(batches[index]!) }))],
  }));
  return table.with({ columns, parts });
}

async function countByUnit(engine: Engine, table: Table): Promise<Map<number, number>> {
  const { units } = table;
  if (units.length === 1) return new Map([[units[0]!.id, await engine.countRows(table)]]);
  const rows = await engine.rows<[number, bigint]>(
    `SELECT unit, count(*) FROM ${table.pick([]).sql} GROUP BY 1`,
  );
  return new Map(rows.map(([unit, count]) => [unit, Number(count)]));
}

/** Writes each file's record, and gives the SELECTs of the rejected rows. */
async function record(table: Table, sources: Source[], rejects: Rejects): Promise<string[]> {
  const { run } = rejects;
  const { selects, tallies } = await rejects.finish();
  let rejected = 0;
  for (const [path, tally] of tallies) {
    const error = rejects.overLimit((rejected += tally.rejectedRows), path, tally.rejects[0]!);
    const { snapshot } = sources.find(({ content }) => content.file.path === path)!;
    if (error) throw blame(run, [snapshot], error);
  }

  const counts = await countByUnit(await engineOf(run), table);
  const counted = sources.map((source, i) => ({
    source,
    rows: counts.get(table.units[i]!.id) ?? 0,
  }));
  for (const [snapshot, members] of Map.groupBy(counted, ({ source }) => source.snapshot)) {
    const { path } = snapshot.file;
    const tally = tallies.get(path) ?? { rejectedRows: 0, rejects: undefined };
    const rows = members.reduce((sum, member) => sum + member.rows, 0);
    recordRead(run, snapshot, { rows, ...tally, detected: members[0]!.source.detected });
    if (tally.rejectedRows) run.log.warn(`${path}: rejected ${tally.rejectedRows} of its rows.`);
  }
  return selects;
}
