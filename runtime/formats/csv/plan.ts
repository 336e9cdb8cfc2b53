import { ScriptError } from '../../errors.ts';
import { assertNoDocument } from '../../reading/disguise.ts';
import type { Content, FormatInput } from '../../reading/format.ts';
import { extent, type GridRow } from '../../reading/grid.ts';
import { findLayout, LAYOUT_ROWS, logSkipped } from '../../reading/layout.ts';
import { assertColumnCount, assertLineLength, MAX_LINE_LENGTH } from '../../reading/limits.ts';
import { copyInUtf8, textChunks } from '../../reading/text.ts';
import { quoteValue } from '../../typing/problems.ts';
import { findDialect, type Head } from './dialect.ts';
import type { Dialect } from './grammar.ts';

/** As database clients draw it under the header: `--,----,---` or `----+-----`. */
const RULE = /^(?=.*---)[| ]?-+(?:[,;\t|+]-+)*[,;\t| ]?$/;

/** All that either route needs to know of a file before it reads the rows. */
export interface Plan {
  /** The file in UTF-8. */
  content: Content;
  dialect: Dialect;
  /** The header's cells; blank ones without a header. */
  names: string[];
  tops: readonly GridRow[];
  /** A row has from `fewest` to `most` fields, and those past the names are empty. */
  fewest: number;
  most: number;
  /** How many fields the first rows have. */
  usual: number;
  /** All the text before the first row, which is on `firstLine`. */
  preamble: string;
  firstLine: number;
  /** That of the header. */
  lineEnd: string;
  detected: Millrace.ReadOptions;
}

/** DuckDB's names for the fields of a usual row. */
export function cellsOf({ usual }: Plan): string[] {
  return Array.from({ length: usual }, (_, index) => `t${index}`);
}

/** In a single column, dashes that are shorter than its name may stand for a missing value. */
function isRuleUnder({ cells }: GridRow, text = ''): boolean {
  return RULE.test(text) && (cells.length > 1 || text.length >= (cells[0] ?? '').trim().length);
}

async function inUtf8(input: FormatInput): Promise<Content> {
  const { content, options } = input;
  if (!options.encoding || new TextDecoder(options.encoding).encoding === 'utf-8') return content;
  return { ...content, localPath: await copyInUtf8(input) };
}

async function readHead(content: Content, lines: number): Promise<Head> {
  let text = '';
  let filledLines = 0;
  for await (const chunk of textChunks(content)) {
    if (filledLines > lines || text.length > 2 * MAX_LINE_LENGTH) return { text, whole: false };
    text += chunk;
    filledLines += chunk.match(/[^\r\n][\r\n]/g)?.length ?? 0;
    if (!filledLines) assertLineLength(content.label, 1, text.length);
  }
  return { text, whole: true };
}

/**
 * Whether a file starts with the plain header of the one before it and a full row. It then
 * shares that file's plan, which spares a thousand small files a thousand searches.
 */
async function startsLike(content: Content, earlier: Plan): Promise<boolean> {
  const { dialect, preamble, firstLine, fewest, most } = earlier;
  const plain = firstLine === 2 && fewest === most && most > 1 && preamble.endsWith('\n');
  if (!plain || dialect.spaced || dialect.escape !== dialect.quote) return false;
  for await (const chunk of textChunks(content)) {
    if (!chunk.startsWith(preamble) || chunk.includes('\\"')) return false;
    const row = /.*/.exec(chunk.slice(preamble.length))![0];
    return row !== '' && !RULE.test(row) && !dialect.delimiters.some((end) => row.endsWith(end));
  }
  return false;
}

export async function planCsv(input: FormatInput, earlier?: Plan): Promise<Plan> {
  const { options } = input;
  const content = await inUtf8(input);
  if (earlier && (await startsLike(content, earlier))) return { ...earlier, content };

  let head = await readHead(content, LAYOUT_ROWS + (options.skipRows ?? 0));
  assertNoDocument(input, head.text);
  let { dialect, records } = findDialect(input, head);
  if (!head.whole && !records.some(extent)) {
    // Comments or an open quote fill the usual head.
    head = await readHead(content, Infinity);
    ({ dialect, records } = findDialect(input, head));
  }
  const { header, tops, start, detected } = findLayout(input, records);
  if (header && (header.fault ?? header.text.includes('\0'))) {
    throw new ScriptError(
      'BAD_FILE',
      `${content.label}, line ${header.line}: the header ${quoteValue(header.text)} can't be read: ` +
        `${header.fault ?? 'it is not text. Check format and encoding'}.`,
    );
  }
  const rule = header && isRuleUnder(header, records[start]?.text) ? records[start] : undefined;
  logSkipped(input, rule ? 1 : 0, 'dashed line');
  const rows = records.slice(start).filter((row) => extent(row) && !row.fault && row !== rule);
  const width = (header ?? rows[0])?.cells.length ?? 1;
  assertColumnCount(content.label, width);
  const names = header?.cells ?? Array<string>(width).fill('');
  // Some programs end every row with a separator, but not the header.
  const padded =
    rows.length && rows.every((row) => row.cells.length === width + 1 && extent(row) <= width);
  const firstLine = (rule ?? header)?.nextLine ?? records[start]!.line;
  const { start: top, next } = rule ?? header ?? records[start]!;
  return {
    content,
    dialect,
    names,
    tops,
    fewest: header ? extent(header) : width,
    most: padded ? width + 1 : width,
    usual: rows[0]?.cells.length ?? width,
    preamble: head.text.slice(0, header ? next : top),
    firstLine,
    lineEnd: /\r\n?|\n/.exec(head.text.slice(Math.max(top, next - 2)))?.[0] ?? '\n',
    detected: {
      ...detected,
      ...(!options.delimiter && { delimiter: dialect.delimiters[0] }),
      ...(!options.escape && dialect.escape !== dialect.quote && { escape: dialect.escape }),
    },
  };
}
