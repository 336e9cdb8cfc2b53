import { open } from 'node:fs/promises';
import { ScriptError } from '../../errors.ts';
import type { Content } from '../../reading/format.ts';
import { withZip } from '../../unpacking/zip.ts';
import type { Sheet } from './sheet.ts';
import { xlsSheets } from './xls/xls.ts';
import { XlsxPackage } from './xlsx-package.ts';
import { xlsxSheets } from './xlsx.ts';

/** A compound file, or the bare records of Excel 2 to 4. */
const XLS_START = /^(d0cf11e0|090[0248])/;

/** Lends a workbook's sheets. Its first bytes tell its format, as its name often lies. */
export async function withSheets<T>(
  content: Content,
  use: (sheets: Sheet[]) => Promise<T>,
): Promise<T> {
  await using file = await open(content.localPath);
  const { size } = await file.stat();
  const { buffer: start } = await file.read(Buffer.alloc(64));
  if (XLS_START.test(start.toString('hex'))) return await use(await xlsSheets(content));
  if (start.toString().startsWith('PK')) {
    return await withZip(content, 'a workbook', async (members) =>
      use(await xlsxSheets(new XlsxPackage(content, size, members))),
    );
  }
  if (!size) throw new ScriptError('EMPTY_FILE', `${content.label} is empty.`);
  const wayOut = start.toString().trim().startsWith('<')
    ? 'It is HTML or XML: open it in Excel and save it as .xlsx.'
    : 'If it is text with separators, give the option format: "csv".';
  throw new ScriptError('BAD_FILE', `${content.label} is not an Excel workbook. ${wayOut}`);
}
