import { expect, test } from 'vitest';
import { read, refusal } from '../../support/in-process.ts';

const skip = { totalRows: 'skip' };
const text = (...lines: string[]) => `${lines.join('\n')}\n`;

/** Lines that start with `*` are the totals. */
const reports = {
  'below each group': [
    'item,qty,eur',
    'a,2,10.00',
    'b,1,25.00',
    '*Subtotal,,35.00',
    'd,1,1.00',
    'e,1,2.00',
    '*Subtotal,,3.00',
    '*Total,,38.00',
  ],
  'with no total of all': ['item,n', 'a,1', 'b,2', '*Total,3', 'c,5', 'd,6', '*Total,11'],
  'with none for the last group': ['item,qty,n', 'a,1,1', 'b,1,2', '*Subtotal,,3', 'c,1,5'],
  'under the header': ['area,n', '*Total,3', 'North,1', 'South,2'],
  'above each group': [
    'area,town,n',
    '*Grand total,,14',
    '*Total North,,3',
    'North,York,1',
    'North,Hull,2',
    '*Total South,,11',
    'South,Bath,5',
    'South,Deal,6',
  ],
  'named after their groups, in full rows': [
    'town,n',
    'York,1',
    'Hull,2',
    '*North Total,3',
    'Bath,5',
    'Deal,6',
    '*South Total,11',
  ],
  'in a later column, beside a year and a rate': [
    'year;item;note;eur;rate',
    '2024;a;x;1.000,50;0,2',
    '2024;b;x;2,25;0,4',
    '*2024;Zwischensumme;;1.002,75;0,3',
    '2025;a;x;3,00;0,1',
    '2025;b;x;-1,00;0,1',
    '*2025;Zwischensumme;;2,00;0,1',
  ],
  'of three levels': [
    'area,town,shop,n',
    'N,York,a,1',
    'N,York,b,2',
    '*N,York Total,,3',
    'N,Hull,c,10',
    '*N,Hull Total,,10',
    '*N Total,,,13',
    'S,Bath,d,100',
    '*S,Bath Total,,100',
    'S,Deal,e,1000',
    '*S,Deal Total,,1000',
    '*S Total,,,1100',
    '*Grand Total,,,1113',
  ],
  'with no label': ['area,rep,n', 'N,Li,1', 'N,Wu,2', '*,,3', 'S,An,5', 'S,Bo,6', '*,,11'],
  'of amounts in brackets': ['a,b,usd', 'x,1,$9.00', 'y,1,($2.00)', '*A Total,,$7.00', 'z,1,$1.00'],
  'beside a firm that has the value above it': [
    'firm,town,n',
    'Aldi,York,50',
    'Total Gym,York,50',
    '*Subtotal,,100',
    'Spar,Hull,7',
    'Coop,Hull,1',
    '*Subtotal,,8',
  ],
  'that are averages': ['kind,mean', 'a,1', 'b,2', 'c,6', '*Grand Total,3'],
  'of groups that have only zeros': [
    'item,town,qty,eur',
    'a,x,0,1',
    'b,x,0,2',
    '*Subtotal,,0,3',
    'c,y,0,0',
    '*Subtotal,,0,0',
    'd,z,4,1',
    'e,z,4,1',
    '*Subtotal,,8,2',
    'f,z,1,1',
    '*Subtotal,,1,1',
  ],
  'beside a firm whose name has the word, and one sum by chance': [
    'firm,town,qty,eur',
    'Aldi,York,1,10',
    'Lidl,York,2,20',
    'Total Wine,York,3,55',
    '*Subtotal,,6,85',
    'Aldi,Hull,1,1',
    'Spar,Hull,1,2',
    '*Subtotal,,2,3',
  ],
};

test.each(Object.entries(reports))('totals %s are never loaded unasked', async (_, lines) => {
  const file = text(...lines).replaceAll('*', '');
  const rows = [...lines.keys()].slice(1);
  const first = lines.findIndex((line) => line.startsWith('*')) + 1;
  // The second has spaces after its separators, and so is read row by row.
  for (const spelled of [file, file.replace(file.includes(';') ? /;/g : /,/g, '$& ')]) {
    expect(await refusal(read(spelled))).toMatch(
      new RegExp(`^AMBIGUOUS: .*csv, line ${first}\\b.*totalRows: "skip"`),
    );
    const skipped = await read(spelled, skip);
    expect(skipped.lines).toEqual(rows.filter((i) => lines[i]![0] !== '*').map((i) => i + 1));
    expect(skipped.log).toMatch(new RegExp(`skipped \\d total rows?: line ${first}\\b`));
    const kept = await read(spelled, { totalRows: 'keep' });
    expect([kept.rows.length, kept.log]).toEqual([rows.length, '']);
  }
});

test('a column has its type once the totals are gone', async () => {
  const file = text('day,n', '2024-01-30,1', '2024-01-31,2', 'Total,3', '2024-02-01,4', 'Total,4');
  expect((await read(file, skip)).types).toEqual(['DATE', 'INT']);
});

test('leaving out the footer does not let the other totals in', async () => {
  const file = text(...reports['below each group']).replaceAll('*', '');
  expect(await refusal(read(file, { skipFooterRows: 2 }))).toContain('line 4 ("Subtotal") is a');
});

test('totals are seen in fixed width, and named in the file that has them', async () => {
  const plain = text('item      n', 'a         1', 'b         2');
  const files = [plain, `${plain}Subtotal  3\nc         4\n`];
  expect(await refusal(read(files, { format: 'fixed' }))).toMatch(/csv, line 4 \("Subtotal"\)/);
  expect((await read(files, { format: 'fixed', ...skip })).lines).toEqual([2, 3, 2, 3, 5]);
});

test('totals are seen between groups of thousands of rows', async () => {
  const group = `${'nut,x,2\n'.repeat(3000)}Subtotal,,6000\n`;
  const file = `item,bin,n\n${group.repeat(3)}`;
  expect(await refusal(read(file))).toContain('line 3002 ("Subtotal"), line 6003');
  expect((await read(file, skip)).rows).toHaveLength(9000);
});

test.each([
  text('item,bin,n', 'a,x,1', 'b,x,2', 'Sum A,,9', 'c,y,5', 'd,y,6', 'Sum B,,11'),
  text('item,bin,n', 'a,x,1', 'b,x,2', 'Subtotal,,9', 'c,y,5', 'd,y,6', 'Subtotal,,11'),
  text('item,n', 'a,1', 'b,2', 'Total A,9', 'c,4', 'd,6', 'Total B,10', 'e,5', 'f,6', 'Total C,11'),
  text('item,qty,eur', 'a,1,10', 'b,2,20', 'Total A,3,130', 'c,4,40', 'd,6,60', 'Total B,10,100'),
])('a total that does not add up is not skipped, as rows may be missing: %j', async (file) => {
  expect(await refusal(read(file, skip))).toMatch(/line 4 .* looks like a total, but/);
});

test('a first total that is wrong does not hide the others', async () => {
  const file = text('item,bin,n', 'a,x,1', 'Sum A,,9', 'c,y,5', 'd,y,2', 'Sum B,,7', 'e,z,1');
  expect(await refusal(read(file))).toContain('line 6 ("Sum B") is a total');
});

test('a category of statistics is data, with a warning', async () => {
  const years = ['2023,Total,30', '2023,Female,16', '2023,Male,14', '2024,Total,9'];
  const file = text('year,sex,n', ...years, '2024,Female,4', '2024,Male,5');
  const { rows, log } = await read(file);
  expect(rows).toHaveLength(6);
  expect(log).toContain('line 2 ("Total"), line 5 ("Total") may be totals');
  expect((await read(file, skip)).lines).toEqual([3, 4, 6, 7]);
});

test.each([
  text('firm,n', 'Aldi,1', 'Lidl,2', 'Total Wine,3', 'Spar,1', 'Total Wine,9', 'Coop,1'),
  text('item,qty,eur', 'a,1,3.49', 'b,1,2.19', 'Paste Total,2,4.99', 'c,1,6'),
  text(
    'order,qty,eur',
    'A,1,51',
    ',1,24',
    'B,1,65',
    ',1,66',
    ',1,80',
    'C,1,65',
    ',3,82',
    ',3,17',
    ',1,73',
  ),
  text('dish,qty,note', 'Roll,2,hot', 'Dim Sum,2,', 'Rice,4,x', 'Tea,1,y'),
  text('id,payee,eur,memo', '1,Shell,10,x', '2,Aldi,25,x', '3,Total,70,', '4,Lidl,5,x', '5,BP,6,x'),
  text('payee,year,eur,memo', 'Shell,2024,10,x', 'Total,2024,70,', 'Lidl,2024,5,x', 'BP,2024,6,x'),
  text('last,first,age', 'Li,An,20', 'Wu,Bo,25', 'Sum,Kit,45', 'Yu,Al,31'),
  text('rank,horse,prize', '1,Comet,50', '2,Grand Total,25', '3,Arrow,9'),
  text('key,en', 'cart,Cart', 'grand,Grand Total', 'pay,Pay'),
])('data that has the word, and a sum by chance, is never refused or skipped: %j', async (file) => {
  for (const options of [{}, skip]) {
    expect((await read(file, options)).rows).toHaveLength(file.split('\n').length - 2);
  }
});

test('a total that is half of the sum shows that others hide among the rows', async () => {
  const groups = ['North,30', 'Li,10', 'Wu,20', 'South,7', 'An,3', 'Bo,4'];
  for (const options of [{}, skip]) {
    expect(await refusal(read(text('rep,n', ...groups, 'Grand Total,37'), options))).toMatch(
      /line 8 .* totals that no label shows/,
    );
  }
});

test('rows of JSON are never totals', async () => {
  const file = '[{"a":"x","n":1},{"a":"y","n":2},{"a":"Total","n":3}]';
  expect((await read(file, { format: 'json', ...skip })).rows).toHaveLength(3);
});
