import { isUtf8 } from 'node:buffer';
import type { Body } from '../../reading/body.ts';
import type { FormatInput } from '../../reading/format.ts';
import { isComment, logSkipped } from '../../reading/layout.ts';
import type { Plan } from './plan.ts';
import { RecordReader, type CsvRecord } from './records.ts';
import { bodyOf } from './row-route.ts';

/** How much of bad rows is held back, in characters. Each counts as a line of fair length at least. */
const MAX_HELD = 2 ** 24;
const LEAST_HELD = 2 ** 8;

/**
 * Has the record route judge the lines of a file that aren't regular rows. Nothing comes of that
 * until `report`, since the whole file may yet have to take that route.
 */
export class OddLines {
  readonly #input: FormatInput;
  readonly #plan: Plan;
  readonly #reader: RecordReader;
  readonly #body: Body<CsvRecord>;
  readonly #badRows: Parameters<FormatInput['badRow']>[0][] = [];
  readonly #rows: string[][] = [];
  #held = 0;
  #comments = 0;

  constructor(input: FormatInput, plan: Plan) {
    const holding: FormatInput = {
      ...input,
      options: { ...input.options, skipRows: 0, skipFooterRows: 0 },
      badRow: (row) => {
        this.#badRows.push(row);
        this.#held += Math.max(row.text.length, LEAST_HELD);
      },
    };
    this.#input = input;
    this.#plan = plan;
    this.#reader = new RecordReader(holding, plan.dialect);
    this.#body = bodyOf(holding, plan, ({ cells }) => void this.#rows.push(cells));
  }

  /**
   * A line's row in regular spelling, or '' if it is no row. Both are bytes as Latin-1. Null where
   * the line can't be judged alone.
   */
  mend(bytes: string, line: number): string | null {
    const buffer = Buffer.from(bytes, 'latin1');
    if (!isUtf8(buffer) || this.#held > MAX_HELD) return null;
    const text = buffer.toString();
    if (isComment(text, this.#input)) {
      this.#comments++;
      return '';
    }
    const [record] = this.#reader.read(`${text}\n`, true);
    if (!record || record.fault) return null;
    this.#body.add({ ...record, line, nextLine: line + 1 });
    const cells = this.#rows.pop();
    return cells ? this.#spell(cells) : '';
  }

  report(moreBlanks: number): void {
    for (const row of this.#badRows) this.#input.badRow(row);
    this.#body.end(moreBlanks);
    logSkipped(this.#input, this.#comments, 'comment line');
  }

  #spell(cells: readonly string[]): string | null {
    const { usual, names, dialect } = this.#plan;
    const { quote, delimiters } = dialect;
    const named = cells.slice(0, names.length);
    if (named.slice(usual).some(Boolean)) return null;
    const fields = Array.from({ length: usual }, (_, index) => {
      const cell = named[index] ?? '';
      return quote && cell ? quote + cell.replaceAll(quote, quote + quote) + quote : cell;
    });
    return Buffer.from(fields.join(delimiters[0])).toString('latin1');
  }
}
