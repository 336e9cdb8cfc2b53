import { ScriptError } from '../../errors.ts';
import type { FormatInput } from '../../reading/format.ts';
import { extent, valueKind } from '../../reading/grid.ts';
import { chooseHeader } from '../../reading/header/choose.ts';
import { couldBeNames } from '../../reading/header/names.ts';
import { LAYOUT_ROWS, logSkipped, withoutFooter } from '../../reading/layout.ts';
import type { Dialect } from './grammar.ts';
import { RecordReader, type CsvRecord } from './records.ts';

const DELIMITERS = ['\t', ',', ';', '|'];
/** These are tried where a file would otherwise have one column. */
const RARE_DELIMITERS = ['\x01', '\x1f', '^', '~', '¦'];
const NEARLY = 3 / 4;
const SEP_LINE = /^"?sep=([^\r\n"])"?[,;\t]*(?=[\r\n]|$)/i;

/** The beginning of a file's text. */
export interface Head {
  text: string;
  whole: boolean;
}

/** A dialect, with the file's first records as it reads them. */
export interface Trial {
  dialect: Dialect;
  records: CsvRecord[];
}

/** A trial's rows from its header on, and how many are as wide as that. */
interface Score {
  trial: Trial;
  rows: CsvRecord[];
  fitting: number;
  /** Its header is in doubt. */
  hasRival: boolean;
}

/** Works out whatever the options leave open. DuckDB's own sniffer drops rows. */
export function findDialect(input: FormatInput, head: Head): Trial {
  const { delimiter, quote = '"', escape } = input.options;
  const announced = SEP_LINE.exec(head.text)?.[1];
  logSkipped(input, announced ? 1 : 0, '"sep=" line');
  const attempt = (dialect: Dialect): Trial => {
    const records = new RecordReader(input, dialect).read(head.text, head.whole, LAYOUT_ROWS);
    return { dialect, records: records.filter(({ line }) => !announced || line > 1) };
  };
  const attemptWith = (delimiters: string[]): Trial => {
    const usual = attempt({ delimiters, quote, escape: escape || quote, spaced: false });
    if (escape || !faults(usual) || !head.text.includes(`\\${quote}`)) return usual;
    const backslashed = attempt({ ...usual.dialect, escape: '\\' });
    return faults(backslashed) ? usual : backslashed;
  };

  const given = [delimiter ?? announced ?? []].flat();
  if (given.some((each) => [quote, escape].some((mark) => mark && each.includes(mark)))) {
    const rule = 'The delimiter must differ from the quote and escape.';
    if (delimiter) throw new ScriptError('BAD_ARGUMENT', rule);
    throw new ScriptError(
      'BAD_FILE',
      `${input.content.label}, line 1 is "sep=${announced}". ${rule}`,
    );
  }
  const present = DELIMITERS.filter(
    (each) => (each === ',' || head.text.includes(each)) && each !== quote && each !== escape,
  );
  const trial = given.length
    ? attemptWith(given)
    : (best(
        input,
        present.map((each) => attemptWith([each])),
      ) ?? oneColumn(input, attemptWith));
  return isSpaced(trial) ? attempt({ ...trial.dialect, spaced: true }) : trial;
}

function faults({ records }: Trial): number {
  return records.filter(({ fault }) => fault).length;
}

/** The trial under which most rows are as wide as the header, if any gives several columns. */
function best(input: FormatInput, trials: Trial[]): Trial | undefined {
  const { header, skipRows } = input.options;
  const all = trials.flatMap((trial): Score[] => {
    const records = withoutFooter(input, trial.records);
    const first = records.findIndex(extent);
    const choice =
      header === false || skipRows !== undefined ? { at: first } : chooseHeader(records);
    const rows = records.slice(Math.max(choice.rival ?? choice.at, 0)).filter(extent);
    const width = rows[0]?.cells.length ?? 0;
    // One row with a separator below a row with none is a value with that character in it.
    if (width < 2 || (choice.rival !== undefined && rows.length < 2)) return [];
    const fitting = rows.filter(
      (row) => !row.fault && row.cells.length >= extent(rows[0]!) && extent(row) <= width,
    );
    return [{ trial, rows, fitting: fitting.length, hasRival: choice.rival !== undefined }];
  });
  // The lines of a quoted value may look like a table of their own, far down in the file.
  const isFlawless = ({ trial, fitting }: Score): boolean =>
    fitting > 1 && fitting === trial.records.filter(extent).length;
  const scored = all.some(isFlawless) ? all.filter(({ hasRival }) => !hasRival) : all;
  const fewest = Math.min(...scored.map(({ trial }) => faults(trial)));
  const soundest = scored.filter(({ trial }) => faults(trial) === fewest);
  const most = Math.max(...soundest.map(({ fitting }) => fitting));
  const leaders = soundest.filter(({ fitting }) => fitting === most);
  if (!leaders.length || markOf(leaders[0]!) === '\t') return leaders[0]?.trial;

  if (leaders.length === 1) {
    // Decimal commas in a title or a footer can put the comma a little ahead.
    const close = soundest.filter(
      ({ rows, fitting }) =>
        fitting === most || (fitting >= most * NEARLY && couldBeNames(rows[0]!)),
    );
    return (onlyClean(close) ?? leaders[0]!).trial;
  }
  const clean = onlyClean(leaders);
  if (clean) return clean.trial;
  throw new ScriptError(
    'AMBIGUOUS',
    `${input.content.label} may be separated by "${leaders.map(markOf).join('" or by "')}". Give delimiter.`,
  );
}

function markOf({ trial }: Score): string {
  return trial.dialect.delimiters[0]!;
}

/** The one that leaves none of their separators in its cells. */
function onlyClean(scores: readonly Score[]): Score | undefined {
  if (scores.length < 2) return undefined;
  const marks = scores.map(markOf);
  // A comma before a space is punctuation, and one inside a number is its mark.
  const isLeftOver = (cell: string): boolean =>
    marks.some((mark) => cell.replaceAll(', ', '').includes(mark)) && !valueKind(cell);
  const clean = scores.filter(({ rows }) => !rows.some(({ cells }) => cells.some(isLeftOver)));
  return clean.length === 1 ? clean[0] : undefined;
}

/** Rows that have a separator where the header has none are ragged, unless it is a decimal comma. */
function oneColumn(input: FormatInput, attemptWith: (delimiters: string[]) => Trial): Trial {
  const commas = attemptWith([',']);
  const top = commas.records.find(extent)?.text ?? '';
  const rare = RARE_DELIMITERS.filter((each) => top.indexOf(each) > 0)
    .map((each) => attemptWith([each]))
    .find(({ records }) => isEven(records.filter(extent).map(({ cells }) => cells.length)));
  if (rare) return rare;
  const split = commas.records.filter(({ cells }) => cells.length > 1);
  if (split.length) {
    const numeric = split.every(({ text }) => /^ *-?\d[\d. ]*,\d+ *$/.test(text));
    return numeric ? attemptWith([';']) : commas;
  }
  const tabular = DELIMITERS.map((each) => attemptWith([each])).find(({ records }) => {
    const wide = records.filter(({ cells }) => cells.length > 1).length;
    return wide > 1 && wide >= records.filter(extent).length - 2 && wide * 2 > records.length;
  });
  if (!tabular) warnOfColumns(input, commas.records.filter(extent));
  return tabular ?? commas;
}

/** Whether several rows all have the same number of fields, and more than one. */
function isEven(widths: readonly number[]): boolean {
  return widths.length > 1 && widths.every((width) => width > 1 && width === widths[0]);
}

/** Each line is a value, though it looks like a row of some other kind of file. */
function warnOfColumns({ run, content }: FormatInput, records: readonly CsvRecord[]): void {
  const lines = records.map(({ cells }) => cells.join().trim());
  const parted = (gap: RegExp): boolean => isEven(lines.map((line) => line.split(gap).length));
  const words = lines.at(-1)?.split(' ') ?? [];
  const isTelling =
    words.some(valueKind) || (words.length > 2 && lines.length > 2 && /\d/.test(lines.at(-1)!));
  const isAligned = lines.slice(0, 2).every((line) => /\S  +\S|--- ---/.test(line));
  const isPadded = records.every(
    ({ text }) => text.length === records[0]!.text.length && text.includes('  '),
  );
  const hint = parted(/[,;\t]/)
    ? 'If each line was quoted whole, have the file saved again without that'
    : lines.length > 1 && (isAligned || (isPadded && /^\d/.test(lines[0]!)))
      ? 'If spaces line up its columns, give format: "fixed"'
      : isTelling && parted(/ /) && 'If spaces separate its columns, give delimiter: " "';
  if (hint) run.log.warn(`${content.label} is read as one column. ${hint}.`);
}

/** Whether a space follows the separators in the header, and every one before an unquoted value. */
function isSpaced({ dialect: { delimiters, quote }, records }: Trial): boolean {
  if (delimiters.some((each) => each.includes(' '))) return false;
  const followersOf = ({ text }: CsvRecord): string[] => {
    const unquoted = quote ? text.split(quote).filter((_, index) => index % 2 === 0) : [text];
    return delimiters
      .flatMap((each) => unquoted.join(quote).split(each).slice(1))
      .filter((follower) => follower && follower[0] !== quote);
  };
  const width = Math.max(...records.map(({ cells }) => cells.length));
  const rows = records.filter(({ cells }) => cells.length >= Math.max(2, width - 1));
  const followers = rows.map(followersOf);
  return !!followers[0]?.length && followers.flat().every((text) => text.startsWith(' '));
}
