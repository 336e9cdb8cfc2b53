import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { castColumns } from '../../../runtime/typing/cast.ts';
import { unionTables } from '../../../runtime/typing/union.ts';
import { read, refusal, run, shown, tableOf } from '../../support/in-process.ts';

const fileOf = (values: string[]) => `k,v\n${values.map((value) => `k,"${value}"\n`).join('')}`;
const lastColumn = ({ types, rows }) => [types.at(-1), ...rows.map((row) => row.at(-1))];
const detect = async (values, options = {}) => lastColumn(await read(fileOf(values), options));
const declare = (type, values, options = {}) =>
  detect(values, { schema: [['v', type]], ...options });

const exact = (text: string) => {
  const [, whole, fraction = '', power = 0] = /^(-?\d*)(?:\.(\d+))?(?:e(.+))?$/.exec(text);
  return BigInt(whole + fraction) * 10n ** BigInt(120 + Number(power) - fraction.length);
};

describe('detection', () => {
  test.each([
    [['1', '-20', ' 3 ', '', ' '], 'INT', '1', '-20', '3', null, null],
    [['9223372036854775807'], 'INT', '9223372036854775807'],
    [['1', '2.50', '.5', '1e3', '1.5E-3'], 'DOUBLE', '1.0', '2.5', '0.5', '1000.0', '0.0015'],
    [['0.30000000000000004'], 'DOUBLE', '0.30000000000000004'],
    [['1.234'], 'DOUBLE', '1.234'],
    [['\u22121.5'], 'DOUBLE', '-1.5'],
    [['9007199254740993', '0.5'], 'DECIMAL(17,1)', '9007199254740993.0', '0.5'],
    [['1.234', '0,5'], 'DOUBLE', '1234.0', '0.5'],
    [['1,234', '2.5'], 'DOUBLE', '1234.0', '2.5'],
    [['1,234', '1,234,567', '12,34,567'], 'INT', '1234', '1234567', '1234567'],
    [['1 234', '1\u202f234,5'], 'DOUBLE', '1234.0', '1234.5'],
    [["1'234.5"], 'DOUBLE', '1234.5'],
    [['TRUE', 'false'], 'BOOLEAN', 'true', 'false'],
    [['6/9/2024', '18/09/2024'], 'DATE', '2024-09-06', '2024-09-18'],
    [['6/9/2024', '1/31/2024'], 'DATE', '2024-06-09', '2024-01-31'],
    [['31.01.2024'], 'DATE', '2024-01-31'],
    [['2024/01/31', '0001/01/01'], 'DATE', '2024-01-31', '0001-01-01'],
    [['31 Jan 2024', '1 FEB 1850'], 'DATE', '2024-01-31', '1850-02-01'],
    [['January 31, 2024'], 'DATE', '2024-01-31'],
    [['2024-01-31', '2024-01-31T10:05'], 'TIMESTAMP', '2024-01-31 00:00:00', '2024-01-31 10:05:00'],
    [
      ['2024-01-31 10:05:06.5', '2024-01-31T10:05:06,1234560'],
      'TIMESTAMP',
      '2024-01-31 10:05:06.5',
      '2024-01-31 10:05:06.123456',
    ],
    [
      ['1/31/2024 12:05 AM', '1/31/2024 1:05:06pm'],
      'TIMESTAMP',
      '2024-01-31 00:05:00',
      '2024-01-31 13:05:06',
    ],
    [
      ['2024-01-31T10:00:00+02:00', '2024-01-31 10:00Z'],
      'TIMESTAMP',
      '2024-01-31 08:00:00',
      '2024-01-31 10:00:00',
    ],
  ])('%j is %s', async (values, ...expected) => {
    expect(await detect(values)).toEqual(expected);
  });

  test.each([
    ...[
      '00417',
      '0x1F',
      '+4930123',
      'NA',
      '1_000',
      'inf',
      'NaN',
      '12E3',
      '1e400',
      '1e-400',
      '1.',
      '1.5.6',
    ].map((odd) => [['1', odd]]),
    ...[
      '2024-02-30',
      '24-01-31',
      'epoch',
      '2024-01-31 24:00:00',
      '2024-01-31 10:00:00.1234567',
    ].map((odd) => [['2024-01-31 10:00:00', odd]]),
    [['89440000000000000011']],
    [['10000000000000000000', '1']],
    [['192.168.100.200']],
    [['555 123 456']],
    [['31/01/2024', '01/31/2024']],
    [['1.5', '1,5']],
    [['yes', 'no']],
  ])('%j stays text', async (values) => {
    expect(await detect(values)).toEqual(['STRING', ...values]);
  });

  test.each([
    ['06/09/2024', 'dateFormat'],
    ['31/01/24', 'dateFormat'],
    ['1,234', 'decimalSeparator'],
  ])('%s stays text, and the log names %s', async (value, option) => {
    const { types, log } = await read(fileOf([value]));
    expect([types[1], log]).toEqual(['STRING', expect.stringContaining(option)]);
  });

  test('the log names the value that keeps numbers text', async () => {
    expect((await read(fileOf(['n/a', '1', '2.5']))).log).toMatch(/"n\/a".*nullValues/);
  });

  test('1.234 is in doubt beside decimal commas, and not beside decimal points', async () => {
    expect((await read('a;b\n1.234;2,5\n')).types).toEqual(['STRING', 'DOUBLE']);
    expect((await read('a;b\n1.234;2.5\n')).types).toEqual(['DOUBLE', 'DOUBLE']);
  });

  test.each([
    ['2', '7.25', 'DOUBLE'],
    ['2', '007', 'STRING'],
    ['', '5', 'INT'],
    ['1.234', '1,5', 'DOUBLE'],
    ['01/02/2024', '01/13/2024', 'DATE'],
    ['2024-01-31', '2024-01-31 10:00', 'TIMESTAMP'],
    ['2024-01-31', 'infinity', 'STRING'],
  ])('after many of "%s", a late %s makes it %s', async (usual, late, type) => {
    expect((await detect([...Array(3000).fill(usual), late]))[0]).toBe(type);
  });

  test.each([
    [{ decimalSeparator: ',' }, '1,234', '1.234'],
    [{ decimalSeparator: ',' }, '1.234', '1234'],
    [{ decimalSeparator: '.' }, '1,234', '1234'],
    [{ dateFormat: 'MM/dd/yyyy' }, '06/09/2024', '2024-06-09'],
    [{ dateFormat: 'dd-MM-yyyy' }, '06-09-2024 10:05', '2024-09-06 10:05:00'],
    [{ dateFormat: 'dd-MM-yyyy HH:mm:ss' }, '06-09-2024', '2024-09-06'],
    [{ dateFormat: 'dd-MMM-yy' }, '06-sep-69', '1969-09-06'],
    [{ dateFormat: 'yyyyMMdd' }, '20240906', '2024-09-06'],
    [{ dateFormat: 'yyyyMMdd' }, '2024096', '2024096'],
    [{ dateFormat: 'yyyyMMddHHmmssSSS' }, '20240906100506120', '2024-09-06 10:05:06.12'],
    [{ dateFormat: "yyyy-MM-dd'T'HH:mmXXX" }, '2024-09-06T10:05-01:30', '2024-09-06 11:35:00'],
    [{ timezone: 'Europe/Berlin' }, '2024-07-01T10:00:00Z', '2024-07-01 12:00:00'],
    [{ timezone: 'Europe/Berlin' }, '2024-03-31 02:30:00', '2024-03-31 02:30:00'],
  ])('with %j, %s is %s', async (options, text, value) => {
    expect((await detect([text], options))[1]).toBe(value);
  });

  test('a detected number has the value of its text', async () => {
    const number = fc.stringMatching(/^-?(0|[1-9][0-9]{0,21})(\.[0-9]{1,20})?$/);
    await fc.assert(
      fc.asyncProperty(fc.array(number, { minLength: 1, maxLength: 3 }), async (texts) => {
        expect((await detect(texts)).slice(1).map(exact)).toEqual(texts.map(exact));
      }),
      { seed: 1, numRuns: 80 },
    );
  });
});

describe('a declared type', () => {
  test.each([
    ['INT', ['007', '+5', '5.0', '1e3'], '7', '5', '5', '1000'],
    ['DOUBLE', ['3', '12E3'], '3.0', '12000.0'],
    ['DECIMAL(4,2)', ['12,5', '0,010'], '12.50', '0.01'],
    ['BOOLEAN', ['Y', '0'], 'true', 'false'],
    ['DATE', ['2024-01-31 00:00:00', '2024-02-01'], '2024-01-31', '2024-02-01'],
    ['TIMESTAMP', ['31/01/2024'], '2024-01-31 00:00:00'],
    ['STRING', ['1.50'], '1.50'],
    ['DATE', [''], null],
  ])('%s takes %j', async (type, values, ...expected) => {
    expect(await declare(type, values)).toEqual([type, ...expected]);
  });

  test.each([
    ['INT', '1.5'],
    ['INT', '9223372036854775808'],
    ['INT', '0x1F'],
    ['INT', '1_000'],
    ['DOUBLE', '9007199254740993'],
    ['DOUBLE', 'NaN'],
    ['DECIMAL(4,2)', '1.0055'],
    ['DECIMAL(4,2)', '100'],
    ['BOOLEAN', '2'],
    ['DATE', '2024-01-31 10:00'],
    ['DATE', '2023-02-29'],
    ['TIMESTAMP', 'epoch'],
  ])('%s refuses %s', async (type, value) => {
    const message = await refusal(declare(type, ['', value]));
    expect(message).toMatch(/^BAD_VALUE/);
    expect(message).toContain(`.csv, line 3, column "v": "${value}"`);
  });

  test.each([
    ['DATE', ['06/09/2024'], 'dateFormat'],
    ['DATE', ['06/09/2024', '13/01/2024', '14/01/2024', '01/13/2024'], 'dateFormat'],
    ['INT', ['1,000'], 'decimalSeparator'],
  ])('%s asks about %j, also when rejecting rows', async (type, values, option) => {
    const message = await refusal(declare(type, values, { onBadRow: 'reject' }));
    expect(message).toMatch(new RegExp(`^AMBIGUOUS.*line 2.*${option}`));
  });

  test('takes a number unchanged or rejects it', async () => {
    const number = fc.stringMatching(
      /^-?[0-9]{1,20}(\.[0-9]{1,2}0{0,20}[0-9]{2,3})?(e-?[0-4]?[0-9])?$/,
    );
    const type = fc.constantFrom(
      'INT',
      'DOUBLE',
      'DECIMAL(38,10)',
      'DECIMAL(18,2)',
      'DECIMAL(4,4)',
    );
    await fc.assert(
      fc.asyncProperty(
        fc.array(number, { minLength: 40, maxLength: 40 }),
        type,
        async (texts, wanted) => {
          const options = { schema: [['v', wanted]], onBadRow: 'reject', decimalSeparator: '.' };
          const { rows, lines, rejects } = await read(fileOf(texts), options);
          expect(rows.map(([value]) => exact(value))).toEqual(
            lines.map((line) => exact(texts[line - 2])),
          );
          expect(rows.length + rejects.length).toBe(40);
        },
      ),
      { seed: 1, numRuns: 40 },
    );
  });

  test('a type that the script did not declare keeps leading zeros', async () => {
    const table = await tableOf(fileOf(['00417']));
    expect(await refusal(castColumns(run, table, [null, 'INT']))).toContain('"00417"');
  });
});

describe('union', () => {
  test.each([
    ['1', '2.5', 'DOUBLE', '1.0', '2.5'],
    ['1.50', 'x', 'STRING', '1.50', 'x'],
    ['', '2', 'INT', null, '2'],
    ['31/01/2024', '2024-02-01 10:00', 'TIMESTAMP', '2024-01-31 00:00:00', '2024-02-01 10:00:00'],
    ['31/01/2024', '7', 'STRING', '31/01/2024', '7'],
    [
      '9007199254740993',
      '0.5',
      'DECIMAL(38,18)',
      '9007199254740993.000000000000000000',
      '0.500000000000000000',
    ],
    ['9007199254740993', '1e+30', 'STRING', '9007199254740993', '1e+30'],
  ])('of "%s" and "%s" is %s', async (a, b, ...expected) => {
    const tables = [await tableOf(fileOf([a])), await tableOf(`V,K\n"${b}",k\n`)];
    expect(lastColumn(await shown(await unionTables(run, tables)))).toEqual(expected);
  });

  test('refuses differing columns', async () => {
    const tables = [await tableOf('a,b\n1,2\n'), await tableOf('a,c\n1,2\n')];
    expect(await refusal(unionTables(run, tables))).toMatch(/^COLUMN_MISMATCH.*"b".*"c"/);
  });
});
