import type { Format, FormatInput } from '../../reading/format.ts';
import { textLines } from '../../reading/lines.ts';
import { DocumentFault, DocumentLimit, placeFault } from '../documents/fault.ts';
import { JSON_ROOT } from '../documents/outline.ts';
import { fullPath } from '../documents/path.ts';
import { readDocument } from '../documents/read.ts';
import type { Walker } from '../documents/walker.ts';
import { JsonCursor } from './cursor.ts';
import { JsonParser } from './parser.ts';
import { Shortcut } from './shortcut.ts';

type LineReader = (line: number) => void;

/** A JSON value to a line. Each is a row, unless `documentPath` names rows inside it. */
export const readJsonLines: Format = (given) => {
  const { documentPath = JSON_ROOT } = given.options;
  const input = { ...given, options: { ...given.options, documentPath } };
  const readerOf = fullPath(documentPath, JSON_ROOT) === JSON_ROOT ? lineAsRow : lineAsDocument;
  return readDocument(input, (walker) => {
    const cursor = new JsonCursor();
    cursor.final = true;
    return readLines(input, cursor, readerOf(cursor, walker, input.content.label));
  });
};

async function readLines(input: FormatInput, cursor: JsonCursor, read: LineReader): Promise<void> {
  let line = 0;
  for await (const lines of textLines(input.content, input.options.encoding)) {
    for (const text of lines) {
      line++;
      cursor.text = text;
      cursor.position = 0;
      try {
        if (cursor.peek()) read(line);
      } catch (error) {
        if (!(error instanceof DocumentFault) || error instanceof DocumentLimit) {
          throw placeFault(error, `${input.content.label}, line ${line}`);
        }
        const hint = /^\s*[[{]\s*$/.test(text) ? '. If values span lines, give format: "json"' : '';
        input.badRow({ line, text, reason: error.message + hint });
      }
    }
  }
}

function lineAsRow(cursor: JsonCursor, walker: Walker): LineReader {
  let shortcut: Shortcut | undefined;
  let holdsObjects: boolean | undefined;
  return (line) => {
    walker.enter(JSON_ROOT);
    const isObject = cursor.peek() === '{';
    const cells = (shortcut ??= new Shortcut(walker.rows!.fields)).read(cursor);
    const record = cells ? null : cursor.value(JSON_ROOT, 0);
    assertLineEnds(cursor);
    if (isObject !== (holdsObjects ??= isObject)) {
      throw new DocumentFault(`it is ${isObject ? 'an' : 'no'} object, unlike the lines before it`);
    }
    if (cells) walker.addCells(line, cells);
    else walker.addRow(line, record!);
  };
}

function lineAsDocument(cursor: JsonCursor, walker: Walker, label: string): LineReader {
  let current = 0;
  const parser = new JsonParser(cursor, walker, () => current);
  return (line) => {
    // The whole line is checked first: a bad one must give no rows.
    cursor.value(JSON_ROOT, 0);
    assertLineEnds(cursor);
    current = line;
    cursor.position = 0;
    try {
      parser.advance();
    } catch (error) {
      // Some of the line's rows are already written, so it can't be set aside.
      throw placeFault(error, `${label}, line ${line}`);
    }
  };
}

function assertLineEnds(cursor: JsonCursor): void {
  if (cursor.peek()) throw cursor.unexpected('the end of the line');
}
