import { ScriptError } from '../../errors.ts';
import type { FormatInput } from '../../reading/format.ts';
import { columnKey } from '../../tables/table.ts';
import type { Sheet } from './sheet.ts';

/** The sheet that is asked for, or else the only one with anything to see on it. */
export async function pickSheet(
  sheets: readonly Sheet[],
  { run, content: { label }, options }: FormatInput,
): Promise<Sheet> {
  if (options.sheet !== undefined) return named(sheets, options.sheet, label);
  if (sheets.length === 1) return sheets[0]!;

  const filled: Sheet[] = [];
  for (const sheet of sheets) if (await hasData(sheet)) filled.push(sheet);
  const visible = filled.filter((sheet) => !sheet.hidden);
  const [sheet, ...others] = visible.length ? visible : filled;
  if (!sheet) throw new ScriptError('EMPTY_FILE', `${label} has no sheet with anything on it.`);
  if (others.length) {
    throw new ScriptError(
      'AMBIGUOUS',
      `${label} has several sheets with data: ${namesOf(filled)}. Name one with the option sheet.`,
    );
  }
  const hidden = filled.filter((each) => each !== sheet);
  if (hidden.length) run.log.info(`${label}: left out the hidden sheets ${namesOf(hidden)}.`);
  return sheet;
}

function named(sheets: readonly Sheet[], wanted: string | number, label: string): Sheet {
  const sheet =
    typeof wanted === 'number'
      ? sheets[wanted - 1]
      : (sheets.find(({ name }) => name === wanted) ??
        sheets.find(({ name }) => columnKey(name) === columnKey(wanted)));
  if (sheet) return sheet;
  throw new ScriptError(
    'BAD_FILE',
    `${label} has no sheet ${JSON.stringify(wanted)}. It has: ${namesOf(sheets)}.`,
  );
}

async function hasData(sheet: Sheet): Promise<boolean> {
  let found = false;
  await sheet.eachRow(() => {
    found = true;
    return false;
  });
  return found;
}

function namesOf(sheets: readonly Sheet[]): string {
  return sheets.map(({ name }) => `"${name}"`).join(', ');
}
