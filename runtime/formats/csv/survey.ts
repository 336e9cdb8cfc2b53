import { appendFileSync, closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { FormatInput } from '../../reading/format.ts';
import { byteChunks } from '../../reading/text.ts';
import type { Plan } from './plan.ts';
import { END_OF_FILE } from './records.ts';

const TAIL_BYTES = 2 ** 13;
const BOM = Buffer.from('\ufeff');
const [LF, CR] = [0x0a, 0x0d];

/** What a file's rows must add up to, as DuckDB passes over blank lines and spare separators. */
export interface Survey {
  /** A file with the rows, after `skip` lines. */
  path: string;
  skip: number;
  lines: number;
  separators: number;
  returns: number;
}

/** Counts a byte four at a time, at some gigabytes a second. */
function countByte(chunk: Buffer, byte: number): number {
  const words = new Int32Array(chunk.buffer, chunk.byteOffset, chunk.length >> 2);
  const pattern = Math.imul(byte, 0x01010101);
  let count = 0;
  for (let index = 0; index < words.length; index++) {
    const differing = words[index]! ^ pattern;
    const same = ~(((differing & 0x7f7f7f7f) + 0x7f7f7f7f) | differing) & 0x80808080;
    count += Math.imul(same >>> 7, 0x01010101) >>> 24;
  }
  for (let at = words.length * 4; at < chunk.length; at++) count += Number(chunk[at] === byte);
  return count;
}

/** Where the rows start and end, in bytes. Null if the file's end is too odd to tell by lines. */
function findRows(plan: Plan, footerRows: number): { start: number; end: number } | null {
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
    return { start, end: from + tail.length };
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
  // The last row is counted as if it had its line end.
  let lines = Number(rows.end > rows.start);
  let returns = plan.lineEnd === '\n' ? 0 : lines;
  let separators = 0;
  for await (const chunk of byteChunks(plan.content.localPath, rows.start, rows.end)) {
    lines += countByte(chunk, LF);
    separators += countByte(chunk, separator);
    if (chunk.includes(CR)) returns += countByte(chunk, CR);
    if (!asItIs) appendFileSync(path, chunk);
  }
  return { path, skip: asItIs && !plan.preamble ? 0 : 1, lines, separators, returns };
}
