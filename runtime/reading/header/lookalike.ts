// Lines of words that fill a table's width have the shape of its header and first rows. Only the
// words themselves can show that the real names come after them.
import { columnKey } from '../../tables/table.ts';
import { extent, filled, type GridRow, isFilled, isTelling, valueKind } from '../grid.ts';
import { standsOut } from './names.ts';

/** How many rows under the header are looked at. */
const MAX_DETAILS = 16;
/** Fewer values than these share a trait by chance. */
const MIN_ALIKE = 3;
const MOSTLY = 3 / 4;

/** What the names of columns often end in, and values seldom do. */
const NAME_ENDINGS = new Set(
  `account address age amount balance category city code column comment comments cost count country
  currency customer date department dept description email field grade id item key label location manager
  name note notes number owner part phone price product qty quantity rate ref reference region revenue
  role salary score sku status subject supplier surname target team time timestamp title town type unit
  url user username value vendor weight zip`.split(/\s+/),
);
/** As programs name columns, where a label for people has a capital or a space. */
const IDENTIFIER = /^ *\p{Ll}[\p{L}\d_]* *$/u;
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

interface Column {
  /** The lookalike's. */
  word: string;
  /** Those below it. */
  values: string[];
  isUsual: boolean;
  /** The header has a usual name here, and not as that of a group of columns. */
  isUsualAbove: boolean;
  /** The word stands above numbers or dates of one kind. */
  hasFigures: boolean;
  /** A row above the word has one of that kind too. */
  startsAbove: boolean;
}

/** The index of a row under the header that may be the header just as well. */
export function findLookalike(rows: readonly GridRow[], at: number): number | undefined {
  const header = rows[at]!;
  const body = rows.slice(at + 1).filter(extent);
  const found = body.slice(0, MAX_DETAILS).findLast((row, index) => {
    if (!isOtherWords(row, header)) return false;
    const [between, below] = [body.slice(0, index), body.slice(index + 1)];
    // The header of a second table is data, once the first has shown itself.
    if (extent(row) > 2 && index > 1 && standsOut(header, between)) return false;
    const afterBlank = !extent(rows[rows.indexOf(row) - 1]!);
    return readsAsNames({ row, header, between, below, afterBlank });
  });
  return found && rows.indexOf(found);
}

/** It has a word of its own in each of the header's columns, but perhaps the first. */
function isOtherWords(row: GridRow, header: GridRow): boolean {
  const words = row.cells.slice(isFilled(row.cells[0]) ? 0 : 1, extent(row));
  if (extent(row) !== extent(header)) return false;
  if (!words.every((word) => isTelling(word) && !valueKind(word))) return false;
  const keys = new Set(filled(row).map(columnKey));
  const repeats = filled(header).filter((name) => keys.has(columnKey(name)));
  return keys.size === words.length && repeats.length * 2 <= words.length;
}

export function isUsualName(cell: string): boolean {
  return NAME_ENDINGS.has(LAST_WORD.exec(cell.slice(-32))?.[0].toLowerCase() ?? '');
}

/** Unlike `address1`, `A1` is more often a value. */
function isCode(word: string): boolean {
  return /\d/.test(word) && !word.split(/\P{L}+/u).some(isUsualName);
}

function columnsOf({ row, header, between, below }: Lookalike): Column[] {
  const alike = Map.groupBy(header.cells, (cell) => cell);
  return row.cells.slice(0, extent(row)).map((cell, index) => {
    const [word, above] = [cell ?? '', header.cells[index] ?? ''];
    const cellsIn = (rows: GridRow[]): string[] =>
      rows.map(({ cells }) => cells[index]).filter(isTelling);
    const values = cellsIn(below);
    const kind = valueKind(values[0]);
    // With no second column to bear it out, `Mexico City` is no name.
    const isLone = extent(row) === 1 && word.trim().includes(' ');
    return {
      word,
      values,
      isUsual:
        !isLone &&
        isUsualName(word) &&
        !(below.length ? values : cellsIn(between)).some(isUsualName),
      isUsualAbove: isUsualName(above) && alike.get(above)!.length === 1,
      hasFigures: isFilled(word) && !!kind && values.every((value) => valueKind(value) === kind),
      startsAbove: !!kind && cellsIn(between).some((value) => valueKind(value) === kind),
    };
  });
}

function readsAsNames(lookalike: Lookalike): boolean {
  const { header, between, afterBlank } = lookalike;
  const columns = columnsOf(lookalike);
  const width = columns.length;
  const figures = columns.filter(({ hasFigures }) => hasFigures);
  if (figures.length < 2 && columns.some(({ word }) => !isFilled(word) || isCode(word)))
    return false;

  const usual = columns.filter(({ isUsual }) => isUsual).length;
  const usualAbove = columns.filter(({ isUsualAbove }) => isUsualAbove).length;
  if (figures.some(({ isUsual, isUsualAbove }) => isUsual && (!isUsualAbove || usual > usualAbove)))
    return true;
  if (usual > Math.max(usualAbove, 1) && usual >= width * MOSTLY) return true;

  // From here on the signs are weak, and any for the first line outweighs them.
  if (usualAbove > width / 2) return false;
  if (figures.length && figures.every(({ isUsualAbove }) => isUsualAbove)) return false;
  if (width > 1 && filled(header).every((cell) => IDENTIFIER.test(cell))) return false;
  if (columns.some(({ word, values, startsAbove }) => startsAbove || values.includes(word)))
    return false;
  // An export's details may have a date or a count, but start with a label.
  if (between.some(({ cells }) => valueKind(cells[0]))) return false;
  if (figures.some(({ values }) => values.length > 1)) return !between.length || width > 1;
  if (between.some(({ cells }) => cells.some(valueKind))) return false;

  const unlike = columns.filter((column) => column.isUsual || lacksTrait(column)).length;
  if (afterBlank) return unlike > 0;
  return (unlike > 1 && columns.some(lacksTrait)) || (unlike === width && !between.length);
}

function lacksTrait({ word, values }: Column): boolean {
  const isShared = (trait: RegExp): boolean => values.every((value) => trait.test(value));
  return values.length >= MIN_ALIKE && TRAITS.some((trait) => !trait.test(word) && isShared(trait));
}
