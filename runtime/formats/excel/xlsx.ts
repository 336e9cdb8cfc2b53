import { builtInShowing, type Showing, showingOf } from './numbers.ts';
import type { Sheet } from './sheet.ts';
import { type Book, CellVisitor } from './xlsx-cells.ts';
import { localName, type XlsxPackage } from './xlsx-package.ts';
import { readStrings, unescapeText } from './xlsx-texts.ts';

const isSet = (flag?: string): boolean => flag === '1' || flag === 'true';

/** The sheets of an `.xlsx`, each streamed when its rows are asked for. */
export async function xlsxSheets(parts: XlsxPackage): Promise<Sheet[]> {
  const main = (await parts.relationships('')).find(({ type }) => type === 'officeDocument');
  const workbook = main?.part ?? 'xl/workbook.xml';
  if (workbook.endsWith('.bin')) throw parts.damaged('it is in the binary .xlsb format');
  const related = await parts.relationships(workbook);
  const partOf = (wanted: string): string | undefined =>
    related.find(({ type, part }) => type === wanted && parts.has(part))?.part;

  let from1904 = false;
  let recalculates = false;
  let book: Promise<Book> | undefined;
  const readBook = async (): Promise<Book> => ({
    from1904,
    recalculates,
    strings: await readStrings(parts, partOf('sharedStrings')),
    showings: await readShowings(parts, partOf('styles')),
  });

  const sheets: Sheet[] = [];
  await parts.eachElement(workbook, (element, attributes, parent) => {
    if (element === 'workbookPr') from1904 ||= isSet(attributes.date1904);
    if (element === 'calcPr') recalculates = isSet(attributes.fullCalcOnLoad);
    if (element !== 'sheet' || parent !== 'sheets') return;
    const name = unescapeText(attributes.name ?? '');
    const id = Object.entries(attributes).find(([key]) => localName(key) === 'id')?.[1];
    const link = related.find((relationship) => relationship.id === id);
    if (link ? link.type !== 'worksheet' : attributes.state === 'veryHidden') return;
    if (!link) throw parts.damaged(`the sheet "${name}" has no part`);
    sheets.push({
      name,
      hidden: (attributes.state ?? 'visible') !== 'visible',
      async eachRow(visit) {
        const cells = new CellVisitor(await (book ??= readBook()), visit);
        await parts.scan(link.part, cells, () => cells.done);
      },
    });
  });
  return sheets;
}

/** What each of the workbook's cell styles shows a number as. */
async function readShowings(parts: XlsxPackage, part: string | undefined): Promise<Showing[]> {
  const custom = new Map<number, Showing>();
  const formats: number[] = [];
  if (!part) return [];
  await parts.eachElement(part, (name, { numFmtId = '0', formatCode = '' }, parent) => {
    if (parent === 'numFmts') custom.set(Number(numFmtId), showingOf(formatCode));
    if (name === 'xf' && parent === 'cellXfs') formats.push(Number(numFmtId));
  });
  return formats.map((id) => custom.get(id) ?? builtInShowing(id));
}
