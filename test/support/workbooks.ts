import * as xlsx from '@e965/xlsx';

/** A workbook with these sheets of rows: an `.xlsx` unless `writing` says otherwise. */
export function workbookOf(
  sheets: Record<string, unknown[][]>,
  writing: xlsx.WritingOptions = {},
  settings: xlsx.WBProps = {},
): Buffer {
  const book = xlsx.utils.book_new();
  for (const [title, rows] of Object.entries(sheets)) {
    xlsx.utils.book_append_sheet(book, xlsx.utils.aoa_to_sheet(rows), title);
  }
  return xlsx.write(
    { ...book, Workbook: settings },
    { type: 'buffer', bookType: 'xlsx', ...writing },
  );
}
