// What is reported as detected can be given as options, and the file then reads as it did.
import { describe, expect, test } from 'vitest';
import { workbookOf } from '../../support/workbooks.ts';
import { read, report } from '../formats/reading.ts';

const lines = (...rows: string[]) => `${rows.join('\n')}\n`;
const late = (header: string, early: string, last: string) =>
  lines(header, ...Array(100).fill(early), last);
const workbook = (...rows: unknown[][]) => workbookOf({ Sheet1: [['a', 'b'], ...rows] });
const orders = (...rows: object[]) => JSON.stringify({ orders: rows });

const DAY = { dateFormat: 'dd/MM/yyyy' };
const MONTH = { dateFormat: 'MM/dd/yyyy' };
const COMMA = { decimalSeparator: ',' };
const POINT = { decimalSeparator: '.' };

const schemaOf = ({ columns }) => columns.map(({ name, type }) => [name, type]);
const settledIn = ({ files: [{ detected }] }) => ({
  dateFormat: detected.dateFormat,
  decimalSeparator: detected.decimalSeparator,
});

describe('the options that values settle', () => {
  test.each([
    ['the day first', 'csv', lines('a,b', '06/09/2024,1', '18/09/2024,2'), DAY],
    ['the month first', 'csv', lines('a,b', '9/18/2024 1:05 PM,1'), MONTH],
    ['dots in dates', 'csv', lines('a,b', '18.09.2024,18-09-2024'), { dateFormat: 'dd.MM.yyyy' }],
    ['an order shown late', 'csv', late('a,b', '06/09/2024,1', '18/09/2024,2'), DAY],
    ['a date that suits both orders', 'csv', lines('a,b', '01/01/2024,09/18/2024'), MONTH],
    ['only such dates', 'csv', lines('a,b', '01/01/2024,1'), {}],
    ['dates with no order to settle', 'csv', lines('a,b', '2024-09-18,18 Sep 2024'), {}],
    ['orders that disagree', 'csv', lines('a,b', '18/09/2024,09-18-2024'), {}],
    ['a date column left in doubt', 'csv', lines('a,b', '18/09/2024,06/09/2024'), {}],
    ['a decimal comma', 'csv', lines('a;b;c', '2,5;7;18/09/2024'), { ...DAY, ...COMMA }],
    ['a comma shown late', 'csv', late('a|b', '1|2', '2,5|3'), COMMA],
    ['dots for thousands', 'csv', lines('a,b', '1.234.567,1 234'), COMMA],
    ['a long fraction', 'csv', lines('a;b', '0,12345678901234567891;1'), COMMA],
    ['commas for thousands', 'csv', lines('a,b', '"1,234.5",1.234'), POINT],
    ['a point among semicolons', 'csv', lines('a;b', '2.5;1.234'), POINT],
    ['a point shown late', 'csv', late('a;b', '1.234;2', '2.5;3'), POINT],
    ['a point that was never in doubt', 'csv', lines('a,b', '2.5,1.234'), {}],
    ['whole numbers', 'csv', lines('a;b', '1;1 234'), {}],
    ['marks that disagree', 'csv', lines('a;b', '2,5;2.5'), {}],
    ['marks that disagree late', 'csv', late('a|b', '1|2', '2,5|1.234'), {}],
    ['a number column left in doubt', 'csv', lines('a;b', '2,5;1,234'), {}],
    ['fixed width', 'fwf', lines('day         kg', '18/09/2024  2,5'), { ...DAY, ...COMMA }],
    ['JSON', 'json', orders({ a: '18/09/2024', b: 1.234 }, { a: '06/09/2024', b: 2 }), DAY],
    ['XML', 'xml', '<r><o a="18/09/2024" b="2,5"/><o b="1"/></r>', { ...DAY, ...COMMA }],
    ['dates in a sheet', 'xlsx', workbook(['18/09/2024', 1.234]), DAY],
    ["a comma beside a sheet's numbers", 'xlsx', workbook(['2,5', 2.5], ['1,5', 'none']), {}],
    ["a doubt among a sheet's numbers", 'xlsx', workbook(['1,234.5', 2.5], ['1', '1,250']), {}],
  ])('%s', async (_, ending, content, expected) => {
    const name = `a.${ending}`;
    const first = await report(name, content);
    expect(settledIn(first)).toEqual(expected);
    const { columns, rows } = first.result;
    const { detected } = first.files[0];
    for (const schema of [schemaOf(first.result), undefined]) {
      expect(await read(name, content, { ...detected, schema })).toMatchObject({ columns, rows });
    }
  });

  const schema = [
    ['a', 'DATE'],
    ['b', 'DOUBLE'],
    ['c', 'INT'],
  ];

  test.each([
    ['18/09/2024;2,5;7', { schema }, { ...DAY, ...COMMA }],
    ['18/09/2024;2,5;7.0', { schema }, DAY],
    ['18/09/2024;2,5;7\nsoon;1;1', { schema, onBadRow: 'reject' }, COMMA],
    ['18/09/2024;2,5;7', { ...COMMA, dateFormat: 'yyyyMMdd' }, {}],
    ['18/09/2024;2,5;7', { detectTypes: false }, {}],
  ])('%j read with %j', async (row, options, expected) => {
    expect(settledIn(await report('a.csv', lines('a;b;c', row), options))).toEqual(expected);
  });

  test.each([
    ['a.csv', lines('a;b', '18/09/2024;2,5'), lines('a;b', '06/09/2024;1,234')],
    [
      'a.xml',
      '<r><o><a>18/09/2024</a><b>2,5</b></o><o><b>1</b></o></r>',
      '<r><o><a>06/09/2024</a><b>1,234</b></o></r>',
    ],
  ])("today's %s settles tomorrow's", async (name, today, tomorrow) => {
    const { files, result } = await report(name, today);
    const { rows } = await read(name, tomorrow, { ...files[0].detected, schema: schemaOf(result) });
    expect(rows).toEqual([['2024-09-06', 1.234]]);
  });
});
