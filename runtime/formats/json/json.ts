import type { Format, FormatInput } from '../../reading/format.ts';
import { textChunks } from '../../reading/text.ts';
import { assertRecordLength, placeFault } from '../documents/fault.ts';
import { readDocument } from '../documents/read.ts';
import type { Walker } from '../documents/walker.ts';
import { JsonCursor } from './cursor.ts';
import { JsonParser } from './parser.ts';

/** One JSON document, or several that follow one another. */
export const readJson: Format = (input) => readDocument(input, (walker) => parse(input, walker));

async function parse({ content, options }: FormatInput, walker: Walker): Promise<void> {
  const cursor = new JsonCursor();
  let line = 1;
  let nextBreak = -1;

  /** Positions only ever grow. */
  function lineAt(position: number): number {
    while (nextBreak >= 0 && nextBreak < position) {
      line++;
      nextBreak = cursor.text.indexOf('\n', nextBreak + 1);
    }
    return line;
  }

  const parser = new JsonParser(cursor, walker, lineAt);
  let waiting: string[] = [];
  let waitingLength = 0;

  function parseWaiting(): void {
    // The line of an unfinished row may have been asked for already.
    const counted = (nextBreak < 0 ? cursor.text.length : nextBreak) - cursor.position;
    cursor.text = [cursor.text.slice(cursor.position), ...waiting].join('');
    cursor.position = 0;
    nextBreak = cursor.text.indexOf('\n', counted);
    [waiting, waitingLength] = [[], 0];
    parser.advance();
    lineAt(cursor.position);
  }

  try {
    for await (const chunk of textChunks(content, options.encoding)) {
      waiting.push(chunk);
      waitingLength += chunk.length;
      // A long record is tried again only once its text has doubled, so the time stays linear.
      if (waitingLength < cursor.text.length - cursor.position) continue;
      parseWaiting();
      assertRecordLength(cursor.text.length - cursor.position);
    }
    cursor.final = true;
    parseWaiting();
  } catch (error) {
    throw placeFault(error, `${content.label}, line ${lineAt(cursor.position)}`);
  }
}
