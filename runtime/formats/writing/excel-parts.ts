const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const SPREADSHEET = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

export const MAIN_NAMESPACE = `${SCHEMAS}/spreadsheetml/2006/main`;
export const SHEET_PATH = 'xl/worksheets/sheet1.xml';

function relationships(targets: Record<string, string>): string {
  const links = Object.entries(targets).map(
    ([type, target]) =>
      `<Relationship Id="${type}" Type="${RELATIONS}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${links.join('')}</Relationships>`;
}

/** Everything in a workbook of one sheet but the sheet, by its path in the zip. */
export function fixedParts(sheetName: string): Record<string, string> {
  const name = sheetName.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
      <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
      <Default Extension="xml" ContentType="application/xml"/>
      <Override PartName="/xl/workbook.xml" ContentType="${SPREADSHEET}.sheet.main+xml"/>
      <Override PartName="/xl/styles.xml" ContentType="${SPREADSHEET}.styles+xml"/>
      <Override PartName="/${SHEET_PATH}" ContentType="${SPREADSHEET}.worksheet+xml"/>
    </Types>`,
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
    'xl/_rels/workbook.xml.rels': relationships({
      worksheet: 'worksheets/sheet1.xml',
      styles: 'styles.xml',
    }),
    'xl/workbook.xml': `<workbook xmlns="${MAIN_NAMESPACE}" xmlns:r="${RELATIONS}">
      <sheets><sheet name="${name}" sheetId="1" r:id="worksheet"/></sheets>
    </workbook>`,
    'xl/styles.xml': `<styleSheet xmlns="${MAIN_NAMESPACE}">
      <numFmts count="2">
        <numFmt numFmtId="164" formatCode="yyyy-mm-dd"/>
        <numFmt numFmtId="165" formatCode="yyyy-mm-dd hh:mm:ss"/>
      </numFmts>
      <fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>
      <fills count="2">
        <fill><patternFill patternType="none"/></fill>
        <fill><patternFill patternType="gray125"/></fill>
      </fills>
      <borders count="1"><border/></borders>
      <cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
      <cellXfs count="3">
        <xf numFmtId="0" xfId="0"/>
        <xf numFmtId="164" xfId="0" applyNumberFormat="1"/>
        <xf numFmtId="165" xfId="0" applyNumberFormat="1"/>
      </cellXfs>
      <cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
    </styleSheet>`,
  };
}
