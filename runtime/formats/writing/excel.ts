import { createWriteStream } from 'node:fs';
import { rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { ScriptError } from '../../errors.ts';
import { quoteText } from '../../tables/engine.ts';
import { MAX_SHEET_ROWS } from '../excel/address.ts';
import { rowMarkup } from './excel-cells.ts';
import { fixedParts, MAIN_NAMESPACE, SHEET_PATH } from './excel-parts.ts';
import { copyTo, type ExportJob, VERBATIM, type Writer } from './writer.ts';

const MAX_CELL_LENGTH = 32_767;
/** In characters. In a narrower column Excel shows a timestamp as ########. */
const COLUMN_WIDTH = 19;

/** DuckDB spells the sheet's XML, so that no row passes through JavaScript. */
export const writeExcel: Writer = async (job, { header = true, sheet = 'Sheet1' }) => {
  await assertFits(job, MAX_SHEET_ROWS - Number(header));
  const markup = `${job.target}.xml`;
  try {
    await copyTo({ ...job, target: markup }, selectSheet(job, header), VERBATIM);
    const { ZipFile } = await import('yazl');
    const zip = new ZipFile();
    for (const [path, xml] of Object.entries(fixedParts(sheet))) {
      zip.addBuffer(Buffer.from(xml), path);
    }
    zip.addFile(markup, SHEET_PATH, { compressionLevel: 1 });
    zip.end();
    const output = createWriteStream(job.target);
    zip.on('error', (error) => output.destroy(error));
    await pipeline(zip.outputStream, output);
  } finally {
    await rm(markup, { force: true });
  }
};

function selectSheet({ columns, from }: ExportJob, header: boolean): string {
  const names = columns.map(({ name }, index) => `${quoteText(name)} AS c${index}`);
  const headerRow = `SELECT ${rowMarkup(columns.map(() => 'STRING'))}
    FROM (SELECT ${names.join(', ')}, '1' AS place)`;
  const widths = `<col min="1" max="${columns.length}" width="${COLUMN_WIDTH}" customWidth="1"/>`;
  return [
    `SELECT '<worksheet xmlns="${MAIN_NAMESPACE}"><cols>${widths}</cols><sheetData>'`,
    ...(header ? [headerRow] : []),
    `SELECT ${rowMarkup(columns.map(({ type }) => type))}
      FROM (SELECT *, (row_number() OVER () + ${Number(header)})::VARCHAR AS place FROM ${from})`,
    "SELECT '</sheetData></worksheet>'",
  ].join(' UNION ALL ');
}

async function assertFits(
  { connection, columns, from }: ExportJob,
  maxRows: number,
): Promise<void> {
  const lengths = columns.map(({ type }, index) => {
    if (type === 'BINARY') return `max(length(to_base64(c${index})))`;
    return type === 'STRING' ? `max(length(c${index}))` : '0';
  });
  const result = await connection.runAndReadAll(`SELECT count(*), ${lengths.join()} FROM ${from}`);
  const [rows, ...longest] = result.getRows()[0]!.map(Number);
  if (rows! > maxRows) {
    throw new ScriptError(
      'BAD_VALUE',
      `The table has ${rows} rows, and an Excel sheet holds ${maxRows}. Write CSV or Parquet.`,
    );
  }
  const tooLong = longest.findIndex((length) => length > MAX_CELL_LENGTH);
  if (tooLong < 0) return;
  throw new ScriptError(
    'BAD_VALUE',
    `Column "${columns[tooLong]!.name}" has a value of ${longest[tooLong]} characters, and an ` +
      `Excel cell holds ${MAX_CELL_LENGTH}. Write CSV or Parquet.`,
  );
}
