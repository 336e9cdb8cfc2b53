import { expect, test } from 'vitest';
import { read, refusal } from '../../support/in-process.ts';

test.each([
  ['a,b\nx,1\ny,2\nTotal,3\n', 4],
  ['a;b;c\nx;7;0,33\ny;8;0,33\n\n"Grand total:";;0,66\n', 5],
  ['a, b\nx, 1\nTOTAL, 1\n', 3],
  ['a,b\nx,1\ny,2\nTotal ,3\n,\n', 4],
  ['a,b\nx,1\ny,2\nTotal sales,3\n', 4],
  ['a;b\nx;1.000,5\ny;2\nSumme;1.002,5\n', 4],
  ['a,b\nx,0.1\ny,0.2\nz,-0.3\nTotal,0\n', 5],
  ['a,b\nx,1\ny,2\n"Total\nof all",3\n', 4],
])('a total that adds up is never loaded unasked: %j', async (text, line) => {
  expect(await refusal(read(text))).toMatch(
    new RegExp(`^AMBIGUOUS: .*line ${line} is the total .*skipFooterRows: 1`),
  );
  expect((await read(text, { skipFooterRows: 0 })).lines.at(-1)).toBe(line);
  expect((await read(text, { skipFooterRows: 1 })).lines).not.toContain(line);
});

test.each([
  ['', { columns: ['city', 'qty'] }],
  ['', { detectTypes: false }],
  ['item,city,qty\n', {}],
  [',,\n'.repeat(4000), {}],
])('a total shows whatever follows it and is asked for: case %#', async (rest, options) => {
  const text = `item,city,qty\na,x,1\nb,y,2\nTotal,,3\n${rest}`;
  expect(await refusal(read(text, options))).toContain('line 4 is the total');
});

test('a figure whose name starts with Total is a row like any other', async () => {
  const { lines, log } = await read('name,year,eur\nTotal sales,2024,10\nTotal costs,2024,7\n');
  expect([lines, log]).toEqual([[2, 3], '']);
});

test('a comment is no footer row', async () => {
  const options = { commentTokens: ['#'], skipFooterRows: 1 };
  expect((await read('item,qty\na,1\nb,2\nTotal,3\n# end\n', options)).lines).toEqual([2, 3]);
});

test.each(['a,b\nShell,4\nTotal,1\n', 'a,b\nShell,0\nTotal,0\n', 'a,b\nShell,NL\nTotal,FR\n'])(
  'a row that is only called Total is kept, with a warning: %j',
  async (text) => {
    const { rows, log } = await read(text);
    expect(rows.map(([name]) => name)).toEqual(['Shell', 'Total']);
    expect(log).toContain('line 3 ("Total") may be a total');
  },
);

const ROWS = 'item,qty\nnut,1\nbolt,2\nwasher,4\n';

test.each([
  ['Report total,7\n', 'line 5 is the total', 1],
  ['Gesamtergebnis,7\n', 'line 5 is the total', 1],
  [',7\n', 'line 5 is the total', 1],
  ['Total: shop,7\nTotal: firm,7\n', 'line 5 is the total', 2],
  ['Total,7\n,\nPrinted on Monday,\n', 'line 5 is the total', 2],
  [',\nSource: stores,\nFigures are rounded,\n', 'line 6 ("Source: stores") looks like a note', 2],
  ['\nNotes:,\n', 'line 6 ("Notes:") looks like a note', 1],
])('the footer %j is named, with the count that leaves it out', async (footer, cause, count) => {
  for (const indent of ['', ',']) {
    if (indent && footer === ',7\n') continue;
    const text = (ROWS + footer).replace(/^(?=.)/gm, indent);
    const message = await refusal(read(text));
    expect([message.includes(cause), message.includes(`Rows: ${count} `)], message).toEqual([
      true,
      true,
    ]);
    expect((await read(text, { skipFooterRows: count })).lines).toEqual([2, 3, 4]);
  }
});

test.each([
  ['csv', 'item\n------\nnut\nbolt\n\n(2 rows affected)\n', 6],
  ['csv', 'item\r\nnut\r\nbolt\r\n(2 rows)\r\n', 4],
  ['csv', 'item\nnut\nbolt\n2 rows selected.', 4],
  ['fixed', 'item      qty\n--------- ---\nnut         1\nbolt        2\n(2 rows)\n', 5],
])("a database client's count of rows is no row: %s %j", async (format, text, line) => {
  expect(await refusal(read(text, { format }))).toMatch(
    new RegExp(`line ${line} .* looks like a note.*skipFooterRows: 1 `),
  );
  const { rows } = await read(text, { format, skipFooterRows: 1 });
  expect(rows.map(([item]) => item)).toEqual(['nut', 'bolt']);
});

test('dashes shorter than the name of the only column are a value', async () => {
  expect((await read('comment\n---\nfine\n')).rows).toEqual([['---'], ['fine']]);
});

test('a total of amounts with their currency is seen', async () => {
  expect(await refusal(read('a,b\nx,$1.50\ny,$2.00\nTotal,$3.50\n'))).toContain('is the total');
});

test('of several files, the one with a footer is named', async () => {
  expect(await refusal(read([ROWS, `${ROWS}Total,7\n`, ROWS]))).toMatch(/csv, line 5 is the total/);
});

test.each([
  ['a name that ends in Total', 'item,id\nnut,1\nbolt,2\nPaste Total,3\n'],
  ['a last row with no name', `${ROWS},6\n`],
  ['one that is the sum in only one column', 'a,b,c\nx,1,1\ny,2,5\nz,4,5\n,7,3\n'],
  ['one that is the sum of a single flag', 'a,b\nx,0\ny,1\nz,0\n,1\n'],
  ['one among others with no name', 'a,b\n,1\ny,2\nz,4\n,7\n'],
  [
    'a long task among tasks',
    'a,b,c\nBuy tea,Li,1\nBook room,Wu,2\nSend the signed form back to the shop,,\n',
  ],
  ['a last row with only a name', `${ROWS}wing nut,\n`],
  ['one after a gap, where all have gaps', 'a,b\n\nx,1\n\ny,2\n\nwing nut,\n'],
  ['one after a gap, with no prose', `${ROWS}\nK17,\n`],
])('%s is data', async (_, text) => {
  expect((await read(text)).rows).toHaveLength(text.split('\n').filter(Boolean).length - 1);
});

test.each([
  ['Total,30\nAverage,15\n', 2],
  ['Subtotal,30\nVAT 20%,6\nTotal,36\n', 3],
])('a total shows among other last figures: %j', async (end, count) => {
  expect(await refusal(read(`item,eur\na,10\nb,20\n${end}`))).toMatch(
    new RegExp(`line 4 is the total .*skipFooterRows: ${count} `),
  );
});

const INVOICE = 'item,qty,eur\na,2,10.00\nb,1,20.00\nc,1,5.00\n';

test.each([
  'Subtotal,,35.00\nPorto,,3.50\nÀ payer,,38.50\n',
  'Subtotal,,35.00\nSales tax,,3.50\nTotal,,38.50\n',
  'Net,,35.00\nVAT,,7.00\nTotal,,42.00\n',
  'Total,4,35.00\n\nPrepared by:,Li,\nPages:,1,\n',
  'Transactions Total,,$35.00\n',
])('a total is seen whatever sparser rows follow it: %j', async (footer) => {
  const count = footer.split('\n').filter(Boolean).length;
  expect(await refusal(read(INVOICE + footer))).toMatch(
    new RegExp(`line 5 is the total .*skipFooterRows: ${count} `),
  );
});

test.each([
  ['Source: stores,,\n', 1],
  [',,9.00\n,,Write to us if you think that this is wrong\n', 2],
  ['All figures are rounded to the nearest cent.,,\nMill Ltd,,\n', 2],
])('a sentence right under wider rows is a note: %j', async (footer, count) => {
  for (const text of [INVOICE + footer, (INVOICE + footer).replaceAll(',', ', ')]) {
    expect(await refusal(read(text))).toMatch(
      new RegExp(`line 5 .* looks like a note.*skipFooterRows: ${count} `),
    );
  }
});
