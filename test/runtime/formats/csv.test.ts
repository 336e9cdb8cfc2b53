import { describe, expect, test } from 'vitest';
import { read, refusal } from '../../support/in-process.ts';

const clean = {
  names: ['sku', 'bin', 'qty'],
  types: ['STRING', 'STRING', 'INT'],
  rows: [
    ['K1', 'top', '3'],
    ['K2', null, '14'],
  ],
};
const BODY = 'sku,bin,qty\nK1,top,3\nK2,,14\n';

describe('a file as people save it gives the clean table', () => {
  test.each([
    ['commas', BODY],
    ['semicolons', BODY.replaceAll(',', ';')],
    ['tabs', BODY.replaceAll(',', '\t')],
    ['bars', BODY.replaceAll(',', '|')],
    ['a sep= line', `sep=^\r\n${BODY.replaceAll(',', '^')}`],
    ['CRLF', BODY.replaceAll('\n', '\r\n')],
    ['CR', BODY.replaceAll('\n', '\r')],
    ['CR CR LF', BODY.replaceAll('\n', '\r\r\n')],
    ['mixed line ends', 'sku,bin,qty\r\nK1,top,3\nK2,,14\r'],
    ['no last line end', BODY.trimEnd()],
    ['a DOS end-of-file mark', `${BODY}\x1a`],
    ['that mark after the last value', `${BODY.trimEnd()}\x1a`],
    ['carets', BODY.replaceAll(',', '^')],
    ['tildes', BODY.replaceAll(',', '~')],
    ['control characters', BODY.replaceAll(',', '\x01')],
    ['dashes under the header', BODY.replace('\n', '\n---,---,--\n')],
    ['a ruled header', BODY.replaceAll(',', '|').replace('\n', '\n---+---+---\n')],
    ['a byte-order mark', `\ufeff${BODY}`],
    ['a byte-order mark before a quote', `\ufeff"sku"${BODY.slice(3)}`],
    ['spaces after separators', 'sku, bin, qty\nK1, "top", 3\nK2, , 14\n'],
    ['spaces after separators, but for quotes', 'sku, bin, qty\nK1,"top", 3\nK2,, 14\n'],
    ['all fields quoted', '"sku","bin","qty"\n"K1","top","3"\n"K2","","14"\n'],
    ['a title', `Stock\n${BODY}`],
    ['a title with a comma', `Stock, by bin\n\n${BODY}`],
    ['a title with an open quote', `"Stock\n\n${BODY}`],
    ['a padded title', `Stock report,,\n,,\n${BODY}`],
    ['export details', `Exported by,Ann\nDate,2024-01-31\n${BODY}`],
    ['padded export details', `Report,,\nExported by,Ann,\nRows,2,\n,,\n${BODY}`],
    ['comment lines on top', `# made 2024-01-31\n# by hand\n${BODY}`],
    ['blank rows', '\n\nsku,bin,qty\n\nK1,top,3\n  \nK2,,14\n\n\n'],
    ['rows of bare separators', 'sku,bin,qty\n,,\nK1,top,3\n , ,\nK2,,14\n,,\n'],
    ['an empty last column', BODY.replaceAll('\n', ',\n')],
    ['an empty first column', ',sku,bin,qty\n,K1,top,3\n,K2,,14\n'],
    ['a separator after each row', 'sku,bin,qty\nK1,top,3,\nK2,,14,\n'],
    ['a separator after the header', 'sku,bin,qty,\nK1,top,3\nK2,,14\n'],
    ['padded names', ' sku ,bin  , qty\nK1,top,3\nK2,,14\n'],
  ])('%s', async (_, text) => {
    expect(await read(text)).toMatchObject(clean);
  });

  test.each([
    [{ skipRows: 2 }, `a,b,c\n1,2,3\n${BODY}`],
    [{ skipFooterRows: 2 }, `${BODY}\nTotal,,17\nEnd\n\n`],
    [{ skipFooterRows: 1 }, `${BODY}"Total\nof all"\n`],
    [{ commentTokens: ['#'] }, '#a,b,"c\nsku,bin,qty\nK1,top,3\n#K3,low,1\nK2,,14\n'],
    [{ commentTokens: ['#'] }, 'sku,bin,qty\nK1,top,3\n#K3,low,1\nK2,,14\n'],
    [{ delimiter: ['|', ';'] }, 'sku|bin;qty\nK1;top|3\nK2||14\n'],
    [{ delimiter: '::' }, BODY.replaceAll(',', '::')],
    [{ delimiter: ' ' }, 'sku bin qty\nK1 "top" 3\nK2  14\n'],
    [{ quote: "'" }, "sku,bin,qty\n'K1','top',3\nK2,,14\n"],
    [{ nullValues: ['NA'], trim: true }, 'sku,bin,qty\nK1 ,\ttop,3\nK2, NA,14\n'],
    [{ encoding: 'utf-16le' }, Buffer.from(`\ufeff${BODY}`, 'utf16le')],
    [{ encoding: 'utf-16be' }, Buffer.from(`\ufeff${BODY}`, 'utf16le').swap16()],
    [{ columns: ['SKU', 'bin', 'qty'] }, 'qty,x,bin,sku\n3,a,top,K1\n14,b,,K2\n'],
  ])('with %j', async (options, text) => {
    expect(await read(text, options)).toMatchObject(clean);
  });
});

test.each([
  ['inch marks', 'a,b\nx,3" nail\ny,5" bolt\n', ['3" nail', '5" bolt']],
  ['a quotation that starts a value', 'a,b\nx,"Big" Al\n', ['"Big" Al']],
  ['two quotations', 'a,b\nx,"one" "two"\ny," "\n', ['"one" "two"', ' ']],
  ['doubled quotes', 'a,b\nx,"say ""hi"", then"\n', ['say "hi", then']],
  ['backslashed quotes', 'a,b\nx,"say \\"hi\\", then"\n', ['say "hi", then']],
  [
    'a backslash that escapes nothing',
    'a,b\nx,"\\"q\\", r"\ny,"C:\\dir\\\\"\n',
    ['"q", r', 'C:\\dir\\'],
  ],
  ['carets before names', '^A\n^B\n^C\n', ['^B', '^C']],
  ['a caret in only some lines', 'x^y\n2^3\n8\n', ['2^3', '8']],
  ['a backslash before a closing quote', 'a,b\nx,"C:\\"\ny,"D:\\"\n', ['C:\\', 'D:\\']],
  ['line breaks', 'a,b\r\nx,"1\r\n\r\n2\n3"\r\n', ['1\r\n\r\n2\n3']],
  ['a header with breaks and tabs', `"\t\na\t\nb\t\nc",b\nx,y\n`, ['y']],
  ['quotes in a spaced file', `a, b\nx,"1 ""2"""\ny, z\n`, [`1 "2"`, 'z']],
  ['spaces', 'a,b\nx, in \ny,out\n', [' in ', 'out']],
  ['a row that starts with #', 'a,b\n#1,x\n#2,y\n', ['x', 'y']],
  ['one column with a semicolon', 'note\nwet;cold\n', ['wet;cold']],
  ['one column of decimal commas', 'price\n1,5\n2\n', ['1.5', '2.0']],
  ['commas in a file of semicolons', 'Name, first;Price, net\nLi, Bo;1,5\n', ['1.5']],
])('keeps %s', async (_, text, values) => {
  expect((await read(text)).rows.map((row) => row.at(-1))).toEqual(values);
});

test('windows-1252 has its own characters', async () => {
  const bytes = Buffer.from('a\n\x80 \xe9\x93\n', 'latin1');
  expect((await read(bytes, { encoding: 'windows-1252' })).rows).toEqual([['€ é“']]);
});

test('blank and repeated names are mended without taking a name that the file has', async () => {
  const { names } = await read('a,,A,a_2,"two\nlines"\n1,2,3,4,5\n');
  expect(names).toEqual(['a', 'column2', 'A_3', 'a_2', 'two\nlines']);
});

test.each([
  ['an index column', ',name\nx,Ann\n1,2\n', 2],
  ['a sparse header', 'id,,,note\nx,y,z,w\n1,2,3,4\n', 2],
  ['a sparse first row', 'a,b,c\nx,,\nu,v,w\n1,2,3\n', 3],
  ['semicolons in lists of numbers', `id,refs\n${'1,2;3\n'.repeat(9)}`, 9],
  ['years for names', 'Sales\nland,2023,2024\nPeru,1,2\n', 1],
  ['only a header', 'a,b\n', 0],
  ['only a header with no line end', 'a,b', 0],
])('no row is lost with %s', async (_, text, count) => {
  expect((await read(text)).rows).toHaveLength(count);
});

test('header: false names the columns by their place', async () => {
  expect(await read('\n1;2,5;\n3;4,5;\n', { header: false })).toMatchObject({
    names: ['column1', 'column2', 'column3'],
    rows: [
      ['1', '2.5', null],
      ['3', '4.5', null],
    ],
    lines: [2, 3],
  });
});

test.each([0, 300])('a stray quote swallows no rows, after %i sound ones', async (count) => {
  const text = `n\tsong\tmin\n${'0\tx\t1\n'.repeat(count)}1\t"Tis\t5\n2\tOn\t6\n3\tMix 12"\t7\n`;
  expect(await refusal(read(text))).toMatch(
    new RegExp(`^AMBIGUOUS: .*lines ${count + 2} to ${count + 4} .*quote: ""`),
  );
  expect((await read(text, { quote: '' })).rows).toHaveLength(count + 3);
  expect((await read(text, { quote: '"' })).rows).toHaveLength(count + 1);
});

test.each([
  ['day rain\n1 0.5\n2 0\n', 'delimiter: " "'],
  ['first last code\nLi Bo K-1\nWu An K-2\n', 'delimiter: " "'],
  ['1100815MILL LTD    \n22    0901180319001\n', 'format: "fixed"'],
  ['name   qty\nAnn      5\n', 'format: "fixed"'],
  ['"a,b"\n"1,x"\n', 'quoted whole'],
])('a file that is read as one column says what else it may be: %j', async (text, hint) => {
  expect((await read(text)).log).toContain(hint);
});

test('the tabs of a long quoted value do not make a table of their own', async () => {
  const trace = Array.from({ length: 30 }, (_, at) => `\tat step ${at}`).join('\n');
  const { names, rows } = await read(`id,job,log\n1,a,ok\n2,b,"failed\tbadly\n${trace}"\n3,c,ok\n`);
  expect([names, rows.length]).toEqual([['id', 'job', 'log'], 3]);
});

test('names of two words are one column, with no warning', async () => {
  expect((await read('Full name\nLi Bo\nWu An\n')).log).toBe('');
});

test('a sep= line that names the quote is the fault of the file', async () => {
  expect(await refusal(read("sep='\na'b\n", { quote: "'" }))).toMatch(/^BAD_FILE: .*csv, line 1/);
});

test.each([
  'sku,bin,qty\nK1,top,3\nsku,bin,qty\nK2,,14\n',
  'sku,bin,qty\nsku,bin,qty\nK1,top,3\nK2,,14\nsku,bin,qty',
  '\ufeff"sku";"bin";"qty"\r\nK1;top;3\r\n\ufeff"sku";"bin";"qty"\r\nK2;;14\r\n',
  'sku,bin,qty,\nK1,top,3,\n\n sku , bin ,qty,\nK2,,14,\n',
])('files that were joined with their headers give one table: %j', async (text) => {
  const { log, ...table } = await read(text);
  expect(table).toMatchObject(clean);
  expect(log).toMatch(/skipped \d repeated header row/);
});

test('a header is found again far down a file, in any alphabet', async () => {
  const part = `größe,"Zoll ""ø"" innen"\n${'1,2.5\n'.repeat(9000)}`;
  const { types, lines } = await read(part + part);
  expect([types, lines.length, lines[9000]]).toEqual([['INT', 'DOUBLE'], 18_000, 9003]);
});

test.each([
  ['from,to\nhere,there\nfrom,to\n', {}, 2],
  ['word\nsword\nword\n', {}, 2],
  ['sku,bin,qty\nsku,bin,qty 2\nSKU,bin,qty\n', {}, 2],
  ['2023,2024,2025\n1,2,3\n2023,2024,2025\n', {}, 2],
  ['a,b,c\nx,y,z\na,b,c\n', { header: false }, 3],
  ['a,b,c\nx,y,z\na,b,c\n', { skipFooterRows: 1 }, 1],
  ['a, b, c\nx, y, z\na, b, c\n', { skipFooterRows: 1 }, 1],
])('a row that may be data is never taken for the header: %j', async (text, options, count) => {
  expect((await read(text, options)).rows).toHaveLength(count);
});

test('whatever is skipped is logged', async () => {
  const { log } = await read('Stock\n\na,b,\n1,2,\n,,\n3,4,\nEnd\n', { skipFooterRows: 1 });
  for (const part of [
    'line 1, above the header: "Stock"',
    '1 blank row',
    '1 footer',
    '1 empty col',
  ]) {
    expect(log).toContain(part);
  }
});

test.each([
  ['', /^EMPTY_FILE/],
  ['\ufeff\n \n', /^EMPTY_FILE/],
  ['a,b\n"x\ny",2\n\n3,4,5\n', /^BAD_ROW.*line 5: the row has 3 fields.*"3,4,5"/],
  ['a,b\n1,2\n3\n', /^BAD_ROW.*line 3: the row has 1 field/],
  ['a,b\n1,2,3\n4,5,6\n', /^BAD_ROW.*line 2/],
  ['a,b\nx,y,z\nu,v,w\n', /^BAD_ROW.*line 2/],
  ['a,b,c\n1,Li,x\n2,Li, Bo,\n', /^BAD_ROW.*line 3/],
  ['a,b\n1,2,\n3,4,5\n', /^BAD_ROW/],
  ['a,b\n1,"x\n2,y\n', /^BAD_ROW.*line 2: a quote/],
  ['a,b\n1,"x\n2,"y"\n', /^BAD_ROW.*line 2: a quote/],
  ['a,"b\n1,2\n', /line 1.*quote/],
  [`a,"b\n${'1,2\n'.repeat(99_999)}`, /line 1.*quote/],
  ['a,b\n1,"x," ",y"\n', /^BAD_ROW.*line 2/],
  ['Stock\n1;2;3\n4;5;6\n', /^BAD_ROW.*line 2.*skipRows/],
  ['name\nLi,Bo\nWu,An\n', /^AMBIGUOUS.*skipRows/],
  ['By,Ann\nDate,2024-01-31\n\nsku,qty\nK1,1\n', /^AMBIGUOUS.*skipRows: 0 or 3/],
  ['Sales by size,,\nland,36,38\nPeru,1,2\n', /^AMBIGUOUS.*skipRows: 0 or 1/],
  ['K1,3\nK2,4\n', /^AMBIGUOUS.*header: false/],
  ['a,b|c\nx,y|z\n', /^AMBIGUOUS.*delimiter/],
  [Buffer.from('a\nb\ncaf\xe9\n', 'latin1'), /^BAD_ENCODING.*line 3.*encoding/],
  [Buffer.from(`a\n${'b\n'.repeat(99_999)}\xe9\n`, 'latin1'), /^BAD_ENCODING.*line 100001/],
  [Buffer.from('\ufeffa,b\n1,2\n', 'utf16le'), /^BAD_ENCODING/],
  [Buffer.from('a,b\n1,2\n', 'utf16le'), /^BAD_ENCODING/],
  ['a,'.repeat(5000), /^INPUT_LIMIT.*columns/],
  [`a\n${'x'.repeat(2 ** 24 + 1)}`, /^INPUT_LIMIT.*line 2/],
])('refuses bad file %#', async (text, cause) => {
  expect(await refusal(read(text))).toMatch(cause);
});

test.each([1, 200])('many wide rows in %i files keep their order and lines', async (files) => {
  const count = 20_000 / files;
  const rest = `,${'x'.repeat(25)}`.repeat(10);
  const textOf = (_, file) =>
    `id,a,b,c,d,e,f,g,h,i,j\n${Array.from({ length: count }, (_, row) => `${file * count + row}${rest}\n`).join('')}`;
  const { rows, lines } = await read(Array.from({ length: files }, textOf), { columns: ['id'] });
  const astray = rows.filter(([id], i) => id !== String(i) || lines[i] !== 2 + (i % count));
  expect([rows.length, astray]).toEqual([20_000, []]);
});

test('a value past the 2 MB that DuckDB takes is read', async () => {
  const long = 'x\n'.repeat(1_500_000);
  const { rows, lines } = await read(`a,b\n1,"${long}"\n2,y\n`);
  expect([rows[0][1] === long, lines]).toEqual([true, [2, 1_500_003]]);
});

test('rows read are rows kept and rows rejected', async () => {
  const schema = [
    ['sku', 'STRING'],
    ['qty', 'INT'],
    ['day', 'DATE'],
  ];
  const text = 'sku,qty,day\nK1,1,\nK2,x,y\n"K3,3,\nK4\n"K\n5",5,\nK6,6,2024-02-30\n';
  const { lines, rejects } = await read(text, { schema, onBadRow: 'reject' });
  expect(lines).toEqual([2, 6]);
  expect(rejects.map((row) => row.slice(0, 3))).toEqual([
    [3, 'qty', 'x'],
    [4, null, '"K3,3,'],
    [5, null, 'K4'],
    [8, 'day', '2024-02-30'],
  ]);
  const strict = read(text, { schema, onBadRow: 'reject', maxRejects: 3 });
  expect(await refusal(strict)).toMatch(/^BAD_ROW.*maxRejects \(3\)/);
});

test('an unnamed last column stays if any of the files has a value in it', async () => {
  const { names, rows } = await read(['id,bin,\n1,top,x\n', 'id,bin,\r\n2,low,\r\n']);
  expect([names, rows[1]]).toEqual([
    ['id', 'bin', 'column3'],
    ['2', 'low', null],
  ]);
});

test.each([
  [`${BODY}\n\n`, {}],
  [`${BODY}\nend,of,list\n\n`, { skipFooterRows: 1 }],
  ['sku,bin,qty\n\n\n', {}],
])('the empty lines at the end of %j are logged', async (text, options) => {
  expect((await read(text, options)).log).toContain('skipped 2 blank rows');
});

test('a file with as many columns as it may have is read', async () => {
  const row = (cell) => Array.from({ length: 4096 }, (_, index) => cell(index)).join();
  const text = [row((index) => `c${index}`), row(() => 'x'), row((index) => (index ? 'y' : ''))];
  const { names, rows } = await read(text.join('\n'), { columns: ['c0', 'c4095'] });
  expect([names.length, rows[1]]).toEqual([2, [null, 'y']]);
});

test('with no quotes, an escape holds everywhere', async () => {
  const text = 'id\tnote\n1\ta\\\tb\\\nc\n2\tC:\\\\tmp\\dir\n3\t\\N\n4\tend\\';
  const { rows, lines } = await read(text, { quote: '', escape: '\\', nullValues: ['\\N'] });
  expect(rows.map(([, note]) => note)).toEqual(['a\tb\nc', 'C:\\tmp\\dir', null, 'end\\']);
  expect(lines).toEqual([2, 4, 5, 6]);
});

test.each(['---------', '|-------|'])('%s under a header is no row', async (rule) => {
  expect((await read(`|id|qty|\n${rule}\n|a|1|\n|b|2|\n`)).lines).toEqual([3, 4]);
});

test("decimal commas in a statement's details and rows are no separators", async () => {
  const details = 'Umsätze Konto;;Nr: 12\nStand;;1.000,00\n';
  const text = `${details}Tag;Text;IBAN;Soll\n${'15.01.2024;Miete;DE12;-500,00\n'.repeat(9)}Stand;2,00\n`;
  expect(await refusal(read(text))).toMatch(/^BAD_ROW.*line 13.*2 fields where the header has 4/);
});
