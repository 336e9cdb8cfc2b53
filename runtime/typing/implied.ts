import { numberSpelling } from './numbers.ts';
import type { Finding } from './search.ts';

const isUnsound = ({ allFit, doubtful }: Finding): boolean => !allFit || doubtful !== null;

/** The `dateFormat` that some column settles, if every other one reads the same with it. */
export function impliedDateFormat(findings: readonly Finding[]): string | undefined {
  const dates = findings.filter(({ form }) => form.type === 'DATE' || form.type === 'TIMESTAMP');
  if (dates.some(isUnsound)) return undefined;
  const formats = dates.flatMap(({ form, spelling }) =>
    spelling === 'ours' ? (form.implies?.dateFormat ?? []) : [],
  );
  // A format's order of day and month holds for dates with other separators too.
  const orders = new Set(formats.map((format) => format[0]));
  return orders.size === 1 ? formats[0] : undefined;
}

/** The `decimalSeparator` that some column settles, if every other one reads the same with it. */
export function impliedDecimalSeparator(
  findings: readonly Finding[],
  semicolons: boolean,
): Millrace.ReadOptions['decimalSeparator'] {
  const numbers = findings.filter(({ form }) => form.implies?.decimalSeparator);
  if (numbers.some(isUnsound)) return undefined;
  const marked = numbers.filter(mayHaveMarks);
  const separators = new Set(marked.map(({ form }) => form.implies!.decimalSeparator));
  const isSettled = marked.some(
    (finding) => finding.spelling === 'ours' || (semicolons && showsPoint(finding)),
  );
  return isSettled && separators.size === 1 ? [...separators][0] : undefined;
}

function mayHaveMarks({ form, spelling }: Finding): boolean {
  const isDigitsOnly = form.ungrouped && !form.pattern.test('0.5');
  return spelling !== 'either' && !isDigitsOnly;
}

/** A column of plain numbers has no doubt to weigh once the file's first rows show a point. */
function showsPoint({ form, seen }: Finding): boolean {
  const { pattern } = numberSpelling('comma', 'declared');
  return !form.doubt && seen.some((text) => !pattern.test(text));
}
