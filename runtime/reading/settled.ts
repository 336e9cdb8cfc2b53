import { impliedDateFormat, impliedDecimalSeparator } from '../typing/implied.ts';
import type { Finding } from '../typing/search.ts';
import type { RawColumn } from './format.ts';
import type { Source } from './source.ts';

/** Adds to each file's `detected` the options that its read settled, and that would change no value. */
export function noteSettled(
  sources: readonly Source[],
  holds: readonly RawColumn['holds'][],
  findings: readonly Finding[],
  semicolons: boolean,
): void {
  const settled: Millrace.ReadOptions = {};
  const dateFormat = impliedDateFormat(findings);
  if (dateFormat && !sources[0]!.options.dateFormat) settled.dateFormat = dateFormat;

  const separator = impliedDecimalSeparator(findings, semicolons);
  // The option also bears on stored numbers among texts, and a comma respells a sheet's numbers.
  const reachesFurther =
    holds.includes('mixed') ||
    (separator === ',' && sources.some(({ detected }) => detected.format === 'excel'));
  if (separator && !reachesFurther) settled.decimalSeparator = separator;

  for (const { detected } of sources) Object.assign(detected, settled);
}
