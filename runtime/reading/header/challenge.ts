// Whether a later row is the header in place of an earlier one, may be, or is data.
import {
  blocksOf,
  extent,
  filled,
  type GridRow,
  isFigure,
  isFilled,
  isTelling,
  valueKind,
} from '../grid.ts';
import { couldBeNames, looksLikeUnits, standsOut } from './names.ts';
import {
  hasColon,
  isBrief,
  isComment,
  isDetail,
  isNote,
  isProse,
  isSparser,
  isTable,
  isTidy,
  mayBeDetail,
  mayGoOn,
  mayHead,
} from './notes.ts';

/** A row that may take the place of the header so far, with what stands around it. */
export interface Challenge {
  row: GridRow;
  header: GridRow;
  /** The stretches of rows from the header down to it. */
  blocks: GridRow[][];
  /** The same rows, as one list. */
  above: GridRow[];
  afterBlank: boolean;
  below: GridRow[];
  /** It has names above numbers or dates. */
  plain: boolean;
}

type Verdict = 'header' | 'rival' | null;

/** False for an ordinary row under a whole header, which spares it a look at all the others. */
export function mayChallenge(rows: readonly GridRow[], from: number, at: number): boolean {
  const [header, row] = [rows[from]!, rows[at]!];
  if (filled(row).length < 2) return false;
  const width = extent(header);
  const isWhole = width > 2 && filled(header).length === width && !isComment(header);
  if (!isWhole || extent(row) > width) return true;
  const hasValue = (each?: GridRow): boolean => !!each?.cells.some((cell) => valueKind(cell));
  const isApart = !extent(rows[at - 1]!) || (!hasValue(row) && hasValue(rows[at + 1]));
  return isApart && couldBeNames(row);
}

export function challengeAt(rows: readonly GridRow[], from: number, at: number): Challenge {
  const [row, below] = [rows[at]!, rows.slice(at + 1).filter(extent)];
  const [body = []] = blocksOf(rows.slice(at + 1));
  const blocks = blocksOf(rows.slice(from, at));
  return {
    row,
    header: rows[from]!,
    blocks,
    above: blocks.flat(),
    afterBlank: !extent(rows[at - 1]!),
    below,
    plain:
      standsOut(row, below) ||
      ((body.length > 1 || body[0] === rows[at + 1]) && standsOut(row, body)),
  };
}

/** Of several rivals, the likeliest is the one to offer. */
export function weight({ row, plain, afterBlank }: Challenge): number {
  return 4 * Number(!isDetail(row)) + 2 * Number(plain && afterBlank) + Number(couldBeNames(row));
}

export function judge(challenge: Challenge): Verdict {
  const { row, header, above, afterBlank, below, plain } = challenge;
  if (filled(row).join() === filled(header).join()) return null;
  if (!fitsUnder(row, below))
    return isTitle(challenge) && isProse(header) && !isDetail(row) ? 'rival' : null;
  const areNotes = above.every((each) => isNote(each, row));
  const areSparser = above.every((each) => isComment(each) || isSparser(each, row));
  if (plain ? areNotes || (areSparser && afterBlank) : areNotes && couldBeNames(row)) {
    return underNotes(challenge);
  }
  // The header of a second table is data, once the first has shown itself.
  if (filled(header).length > 2 && standsOut(header, above.slice(1))) return null;
  return isRival(challenge) ? 'rival' : null;
}

function fitsUnder(header: GridRow, rows: readonly GridRow[]): boolean {
  const width = extent(header);
  const fitting = rows.filter((row) => extent(row) <= width && row.cells.length >= width);
  return fitting.length * 2 > rows.length || !rows.length;
}

/** For a row of names that is wider than all above it. */
function underNotes({ row, header, blocks, above, afterBlank, below, plain }: Challenge): Verdict {
  // An export on a day with no rows.
  if (afterBlank && !below.length && isTidy(row) && blocks.every(isBrief)) return 'header';
  if (blocks.some((block) => isTable(block, below))) return 'rival';
  if (afterBlank)
    return plain || !blocks.some((block) => mayGoOn(block, below)) ? 'header' : 'rival';
  if (plain) return filled(header).length > 1 && mayHead(header, below) ? 'rival' : 'header';
  // With only text below it and no gap above, it shows by nothing but the title.
  if (above.every((each) => filled(each).length === 1)) {
    return isComment(header) || (extent(row) > 2 && isProse(header)) ? 'header' : 'rival';
  }
  // A row with more fields than the header is refused anyway, and one beside a remark is data.
  const isRemark = below.length > 0 && mayHead(header, below);
  return header.cells.length < extent(row) || isRemark ? null : 'rival';
}

/** The share of the rows after the header that have a value, past the first, where it has no name. */
function unnamedShare({ row, header, above, below }: Challenge): number {
  const rows = [
    ...above.slice(1).filter((each) => filled(each).length > 1 || !isProse(each)),
    row,
    ...below,
  ];
  const unnamed = rows.filter(({ cells }) =>
    cells.some((cell, index) => index > 0 && isFilled(cell) && !isFilled(header.cells[index])),
  );
  return unnamed.length / rows.length;
}

/** The header so far is one cell above what is mostly a wider table. */
function isTitle(challenge: Challenge): boolean {
  return filled(challenge.header).length === 1 && unnamedShare(challenge) > 1 / 3;
}

/** For a row that is no wider than some above it, or has numbers or dates for names. */
function isRival(challenge: Challenge): boolean {
  const { row, header, blocks, above, afterBlank, below, plain } = challenge;
  const hasName = filled(row).some((cell) => !valueKind(cell));
  const lacksNames = unnamedShare(challenge) > 2 / 3;
  const isFarWider = above.every((each) => extent(each) + 1 < filled(row).length);
  if (lacksNames && isFarWider && hasName && header.cells.length >= extent(row)) return true;
  if (mayBeDetail(header)) {
    const isNames = couldBeNames(row) && filled(row).every(isTelling);
    return plain || (isNames && (afterBlank || isFigure(header.cells[1])));
  }
  if (isTitle(challenge)) {
    const isFirst = above.every((each) => filled(each).length === 1 || isDetail(each));
    const isApart = isFirst && (row.line > header.line + 1 || isProse(header));
    return plain || (isApart && (hasName || filled(row).length > 2));
  }
  if (!plain) return lacksNames && afterBlank && above.length === 1 && !valueKind(row.cells[0]);
  if (isComment(header) || (lacksNames && below.length > 1)) return true;

  // Export details look just like a table that is as wide, but for the names that stand out below.
  const hasCodes = filled(row).some((cell) => /\d/.test(cell));
  const areLabels = above.every(({ cells }) => !valueKind(cells[0]));
  const isDoubleSpaced =
    blocks.every(({ length }) => length === 1) && below[0]!.line > row.line + 1;
  if (hasCodes || !areLabels || isDoubleSpaced) return false;
  const isTooLowForUnits = above.length > 1 && looksLikeUnits(row, below);
  if (isTooLowForUnits) return true;
  if (extent(row) !== 2) return afterBlank && below.length > 1;
  return afterBlank || (above.some(hasColon) && below.length > 1);
}
