import { readFile } from 'node:fs/promises';
import { damaged, locked } from '../../../reading/damage.ts';
import type { Content } from '../../../reading/format.ts';
import type { Cell, Sheet } from '../sheet.ts';
import { type Book, EOF, isBof, readBook, type SheetEntry } from './book.ts';
import { CELL_RECORDS, CellReader } from './cells.ts';
import { RecordFault, Records } from './records.ts';

const COMPOUND_FILE = 0xd0;
/** An .xlsx with a password is a compound file too, with the first of these. */
const STREAMS = ['EncryptedPackage', 'Workbook', 'Book'];
const BOF_OF_EXCEL_2 = 0x09;

/** The sheets of a workbook in Excel's older, binary format, whose bytes are held whole. */
export async function xlsSheets({ localPath, label }: Content): Promise<Sheet[]> {
  try {
    const stream = await recordsOf(await readFile(localPath), label);
    const book = await readBook(stream, label);
    return book.sheets.map((entry) => sheetOf(stream, book, entry, label));
  } catch (error) {
    throw placed(error, label);
  }
}

function placed(error: unknown, label: string): unknown {
  return error instanceof RecordFault ? damaged(label, 'a workbook', error.message) : error;
}

/** Since Excel 5, the records are one stream of a compound file. */
async function recordsOf(bytes: Buffer, label: string): Promise<Buffer> {
  if (bytes[0] !== COMPOUND_FILE) return bytes;
  const { default: cfb } = await import('cfb');
  const [encrypted, ...streams] = await Promise.try(() => {
    const file = cfb.read(bytes, { type: 'buffer' });
    return STREAMS.map((name) => cfb.find(file, `/${name}`)?.content);
  }).catch(() => {
    throw new RecordFault('its directory is broken');
  });
  if (encrypted) throw locked(label);
  const stream = streams.find(Boolean);
  if (!stream) throw new RecordFault('it has no stream of sheets');
  return Buffer.isBuffer(stream) ? stream : Buffer.from(stream);
}

function sheetOf(stream: Buffer, book: Book, entry: SheetEntry, label: string): Sheet {
  const { name, hidden, start } = entry;
  const records = new Records(stream);
  let rows: (number[] | undefined)[] | undefined;

  function eachRow(visit: Parameters<Sheet['eachRow']>[0]): void {
    rows ??= findRows(records, start);
    const reader = new CellReader(records, book, records.seek(start) === BOF_OF_EXCEL_2);
    for (let at = 0; at < rows.length; at++) {
      const cells: (Cell | undefined)[] = [];
      for (const place of rows[at] ?? []) reader.read(place, cells);
      if (cells.some(Boolean) && visit({ line: at + 1, cells }) === false) return;
    }
  }

  return {
    name,
    hidden,
    async eachRow(visit) {
      try {
        eachRow(visit);
      } catch (error) {
        throw placed(error, label);
      }
    },
  };
}

/** Where each row's records start. Programs other than Excel write them in any order. */
function findRows(records: Records, start: number): (number[] | undefined)[] {
  if (!isBof(records.seek(start))) throw new RecordFault('a sheet is not where it is said to be');
  const rows: (number[] | undefined)[] = [];
  // A chart on the sheet has records of its own, with the numbers that it shows.
  for (let depth = 1; depth;) {
    const kind = records.next();
    if (CELL_RECORDS.has(kind)) {
      if (depth === 1) (rows[records.word()] ??= []).push(records.start);
    } else if (kind === EOF) depth--;
    else if (isBof(kind)) depth++;
  }
  return rows;
}
