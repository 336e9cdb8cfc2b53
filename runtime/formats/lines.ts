import type { Format, RawColumn } from '../reading/format.ts';
import { emptyFile } from '../reading/layout.ts';
import { textLines } from '../reading/lines.ts';

const columns: RawColumn[] = [{ name: 'line', holds: 'STRING' }];

/** A row for each line, blank ones too. */
export const readLines: Format = async (input) => {
  const rows = input.newRowFile();
  let count = 0;
  for await (const lines of textLines(input.content, input.options.encoding)) {
    for (const text of lines) rows.add(++count, [text]);
  }
  if (!count) throw emptyFile(input);
  return { columns, from: await rows.finish(columns) };
};
