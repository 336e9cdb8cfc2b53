// What a workbook's sheets share: its texts, cell formats, date system and list of sheets.
import { locked } from '../../../reading/damage.ts';
import { builtInShowing, type Showing, showingOf } from '../numbers.ts';
import { type Cell, textCell } from '../sheet.ts';
import { RecordFault, Records } from './records.ts';

const BOF = new Set([0x009, 0x209, 0x409, 0x809]);
export const EOF = 0x0a;

/** A number is that of the last version of Excel's format that has the record. */
const kinds = {
  password: 0x2f,
  codePage: 0x42,
  dateSystem: 0x22,
  sheet: 0x85,
  texts: 0xfc,
  format3: 0x1e,
  format: 0x41e,
  style3: 0x243,
  style4: 0x443,
  style: 0xe0,
};

const versions: Record<number, number> = { 0x500: 5, 0x600: 8 };
const contents = { globals: 0x05, workspace: 0x100 };
const sheetTypes = { chart: 2, module: 6 };
const WINDOWS_LATIN = 1252;
/** Excel's own numbers for code pages. */
const codePages: Record<number, string> = {
  367: '1252',
  1200: '1252',
  32_768: 'macintosh',
  32_769: '1252',
  65_001: 'utf8',
};

export interface SheetEntry {
  name: string;
  hidden: boolean;
  /** Where its records start. */
  start: number;
}

export interface Book {
  sheets: SheetEntry[];
  from1904: boolean;
  texts: (Cell | undefined)[];
  /** By a cell's style; in Excel 2, by its format. */
  showings: Record<'style' | 'format', (index: number) => Showing>;
  /** Reads a text of this length. */
  text(records: Records, length: number): string;
}

export function isBof(kind: number): boolean {
  return BOF.has(kind);
}

export async function readBook(stream: Buffer, label: string): Promise<Book> {
  const records = new Records(stream);
  if (!isBof(records.next())) throw new RecordFault('it starts with another record');
  const version = (records.kind === 0x809 && versions[records.word()]) || 4;
  records.seek(0);
  records.skip(2);
  const content = records.word();
  if (content === contents.workspace && version < 5) {
    throw new RecordFault('it is a workspace of Excel 4');
  }

  // The code page may come after texts, so those are read once it is known.
  const places = new Map<number, number[]>(Object.values(kinds).map((kind) => [kind, []]));
  while (records.next() !== EOF) places.get(records.kind)?.push(records.start);
  const each = <T>(kind: number, read: () => T): T[] =>
    places.get(kind)!.map((start) => (records.seek(start), read()));
  if (places.get(kinds.password)!.length) throw locked(label);

  const [page = WINDOWS_LATIN] = each(kinds.codePage, () => records.word());
  const decode = version < 8 ? await decoderOf(page) : null;
  const text: Book['text'] = (from, length) =>
    decode ? decode(from.bytes(length)) : from.unicode(length);

  function readSheetEntry(): SheetEntry[] {
    const [start, state, type] = [records.long() >>> 0, records.byte(), records.byte()];
    if (type === sheetTypes.chart || type === sheetTypes.module) return [];
    return [{ start, hidden: (state & 0x03) > 0, name: text(records, records.byte()) }];
  }

  function readTexts(): Book['texts'] {
    records.skip(4);
    const texts: Book['texts'] = [];
    // Some writers count more texts than they have.
    for (let count = records.long(); count > 0 && records.hasMore(); count--) {
      texts.push(textCell(text(records, records.word())));
    }
    return texts;
  }

  // Before Excel 5, a format's number is its place in the file.
  const custom = new Map(
    [
      ...each(kinds.format3, () => [0, text(records, records.byte())] as const),
      ...each(kinds.format, () => {
        const id = records.word();
        return [id, text(records, version < 8 ? records.byte() : records.word())] as const;
      }),
    ].map(([id, code], place) => [version < 5 ? place : id, showingOf(code)]),
  );
  const format = (id: number): Showing => custom.get(id) ?? builtInShowing(id);
  const styles = [
    ...[kinds.style3, kinds.style4].flatMap((kind) => each(kind, () => records.word() >> 8)),
    ...each(kinds.style, () => records.long() >>> 16),
  ].map(format);

  return {
    sheets:
      content === contents.globals
        ? each(kinds.sheet, readSheetEntry).flat()
        : [{ name: 'Sheet1', hidden: false, start: 0 }],
    from1904: each(kinds.dateSystem, () => records.word()).includes(1),
    texts: each(kinds.texts, readTexts)[0] ?? [],
    showings: { format, style: (index) => styles[index] ?? 'number' },
    text,
  };
}

/** Before Excel 97, text is in the code page of the machine that saved it. */
async function decoderOf(page: number): Promise<(bytes: Buffer) => string> {
  const { default: iconv } = await import('iconv-lite');
  const encoding = codePages[page] ?? String(page);
  if (!iconv.encodingExists(encoding)) {
    throw new RecordFault(`its text is in the unknown code page ${page}`);
  }
  return (bytes) => iconv.decode(bytes, encoding);
}
