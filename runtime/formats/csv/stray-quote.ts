// Many programs write tabs or bars with no quoting. One value that starts with a quote and a later
// one that ends in a quote then make a valid record of all the rows between.
import { ScriptError } from '../../errors.ts';
import type { FormatInput } from '../../reading/format.ts';
import type { Plan } from './plan.ts';
import type { CsvRecord } from './records.ts';

/** Whether each of a record's several lines would be a whole row. */
export function hasStrayQuote({ options }: FormatInput, plan: Plan, text: string): boolean {
  const { dialect, usual } = plan;
  // Commas are too common in text, and two columns too few, for the pattern to tell anything.
  if (options.quote !== undefined || usual <= 2) return false;
  if (!/^[\t|;]$/.test(dialect.delimiters.join(''))) return false;
  return text
    .split(/\r\n?|\n/)
    .every((line) => line.split(dialect.delimiters[0]!).length === usual);
}

export function assertNoStrayQuote(input: FormatInput, plan: Plan, record: CsvRecord): void {
  if (record.nextLine - record.line < 2 || !hasStrayQuote(input, plan, record.text)) return;
  throw new ScriptError(
    'AMBIGUOUS',
    `${input.content.label}: lines ${record.line} to ${record.nextLine - 1} may be one row with a ` +
      `quoted value, or rows whose values have quotes in them. Give quote: '"' for the one, or ` +
      'quote: "" for the other.',
  );
}
