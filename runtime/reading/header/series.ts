// Statistics offices describe a series in labelled lines, and go on to its figures with no header.
import { type GridRow, isFigure, isTelling, valueKind } from '../grid.ts';

/** One line of words under a header is more often its units. */
const MIN_DETAILS = 2;
const MIN_FIGURES = 3;

const hasPeriod = ({ cells }: GridRow): boolean => /^ *\d/.test(cells[0] ?? '');
const valuesOf = ({ cells }: GridRow): string[] => cells.slice(1).filter(isTelling);

/** Of the rows under a header, the first with figures, if those before it may describe them. */
export function startOfSeries(body: readonly GridRow[]): GridRow | undefined {
  const start = body.findIndex(hasPeriod);
  if (start < MIN_DETAILS) return undefined;
  const [details, rows] = [body.slice(0, start), body.slice(start)];
  const values = rows.flatMap(valuesOf);
  const isSeries = rows.every(hasPeriod) && values.length >= MIN_FIGURES && values.every(isFigure);
  const hasWords = details.flatMap(valuesOf).some((value) => !valueKind(value));
  return isSeries && hasWords ? rows[0] : undefined;
}
