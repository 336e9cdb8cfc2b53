import { ScriptError } from '../errors.ts';
import type { Snapshot } from '../files/snapshot.ts';
import type { Run } from '../run/run.ts';
import { quoteValue } from '../typing/problems.ts';
import type { Content, FormatInput, RawTable, ReadOptions, RowFile } from './format.ts';
import { blame, blaming } from './records.ts';
import type { Rejects } from './rejects.ts';
import { ScratchRows } from './row-file.ts';

/** One file, or one member of a zip, on its way through a read. */
export class Source implements FormatInput {
  readonly run: Run;
  readonly snapshot: Snapshot;
  readonly content: Content;
  readonly options: ReadOptions;
  readonly rowFiles: ScratchRows[] = [];
  readonly gaps = new Set<number>();
  readonly #rejects: Rejects;
  /** The zip member with the sheet or document path. */
  part: string;
  detected: Millrace.ReadOptions = {};
  mayHaveFooter = false;
  mayHaveTotals = false;

  constructor(rejects: Rejects, snapshot: Snapshot, content: Content) {
    this.run = rejects.run;
    this.options = rejects.options;
    this.snapshot = snapshot;
    this.content = content;
    this.part = content.member;
    this.#rejects = rejects;
  }

  readonly newRowFile = (): RowFile => {
    const rows = new ScratchRows(this.run, this.content.label);
    this.rowFiles.push(rows);
    return rows;
  };

  readonly badRow: FormatInput['badRow'] = (row) => {
    if (this.options.onBadRow === 'reject') return this.#rejects.add(this.content, row);
    const column = row.column === undefined ? '' : `, column "${row.column}"`;
    throw new ScriptError(
      'BAD_ROW',
      `${this.content.label}, line ${row.line}${column}: ${row.reason.replace(/\.$/, '')}. The ` +
        `text is ${quoteValue(row.text)}. To set such rows aside, use onBadRow: "reject".`,
    );
  };

  learn({ part, detected }: Pick<RawTable, 'part' | 'detected'>): void {
    this.part = [this.content.member, part].filter(Boolean).join(': ');
    Object.assign(this.detected, detected);
  }

  /** The error for rows of this file that can be read in two ways. `what` starts with their lines. */
  ambiguous(what: string): ScriptError {
    const error = new ScriptError('AMBIGUOUS', `${this.content.label}, ${what}`);
    return blame(this.run, [this.snapshot], error);
  }

  /** Does work whose failure, if the data is its cause, is this file's. */
  attempt<Result>(work: (source: Source) => Promise<Result>): Promise<Result> {
    this.run.signal.throwIfAborted();
    return blaming(this.run, [this.snapshot], () => work(this));
  }
}
