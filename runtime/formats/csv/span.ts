import { appendFileSync, closeSync, fstatSync, openSync, readSync } from 'node:fs';
import type { FormatInput } from '../../reading/format.ts';
import { isComment } from '../../reading/layout.ts';
import { byteChunks } from '../../reading/text.ts';
import { hintsAtFooter, mentionsTotal } from '../../reading/totals/labels.ts';
import type { Run } from '../../run/run.ts';
import type { Plan } from './plan.ts';
import { END_OF_FILE } from './records.ts';

const TAIL_BYTES = 2 ** 13;
/** A row that starts with an empty cell, or ends in two. */
const EMPTY_EDGE = /^(?:"")?[ ,;\t|]|(?:[,;\t|](?:"")?){2}$/;
const BOM = Buffer.from('\ufeff');

/** A file that DuckDB can load: `skip` lines, and then rows from byte `start` to `end`. */
export interface Span {
  path: string;
  skip: number;
  start: number;
  end: number;
  lastLine: string;
  /** How many empty lines come after `end`. */
  blanks: number;
  mayHaveFooter: boolean;
  mayHaveTotals: boolean;
}

/** Null if the file's end is too odd to tell by lines. */
function findRows(input: FormatInput, plan: Plan): Span | null {
  const path = plan.content.localPath;
  const file = openSync(path, 'r');
  try {
    const { size } = fstatSync(file);
    const buffer = Buffer.allocUnsafe(Math.max(Math.min(size, TAIL_BYTES), BOM.length)).fill(0);
    readSync(file, buffer, 0, BOM.length, 0);
    const bom = buffer.subarray(0, BOM.length).equals(BOM) ? BOM.length : 0;
    const start = Math.min(bom + Buffer.byteLength(plan.preamble), size);
    const from = Math.max(start, size - TAIL_BYTES);
    const textAt = (at: number): string =>
      buffer.toString('latin1', 0, readSync(file, buffer, 0, buffer.length, at));
    let tail = textAt(from);
    const mayHaveTotals = mentionsTotal(tail) || (from > start && mentionsTotal(textAt(start)));

    let blanks = 0;
    function withoutLineEnds(text: string): string {
      const end = text.search(/(?<![\r\n])[\r\n]*$/);
      const lineEnds = text.slice(end).replaceAll('\r\n', '\n').length;
      blanks += end ? Math.max(lineEnds - 1, 0) : lineEnds;
      return text.slice(0, end);
    }
    tail = withoutLineEnds(tail);
    if (tail.endsWith(END_OF_FILE)) return null;
    for (let row = 0; row < (input.options.skipFooterRows ?? 0); row++) {
      const cut = tail.lastIndexOf('\n');
      const line = tail.slice(cut + 1);
      if (cut < 0 || /["'\r]/.test(line) || !/\w/.test(line)) return null;
      if (isComment(Buffer.from(line, 'latin1').toString(), input)) return null;
      tail = withoutLineEnds(tail.slice(0, cut + 1));
    }
    const lastLine = tail.slice(tail.lastIndexOf('\n') + 1);
    const lacksRow = from > start && !/\n.*\w/.test(tail);
    const mayHaveFooter = lacksRow || EMPTY_EDGE.test(lastLine) || hintsAtFooter(tail);
    return {
      path,
      skip: plan.preamble ? 1 : 0,
      start,
      end: from + tail.length,
      lastLine,
      blanks,
      mayHaveFooter,
      mayHaveTotals,
    };
  } finally {
    closeSync(file);
  }
}

export async function spanOf(input: FormatInput, plan: Plan): Promise<Span | null> {
  const { run, options } = input;
  const span = findRows(input, plan);
  if (!span) return null;
  // DuckDB's own skipping trips over quotes and blank lines, so it gets only a plain header to skip.
  const plainTop = /^(?:(?:[^"'\r\n]|"[^"\r\n]*")+\r?\n)?$/.test(plan.preamble.slice(0, 2 ** 16));
  const asItIs = plainTop && !options.skipFooterRows && span.end > span.start;
  return asItIs ? span : copyOf(run, plan, span);
}

/** The rows alone, under one line to skip. */
export async function copyOf(run: Run, { lineEnd }: Plan, span: Span): Promise<Span> {
  const path = run.scratchFile('csv');
  const top = `-${lineEnd}`;
  appendFileSync(path, top);
  for await (const chunk of byteChunks(span.path, span.start, span.end)) {
    appendFileSync(path, chunk);
  }
  return { ...span, path, skip: 1, start: top.length, end: top.length + span.end - span.start };
}
