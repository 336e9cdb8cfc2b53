import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { read, refusal } from '../../support/in-process.ts';

const TABLE = 'part,bin,qty\nnut,top,3\nbolt,low,14\n';

test.each([
  ['a page number in the last column', `Stock,,Page 1 of 2\n,,\n${TABLE}`],
  ['a date before the title', `2024-03-01,Stock,\n\n${TABLE}`],
  ['details that end in colons', `Shop:,North\nBy:,Stores\n${TABLE}`],
  ['details that are dates', `Report,Stock\nFrom,2024-03-01\nTo,2024-03-02\n\n${TABLE}`],
  ['a comment as wide as the table', `# by day, by bin, in pieces\n\n${TABLE}`],
])('the header is found below %s', async (_, text) => {
  const { names, rows } = await read(text);
  expect([names, rows.length]).toEqual([['part', 'bin', 'qty'], 2]);
});

test.each([
  ['Plan,EUR,\n\nItem,2024-01-01,2024-02-01\nRent,1,2\n', 'Item,2024-01-01,2024-02-01', 1],
  ['Pieces,By year,\nBin,2024,All\ntop,1,1\nlow,3,3\n', 'Bin,2024,All', 2],
  ['Card,,\nNumber,4417,\nDay,Shop,Paid\n"Mar 1, 2024",Mill,$4.00\n', 'Day,Shop,Paid', 1],
  ['Shop,North,EUR,\nWeek,9,10,\n\nday,bin,in,out\nMo,a,1,2\nTu,b,3,4\n', 'day,bin,in,out', 2],
  ['Stock list\nfor the north\n\npart,bin,qty\n', 'part,bin,qty', 0],
  ['Stock list\nShop,North\nRows,0\n\npart,bin,qty\n', 'part,bin,qty', 0],
  ['Shop,North,\npart,bin,qty\n\nnut,top,3\n\nbolt,low,4\n', 'part,bin,qty', 2],
  ['Sold by,Part\nLi,nut\nWu,bolt\n', 'Sold by,Part', 2],
  [
    'Bank,Mill\nOpening,100.00\nClosing,90.00\n\nday,text,sum\n2024-03-01,x,10\n',
    'day,text,sum',
    1,
  ],
  ['Report,Sales\nUnit,kg\n\npart,bin,qty\n', 'part,bin,qty', 0],
  ['Rota\n\nname,08:00,09:00\nLi,x,\nWu,,x\n', 'name,08:00,09:00', 2],
  ['shop,$10,$20\nA,1,2\nB,3,4\n', 'shop,$10,$20', 2],
  ['part,qty\nnut,1\nbolt,soon\npin,2\ntack,3\n', 'part,qty', 4],
  ['#,name,town,n\n1,Li,,\n\n3a,Wu,Oslo,\n4,Yu,Rome,\n5,Bo,Lima,\n', '#,name,town,n', 4],
  ['Sales report\nMarch\n\nid\n1\n2\n', 'id', 2],
  ['Unit price\n\n$1.50\n$2.00\n', 'Unit price', 2],
  ['Part:,Qty:\nnut,none\nbolt,5\n', 'Part:,Qty:', 2],
  ['qty\nNA\n\nNA\n5\n6\n', 'qty', 4],
  ['Order\nA100\n\nA101\n1002\n', 'Order', 3],
  ['part,code\n\nnut,A7\n\nbolt,15\n', 'part,code', 2],
  ['name,score\nLi,absent\nWu,5\nYu,7\n', 'name,score', 3],
  ['Kunde,Punkte\nLi,fehlt\nLi,5\nYu,7\n', 'Kunde,Punkte', 3],
  ['Kunde,Ort\n\nLi,Rom\nWu,Oslo\nYu,Bern\nBo,Lima\n', 'Kunde,Ort', 4],
  ['Kunde,Ort\nde Vries,Rom\nWu,Oslo\nYu,Bern\nBo,Lima\n', 'Kunde,Ort', 4],
  ['capital\nMexico City\nRome\nOslo\nBern\n', 'capital', 4],
  ['from,to\nname,surname\ncity,town\nzip,code\n', 'from,to', 3],
  ['Name,Town\nJo Price,Salt Lake City\nWu,Oslo\n', 'Name,Town', 2],
  ['Part,Price\nDoor key,free\nnut,1\npin,2\n', 'Part,Price', 3],
  ['pupil,marks\nLi,absent\nWu,5\nYu,7\n', 'pupil,marks', 3],
  ['Text,Englisch,Deutsch\nstatus,Status,Status\nyes,Yes,Ja\n', 'Text,Englisch,Deutsch', 2],
  ['Wer,Was,Wo\nLi,Product Owner,Product\nWu,Koch,Küche\n', 'Wer,Was,Wo', 2],
  ['Teil,Menge\nA1,fehlt\nA2,5\nA3,7\n', 'Teil,Menge', 3],
  ['Wert,Grund\n2024-05-01,Tag\nleer,Wort\n5,Zahl\n7,Zahl\n', 'Wert,Grund', 4],
  ['Artikel,Text\nA100,Mutter\n1001,Bolzen\n1002,Stift\n', 'Artikel,Text', 3],
  ['id,1,2,3\n7,0,1,0\n8,1,1,0\n', 'id,1,2,3', 2],
])('%j has the header %j', async (text, header, count) => {
  const { names, rows } = await read(text);
  expect([names.join(), rows.length]).toEqual([header, count]);
});

test.each([
  ['a wide line after the table', `${TABLE}\nMade by Mill, Inc., Leeds, UK\n`, '0 or 4'],
  ['a signature after a list', 'mail\na@x\nb@x\n\nSent by,Stores\n', '0 or 4'],
  ['a ragged row after a gap', 'name,town\nLi,Rome\n\nWu, An,Oslo\n', '0 or 3'],
  ['a remark after a gap', 'name,town,\nLi,Rome,\n\nWu,Oslo,moved\nYu,Bern,\n', '0 or 3'],
  ['a wider table after it', `${TABLE}\nshop,in,out,left\nN,1,2,3\nS,1,2,3\nW,1,2,3\n`, '0 or 4'],
  ['a remark beside the first row', 'part,qty,\nnut,soon,late\nbolt,2,\npin,3,\n', '0 or 1'],
  ['a word for no value', 'part,\nnut,NA\nbolt,2\npin,3\n', '0 or 1'],
  ['details as wide as the table', `Shop,By,Unit\nNorth,Stores,kg\n\n${TABLE}`, '0 or 3'],
  ['a title across it', `Stock,,by Stores\n${TABLE}`, '0 or 1'],
  ['a comment as wide as it', `# by day, by bin, in pieces\n${TABLE}`, '0 or 1'],
  ['groups of columns', 'Bin,Spring,,Fall,\n,in,out,in,out\na,1,2,3,4\nb,5,6,7,8\n', '0 or 1'],
  ['details above two columns', 'Account,4417\npart,qty\nnut,3\n', '0 or 1'],
  [
    'words above two columns of values',
    'Unit,kg\nShop,North\nday,qty\n2024-03-01,3\n2024-03-02,4\n',
    '0 or 2',
  ],
  [
    'words above three columns with values',
    'Shop,By,Unit\nNorth,Stores,kg\nday,bin,qty\n2024-03-01,top,3\n2024-03-02,low,4\n',
    '0 or 2',
  ],
  ['a signature above two columns of text', 'Sent by,Stores\n\npart,bin\nnut,top\n', '0 or 2'],
  ['padded details above text', 'Shop,North,\npart,bin,by\nnut,top,Li\nbolt,low,Wu\n', '0 or 1'],
  [
    'a wide line after figures',
    'Land,2023\nPeru,34\nChad,18\n\nSource: UN, New York, USA\n',
    '0 or 4',
  ],
  ['numbers for names below details', 'Shop,North,,\npart,36,38,40\nnut,1,2,3\n', '0 or 1'],
  ['a title above one column of text', 'Stock list\n\npart\nnut\n', '0 or 2'],
  ['a sentence above one column', 'Stock for March\nqty\n3\n4\n', '0 or 1'],
  ['one line of words above two columns', 'Currency,EUR\nsku,qty\na,1\n', '0 or 1'],
  ['one line of words above three', `Shop,By,Unit\n${TABLE}`, '0 or 1'],
  ['several, above one column of values', `Shop,By,Unit\nNorth,Stores,kg\n${TABLE}`, '0 or 2'],
  ['a count among them', 'Report,Stock\nRows,2\npart,qty\nnut,1\npin,2\n', '0 or 2'],
  ['words in another language', 'Währung,EUR\nArtikel,Menge\nMutter,1\nBolzen,2\n', '0 or 1'],
  ['words above usual names of text', 'Currency,EUR\nName,Home town\nLi,Rome\n', '0 or 1'],
  [
    'words above names that are unlike their text',
    'Filiale,Nord\n\nKunde,Post\nLi,li@x.de\nWu,wu@x.de\nYu,yu@x.de\n',
    '0 or 2',
  ],
  ['a date among them', 'Liste,Lager\nTag,2024-05-01\nTeil,Menge\nA,1\nB,2\n', '0 or 2'],
  [
    'ten of them',
    `${[...'abcdefghij'].map((key) => `Key${key},Yes\n`).join('')}sku,qty\na,1\n`,
    '0 or 10',
  ],
  ['words above a header with no rows', 'Currency,EUR\nsku,qty\n', '0 or 1'],
  ['words above numbered names', 'Shop,North\nname,address1\nLi,Rome\n', '0 or 1'],
  ['words above quarters', 'Shop,By,Unit\nTeil,q1,q2\nnut,1,2\npin,3,4\n', '0 or 1'],
  ['words above an unnamed index', 'Shop,By,Unit\n,x,y\n0,1,2\n1,3,4\n', '0 or 1'],
  ['names of groups', 'Part,Price,Price\nsku,net,gross\nnut,1,2\npin,3,4\n', '0 or 1'],
  ['a title right above one column of text', 'Stock list\npart\nnut\nbolt\n', '0 or 1'],
  ['a word above one column of codes', 'Lager\nArtikel\nK1\nK2\nK3\n', '0 or 1'],
  ['a word above one column of numbers', 'Stock\nqty\n3\n4\n', '0 or 1'],
  [
    'a short table above a longer one',
    `Area,Sales\n${'North,5\n'.repeat(6)}\nid,area,sales\n${'1,North,2\n'.repeat(30)}`,
    '0 or 8',
  ],
  ['one year for a name', 'People by land,\n\nLand,2023\nPeru,34\n', '0 or 2'],
])('with %s, the header is asked for', async (_, text, choice) => {
  expect(await refusal(read(text))).toMatch(new RegExp(`^AMBIGUOUS: .*skipRows: ${choice}`));
});

test.each([
  [{ columns: ['QTY', 'sku'] }, ['qty', 'sku'], [3]],
  [{ schema: [['Currency', 'STRING']] }, ['Currency'], [2, 3]],
])('the names in %j settle which line is the header', async (options, names, lines) => {
  const table = await read('Currency,EUR\nsku,qty\na,1\n', options);
  expect([table.names, table.lines]).toEqual([names, lines]);
});

test('a row of units is kept, and named as the cause of text columns', async () => {
  const { rows, log } = await read('part,mass,price\n,kg,EUR\nnut,1,2.5\nbolt,2,3\n');
  expect([rows.length, log]).toEqual([3, expect.stringMatching(/line 2 has words .* units/)]);
});

const DETAILS = 'Title,Rain\nCode,R7\nUnit,mm\nReleased,18-09-2024\nNotes,\n';
const SERIES = '2021,612.5\n2022,580\n2023 Q1,140.25\n';

test('details above figures with no header are no rows, unless that is asked for', async () => {
  const text = DETAILS + SERIES;
  expect(await refusal(read(text))).toMatch(/above line 6 .* skipRows: 5 with header: false/);
  expect((await read(text, { skipRows: 5, header: false })).types).toEqual(['STRING', 'DOUBLE']);
  expect((await read(text, { header: true })).rows).toHaveLength(7);
  expect((await read(text, { columns: ['Title', 'Rain'] })).rows).toHaveLength(7);
});

test.each([
  'age,count\nAll,60\nUnknown,n/a\n0-9,10\n10-19,20\n20+,30\n',
  'part,stock\nnut,none\nbolt,few\n8mm rod,10\n9mm rod,20\nwasher,30\n',
])('named rows above numbered ones are data: %j', async (text) => {
  expect((await read(text)).rows).toHaveLength(5);
});

test('a footer that is given is no rival of the header', async () => {
  const { lines } = await read(`${TABLE}\nMade by Mill; Inc., Leeds, UK, 2\n`, {
    skipFooterRows: 1,
  });
  expect(lines).toEqual([2, 3]);
});

test.each([
  '7,2024-03-01,NULL\n8,2024-03-02,5\n',
  'A7,2024-03-01,1.5\n8,2024-03-02,2.5\n',
  'nut,1.5,ok\nbolt,NA,ok\npin,2.5,ok\n',
  '"Mar 1, 2024",ok\n"Mar 2, 2024",ok\n',
  'Li,10:05\nWu,10:07\n',
  'Li,$4.50\nWu,$5.00\n',
  'Li,1990,2015\nWu,1985,2010\nYu,1970,2001\n',
  '1,,3\n5,6,x\ny,7,9\n',
  'York,All,9200,4700\nYork,5,61,30\nYork,10,58,31\n',
  '3,2,oak,elm\n5.1,3.5,1,0\n4.9,3.0,1,1\n',
  'https://a.example/1\nhttps://a.example/2\nhttps://b.example\n',
  'Li,li@a.example\nWu,wu@a.example\nYu,yu@b.example\n',
  'SKU-0417,Nut\nSKU-0418,Bolt\nSKU-0502,Pin\n',
])('a first row of data is not taken for names: %j', async (text) => {
  expect(await refusal(read(text))).toMatch(/^AMBIGUOUS: .*header: false/);
});

test.each([
  'year,1,2,3\n2023,4,5,6\n2024,7,8,9\n',
  'col1,col2\nval1,val2\nval3,val4\nval5,val6\n',
  'Sales2023,Town\nK100,York\nK101,Hull\n',
  'Bill,Paid\nA,Paid\nB,Open\nC,Paid\nD,Paid\n',
  'Firm,Due,120,90,60\nAldi,1,2,3,4\nSpar,5,6,7,8\n',
  '0,1,2\nLi,York,red\nWu,Hull,blue\n',
  '# Orders\n3\n4\n',
  '# of pieces\n3\n4\n',
  'Name:,Town:\nLi,York\nWu,Hull\n',
])('names are not taken for data, a comment or a form: %j', async (text) => {
  expect((await read(text)).lines[0]).toBe(2);
});

test('a comment above one column is not its name', async () => {
  const text = '# made on Monday\npart\nnut\n';
  expect(await refusal(read('# made on Monday\nnut\n'))).toContain('commentTokens: ["#"]');
  expect((await read(text, { commentTokens: ['#'] })).names).toEqual(['part']);
});

test('a line of a form is not the header', async () => {
  const text =
    'Customer:,,Li,,,,paid\nShip to:,,York,,,,soon\npart,bin,a,b,c,d,e\nnut,top,x,x,x,x,x\n';
  expect(await refusal(read(text))).toMatch(/^AMBIGUOUS: .*skipRows/);
});

test('under a header that is one name short, no row of data is offered to be skipped', async () => {
  const text = '"x"\n"K1",8.5\n"K2",3.5\n"K3",1.5\n"K4",0.5\n';
  expect(await refusal(read(text))).toContain('0 or 1 (with header: false if line 2 is data)');
});

test.each(['No records found,,', '"Sorry, no data for this day",,', 'Keine Daten vorhanden'])(
  'a note that there are no rows is no row: %s',
  async (note) => {
    const message = await refusal(read(`part,bin,qty\n${note}\n`));
    const commentTokens = JSON.parse(/commentTokens: (\[.*\]) to/.exec(message)![1]!);
    expect((await read(`part,bin,qty\n${note}\n`, { commentTokens })).rows).toEqual([]);
    expect((await read(TABLE, { commentTokens })).rows).toHaveLength(2);
  },
);

test.each([
  ['part,qty,,\nnut,1,,checked by Li\nbolt,2,,\n', true],
  ['part,qty,,bin,n\nnut,1,,top,3\nbolt,2,,,\npin,3,,,\n', true],
  ['part,qty,,bin,n\nnut,1,,top,3\nbolt,2,,,\n', false],
  ['part,qty,,bin,n\nnut,1,,top,3\nbolt,2,,low,4\n', false],
  ['part,qty,,note\nnut,1,,worn\nbolt,2,,\n', false],
])('a block beside the table is told of: %j', async (text, warns) => {
  expect((await read(text)).log.includes('column 4 and those after it stand apart')).toBe(warns);
});

const cell = fc.constantFrom('nut', 'wing nut', 'K7', '3', '14', '2.5', '2024-03-01', 'NA', '');
const table = fc.integer({ min: 2, max: 4 }).chain((width) => {
  const row = fc.array(cell, { minLength: width, maxLength: width });
  const lines = fc.array(
    fc.oneof({ weight: 4, arbitrary: row.map(String) }, { weight: 1, arbitrary: fc.constant('') }),
    { maxLength: 8 },
  );
  return fc.tuple(fc.constant(['a', 'b', 'c', 'd'].slice(0, width)), lines);
});

test('a full header above any rows stays the header, or the file is refused', async () => {
  const ending = fc.constantFrom('', '\nMade by Mill, Inc., Leeds, UK, Europe\n');
  let refused = 0;
  await fc.assert(
    fc.asyncProperty(table, ending, async ([names, lines], end) => {
      const rows = lines.filter((line) => /[^,]/.test(line));
      // Above a last line and nothing else, a header can't be told from a title.
      fc.pre(!end || /^[^,]/.test(lines[0] ?? ''));
      const result = await read(`${[names, ...lines].join('\n')}\n${end}`).catch((error) => error);
      if (result.code) refused += Number(!end);
      else expect([result.names, result.rows.length]).toEqual([names, rows.length]);
    }),
    { seed: 5, numRuns: 400 },
  );
  expect(refused).toBeLessThan(10);
});
