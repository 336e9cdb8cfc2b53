import { Body } from '../../reading/body.ts';
import type { FormatInput, RawColumn, RawTable } from '../../reading/format.ts';
import { extent } from '../../reading/grid.ts';
import { logSkipped } from '../../reading/layout.ts';
import { textChunks } from '../../reading/text.ts';
import type { Plan } from './plan.ts';
import { RecordReader, type CsvRecord } from './records.ts';
import { assertNoStrayQuote } from './stray-quote.ts';

export function columnsOf({ names }: Plan): RawColumn[] {
  return names.map((name) => ({ name, holds: 'text' }));
}

function raggedness(record: CsvRecord, plan: Plan, headed: boolean): string | undefined {
  const { length } = record.cells;
  const width = plan.names.length;
  if (
    length >= plan.fewest &&
    length <= plan.most &&
    (length <= width || extent(record) <= width)
  ) {
    return undefined;
  }
  const fields = `the row has ${length} field${length > 1 ? 's' : ''}`;
  const ragged = `${fields} where the ${headed ? 'header' : 'first row'} has ${width}`;
  if (length === 1)
    return `${ragged} (for a footer or a comment, see skipFooterRows and commentTokens)`;
  return record.line === plan.firstLine ? `${ragged} (check delimiter and skipRows)` : ragged;
}

/** Passes on a file's good rows, and reports its bad ones. */
export function bodyOf(
  input: FormatInput,
  plan: Plan,
  keep: (record: CsvRecord) => void,
): Body<CsvRecord> {
  return new Body<CsvRecord>(input, plan.tops, (record) => {
    const { line, text } = record;
    assertNoStrayQuote(input, plan, record);
    const reason = record.fault ?? raggedness(record, plan, input.options.header !== false);
    if (reason) input.badRow({ line, text, reason });
    else keep(record);
  });
}

/** The route for any file: it reads record by record, and knows what is wrong with a bad one. */
export async function readRecords(input: FormatInput, plan: Plan): Promise<RawTable> {
  const rows = input.newRowFile();
  const body = bodyOf(input, plan, ({ line, cells }) => {
    const values = cells.map((cell) => cell || null);
    rows.add(line, values);
  });
  const reader = new RecordReader(input, plan.dialect);
  const take = (records: CsvRecord[]): void => {
    for (const record of records) if (record.line >= plan.firstLine) body.add(record);
  };
  for await (const chunk of textChunks(plan.content)) {
    input.run.signal.throwIfAborted();
    take(reader.read(chunk, false));
  }
  take(reader.read('', true));
  body.end();
  logSkipped(input, reader.comments, 'comment line');

  const columns = columnsOf(plan);
  return { columns, from: await rows.finish(columns), detected: plan.detected };
}
