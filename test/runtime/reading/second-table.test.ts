import { expect, test } from 'vitest';
import { read, refusal } from '../../support/in-process.ts';

const first = 'item,qty,eur\na,1,10\nb,2,20\nc,3,30\n';

test.each([
  ['\nshop,staff,rent\nx,4,500\ny,5,600\n', 6, 3],
  [',,\n,,\nRents,,\nshop,staff,\nx,4,\n', 8, 3],
  ['\nshop,staff,\nx,4,\n', 6, 2],
  ['\nshop,2023,2024\nx,4,5\n', 6, 2],
  [`${'d,4,40\n'.repeat(100)}\nshop,staff,rent\nx,4,5\n\nbin,size,weight\ny,1,2\n`, 106, 4],
  ['\nshop,boss,town\nx,Li,Ely\ny,Jo,Ayr\n', 6, 3],
  [`${'d,4,40\n'.repeat(500)}\n\nshop,staff,rent\nx,4,500\n`, 507, 2],
])('a second table is not read as more of the first: case %#', async (rest, line, count) => {
  const text = first + rest;
  for (const options of [{}, { delimiter: [',', '~~'] }]) {
    expect(await refusal(read(text, options))).toMatch(
      new RegExp(`^AMBIGUOUS.*line ${line} .*skipFooterRows: ${count} .*skipRows: ${line - 1} `),
    );
  }
  expect((await read(text, { skipFooterRows: count })).types).toEqual(['STRING', 'INT', 'INT']);
  const second = await read(text, { skipRows: line - 1, skipFooterRows: 0 });
  expect(second.names[0]).toBe('shop');
  expect((await read(text, { skipFooterRows: 0 })).lines).toContain(line);
});

test.each([
  '\nd,n/a,none\ne,5,50\n',
  '\nd,absent,absent\ne,5,50\n',
  '\nd,absent,40\ne,5,50\n',
  '\nd,absent,\ne,5,50\n',
  '\nd,absent,ill\ne,away,ill\nf,6,60\n',
  '\nd,absent,ill\n\ne,5,50\n',
  'd,absent,ill\ne,5,50\n\nf,6,60\n',
])('words among numbers are data: %j', async (rest) => {
  expect((await read(first + rest)).rows[3]![0]).toBe('d');
});
