import type { ReportCell, ResultSample } from '../../../runtime/index.ts';
import { counted, printable, styled } from './terminal.ts';

const ROWS = 10;
const CELL_WIDTH = 32;
const GAP = '  ';

function shown(cell: ReportCell): string {
  const text = printable(String(cell)).replaceAll('\n', '\\n').replaceAll('\t', '\\t');
  return text.length > CELL_WIDTH ? `${text.slice(0, CELL_WIDTH - 1)}…` : text;
}

/** A result's first rows, with as many columns as the terminal has room for. */
export function gridLines({ columns, rows, rowCount }: ResultSample): string[] {
  const first = rows.slice(0, ROWS);
  const blocks: string[][] = [];
  let room = process.stdout.columns || 160;
  for (const [index, { name, type }] of columns.entries()) {
    const cells = [name, type, ...first.map((row) => row[index] ?? null)];
    const width = Math.max(...cells.map((cell) => shown(cell).length));
    room -= width + GAP.length;
    if (room < 0 && blocks.length > 0) break;
    const numeric = /^(INT|DOUBLE|DECIMAL)/.test(type);
    blocks.push(
      cells.map((cell, line) => {
        const text = numeric ? shown(cell).padStart(width) : shown(cell).padEnd(width);
        return line === 0
          ? styled('bold', text)
          : line === 1 || cell === null
            ? styled('dim', text)
            : text;
      }),
    );
  }

  const lines = (blocks[0] ?? []).map((_, line) =>
    blocks
      .map((block) => block[line])
      .join(GAP)
      .trimEnd(),
  );
  const more = [
    rowCount > first.length && counted(rowCount - first.length, 'more row'),
    columns.length > blocks.length && counted(columns.length - blocks.length, 'more column'),
  ].filter(Boolean);
  return more.length ? [...lines, styled('dim', `… ${more.join(', ')}`)] : lines;
}
