import type { Content } from './format.ts';
import { assertLineLength } from './limits.ts';
import { textChunks } from './text.ts';

const LINE_END = /\r\n?|\n/;

/** A file's lines without their ends, some at a time. */
export async function* textLines(content: Content, encoding?: string): AsyncGenerator<string[]> {
  let unfinished = '';
  let afterReturn = false;
  let count = 0;
  for await (const chunk of textChunks(content, encoding)) {
    const text: string = afterReturn && chunk.startsWith('\n') ? chunk.slice(1) : chunk;
    afterReturn = text.endsWith('\r');
    const lines = text.split(text.includes('\r') ? LINE_END : '\n');
    lines[0] = unfinished + lines[0];
    assertLineLength(content.label, count + 1, lines[0].length);
    unfinished = lines.pop()!;
    count += lines.length;
    if (lines.length) yield lines;
  }
  if (unfinished) yield [unfinished];
}
