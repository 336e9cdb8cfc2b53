import { appendFileSync, closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { FormatInput } from '../../reading/format.ts';
import { byteChunks } from '../../reading/text.ts';
import { countByte, LineCounter } from './byte-counts.ts';
import type { Plan } from './plan.ts';
import { END_OF_FILE } from './records.ts';

const TAIL_BYTES = 2 ** 13;
const BOM = Buffer.from('\ufeff');

/** Where a file's rows are, and what they must add up to. */
export interface Survey {
  /** A file with the rows, after `skip` lines. */
  path: string;
  skip: number;
  /** Where the rows are in the plan's own file. */
  start: number;
  end: number;
  lastLine: string;
  lines: number;
  returns: number;
  quotedSpaces: boolean;
  /** Whether some line may end in an empty field. */
  openEnded: boolean;
  /** Takes another pass, which is needed only then. */
  countSeparators(): Promise<number>;
}

/** Where the rows start and end, in bytes. Null if the file's end is too odd to tell by lines. */
function findRows(
  plan: Plan,
  footerRows: number,
): Pick<Survey, 'start' | 'end' | 'lastLine'> | null {
  const file = openSync(plan.content.localPath, 'r');
  try {
    const { size } = fstatSync(file);
    const buffer = Buffer.allocUnsafe(Math.max(Math.min(size, TAIL_BYTES), BOM.length)).fill(0);
    readSync(file, buffer, 0, BOM.length, 0);
    const bom = buffer.subarray(0, BOM.length).equals(BOM) ? BOM.length : 0;
    const start = Math.min(bom + Buffer.byteLength(plan.preamble), size);
    const from = Math.max(start, size - TAIL_BYTES);
    let tail = buffer.toString('latin1', 0, readSync(file, buffer, 0, size - from, from));

    const withoutLineEnds = (text: string): string =>
      text.slice(0, text.search(/(?<![\r\n])[\r\n]*$/));
    tail = withoutLineEnds(tail);
    if (tail.endsWith(END_OF_FILE)) return null;
    for (let row = 0; row < footerRows; row++) {
      const cut = tail.lastIndexOf('\n');
      const line = tail.slice(cut + 1);
      if (cut < 0 || /["'\r]/.test(line) || !/\w/.test(line)) return null;
      tail = withoutLineEnds(tail.slice(0, cut));
    }
    return { start, end: from + tail.length, lastLine: tail.slice(tail.lastIndexOf('\n') + 1) };
  } finally {
    closeSync(file);
  }
}

export async function survey({ run, options }: FormatInput, plan: Plan): Promise<Survey | null> {
  const rows = findRows(plan, options.skipFooterRows ?? 0);
  if (!rows) return null;
  // DuckDB's own skipping trips over quotes and blank lines, so it gets only a plain header to skip.
  const plainTop = /^(?:(?:[^"'\r\n]|"[^"\r\n]*")+\r?\n)?$/.test(plan.preamble.slice(0, 2 ** 16));
  const asItIs = plainTop && !options.skipFooterRows && rows.end > rows.start;
  const path = asItIs ? plan.content.localPath : run.scratchFile('csv');
  if (!asItIs) appendFileSync(path, plan.lineEnd === '\n' ? '-\n' : '-\r\n');

  const separator = plan.dialect.delimiters[0]!.charCodeAt(0);
  const chunks = (): AsyncIterable<Buffer> =>
    byteChunks(plan.content.localPath, rows.start, rows.end);
  const counter = new LineCounter(plan.dialect);
  for await (const chunk of chunks()) {
    counter.add(chunk);
    if (!asItIs) appendFileSync(path, chunk);
  }
  if (rows.end > rows.start) counter.add(Buffer.alloc(plan.lineEnd.length, plan.lineEnd));

  if (counter.reopens) return null;

  async function countSeparators(): Promise<number> {
    let count = 0;
    for await (const chunk of chunks()) count += countByte(chunk, separator);
    return count;
  }
  const { lines, returns, openEnded, quotedSpaces } = counter;
  return {
    path,
    skip: asItIs && !plan.preamble ? 0 : 1,
    ...rows,
    lines,
    returns,
    openEnded,
    quotedSpaces,
    countSeparators,
  };
}
