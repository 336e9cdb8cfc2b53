import { messageOf, ScriptError } from '../errors.ts';
import type { Format, FormatInput, RawTable } from '../reading/format.ts';
import { assertColumnCount } from '../reading/limits.ts';
import { adopt } from '../tables/adopt.ts';
import { MAX_PRECISION } from '../tables/column-type.ts';
import { engineOf, quoteText } from '../tables/engine.ts';

/** DuckDB's failures that are no fault of the file. */
const NOT_THE_FILE = /^(Out of Memory|INTERRUPT) Error|No space left on device/i;

/** Columns keep the file's own types. A row's line is its number. */
export const readParquet: Format = async (input) => {
  try {
    return await load(input);
  } catch (error) {
    if (error instanceof ScriptError || NOT_THE_FILE.test(messageOf(error))) throw error;
    const { label, localPath, name } = input.content;
    const reason = messageOf(error).split('\n')[0]!.replaceAll(localPath, name);
    throw new ScriptError(
      'BAD_FILE',
      `${label} is cut off, damaged or not Parquet (${reason}). Have it sent again.`,
    );
  }
};

async function load({ run, content, options }: FormatInput): Promise<RawTable> {
  const engine = await engineOf(run);
  const path = quoteText(content.localPath);
  // DuckDB would round such a column to a DOUBLE.
  const [tooWide] = await engine.rows<[string]>(
    `SELECT name FROM parquet_schema(${path}) WHERE precision > ${MAX_PRECISION}`,
  );
  if (tooWide) {
    throw new ScriptError(
      'INPUT_LIMIT',
      `${content.label}: column "${tooWide[0]}" is a DECIMAL of more than ${MAX_PRECISION} ` +
        'digits, which is the limit. Have it written as text.',
    );
  }

  const file = `read_parquet(${path}, hive_partitioning = false)`;
  const described = await engine.rows<[string, string]>(`DESCRIBE FROM ${file}`);
  assertColumnCount(content.label, described.length);
  const zone = quoteText(options.timezone ?? run.request.timezone);
  const cells = described.map(([, type], index) => {
    const cell = `#${index + 1}`;
    const isInstant = type.endsWith('TIMESTAMP WITH TIME ZONE');
    return `${isInstant ? `timezone(${zone}, ${cell})` : cell} AS t${index}`;
  });
  const exact = await adopt(run, `(SELECT ${cells.join(', ')} FROM ${file})`);

  // Stored, so that a damaged page fails this read and not some later use of its rows.
  const names = described.map((_, index) => `c${index} AS t${index}`);
  const table = await engine.store(`SELECT ${names.join(', ')} FROM ${exact.sql}`);
  return {
    columns: described.map(([name], index) => ({ name, holds: exact.columns[index]!.type })),
    from: `(SELECT *, rowid + 1 AS line FROM ${table})`,
    stored: true,
  };
}
