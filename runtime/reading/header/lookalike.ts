// Lines of words that fill a table's width have the shape of its header and first rows. Only the
// words themselves can show that the real names come after them.
import { columnKey } from '../../tables/table.ts';
import { extent, filled, type GridRow, isTelling, topsOf, valueKind } from '../grid.ts';
import { standsOut } from './names.ts';

/** How many rows under the header are looked at. */
const MAX_DETAILS = 8;
/** Fewer values than these share a trait by chance. */
const MIN_ALIKE = 3;

/** What the names of columns often end in, and values seldom do. */
const NAME_ENDINGS = new Set(
  `account address age amount balance category city code comment comments cost count country currency
  customer date department description email id item key label location name note notes number owner
  part phone price product qty quantity ref reference region score sku status supplier surname time
  timestamp title town type unit url user username value vendor weight zip`.split(/\s+/),
);
const LAST_WORD = /(?:\p{Lu}?\p{Ll}+|\p{Lu}+)(?=\P{L}*$)/u;

/** What all of a column's values may have, and its name lack: a digit, an @, a capital, only capitals. */
const TRAITS = [/\d/, /@/, /^ *\p{Lu}/u, /^\P{Ll}+$/u];

/** A row of words as wide as the header, with what stands around it. */
interface Lookalike {
  row: GridRow;
  header: GridRow;
  between: GridRow[];
  below: GridRow[];
  afterBlank: boolean;
}

/** The index of a row under the header that may be the header just as well. */
export function findLookalike(rows: readonly GridRow[], at: number): number | undefined {
  const header = rows[at]!;
  const body = rows.slice(at + 1).filter(extent);
  const found = body.slice(0, Math.min(MAX_DETAILS, body.length - 1)).findLast((row, index) => {
    if (!isOtherWords(row, header)) return false;
    const [between, below] = [body.slice(0, index), body.slice(index + 1)];
    // The header of a second table is data, once the first has shown itself.
    if (extent(row) > 2 && index > 1 && standsOut(header, between)) return false;
    const afterBlank = !extent(rows[rows.indexOf(row) - 1]!);
    return readsAsNames({ row, header, between, below, afterBlank });
  });
  return found && rows.indexOf(found);
}

/** It has a word in each of the header's columns, and is not the header again. */
function isOtherWords(row: GridRow, header: GridRow): boolean {
  const words = filled(row);
  if (words.length !== extent(header) || words.length !== extent(row)) return false;
  if (!words.every((word) => isTelling(word) && !/\d/.test(word))) return false;
  const same = words.filter((word, i) => columnKey(word) === columnKey(header.cells[i] ?? ''));
  return same.length * 2 <= words.length;
}

function isUsualName(cell: string): boolean {
  return NAME_ENDINGS.has(LAST_WORD.exec(cell.slice(-32))?.[0].toLowerCase() ?? '');
}

function readsAsNames({ row, header, between, below, afterBlank }: Lookalike): boolean {
  const words = filled(row);
  const columns = words.map((word, index) => {
    const values = below.map(({ cells }) => cells[index]).filter(isTelling);
    // With no second column to bear it out, `Mexico City` is no name.
    const isLone = words.length === 1 && word.trim().includes(' ');
    return { word, values, isUsual: !isLone && isUsualName(word) && !values.some(isUsualName) };
  });
  const usual = columns.filter(({ isUsual }) => isUsual).map(({ word }) => word);
  const overValues = topsOf(row, below);
  if (overValues.some(({ cell }) => usual.includes(cell!))) return true;
  if (usual.length > Math.max(words.length / 2, 1)) return true;

  const isHeaderUsual = filled(header).filter(isUsualName).length > words.length / 2;
  if (isHeaderUsual && !(usual.length && overValues.length)) return false;
  if (between.some(({ cells }) => cells.some(valueKind))) return false;
  if (columns.some(({ word, values }) => values.includes(word))) return false;
  if (overValues.some(({ values }) => values.length > 1))
    return !between.length || words.length > 1;

  const unlike = columns.filter(
    ({ word, values, isUsual }) => isUsual || lacksTrait(word, values),
  ).length;
  return afterBlank ? unlike > 0 : unlike > 1 || (unlike === words.length && !between.length);
}

function lacksTrait(word: string, values: readonly string[]): boolean {
  const isShared = (trait: RegExp): boolean => values.every((value) => trait.test(value));
  return values.length >= MIN_ALIKE && TRAITS.some((trait) => !trait.test(word) && isShared(trait));
}
