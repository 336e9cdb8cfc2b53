// Records that the tests' usual writer never makes, spelled out byte by byte.
import { expect, test } from 'vitest';
import { read, refusal } from '../../support/in-process.ts';

const options = { format: 'excel', header: false };
const words = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);
const long = (value: number) => Buffer.from(Int32Array.of(value).buffer);
const double = (value: number) => Buffer.from(Float64Array.of(value).buffer);
const bytes = (...values: number[]) => Buffer.from(values);
const narrow = (text: string) => Buffer.from(text, 'latin1');
const wide = (text: string) => Buffer.from(text, 'utf16le');

function record(kind: number, ...fields: Buffer[]) {
  const data = Buffer.concat(fields);
  return Buffer.concat([words(kind, data.length), data]);
}

const END = record(0x0a);
const begin = (content: number, version = 0x600) => record(0x809, words(version, content, 0, 0));
const number = (row: number, column: number, value: number, style = 0) =>
  record(0x203, words(row, column, style), double(value));
const shared = (row: number, index: number) => record(0xfd, words(row, 0, 0), long(index));
const formula = (column: number, result: Buffer) =>
  record(0x06, words(0, column, 0), result, Buffer.alloc(8));
const coded = (type: number, value = 0) => bytes(type, 0, value, 0, 0, 0, 0xff, 0xff);

function workbook(cells: Buffer[], globals: Buffer[] = []) {
  const top = (start: number) =>
    Buffer.concat([
      begin(0x05),
      ...globals,
      record(0x85, long(start), bytes(0, 0, 1, 0), narrow('S')),
      END,
    ]);
  return Buffer.concat([top(top(0).length), begin(0x10), ...cells, END]);
}

const rowsOf = async (content: Buffer) => (await read(content, options)).rows;

test('packed numbers are whole or fractional, signed, and perhaps in hundredths', async () => {
  const packed = [(-7 << 2) | 2, (1234 << 2) | 3, 0x3ff8_0000, 0x3ff8_0001];
  const run = record(
    0xbd,
    words(0, 0),
    ...packed.flatMap((each) => [words(0), long(each)]),
    words(3),
  );
  expect(await rowsOf(workbook([run]))).toEqual([['-7', '12.34', '1.5', '0.015']]);
});

test('a text goes on in further records, at another width, and past its formatting', async () => {
  const texts = [
    record(0xfc, long(3), long(4), words(6), bytes(0x0c), words(1), long(3), narrow('Köln')),
    record(0x3c, bytes(1), wide('東京'), bytes(1, 2)),
    record(0x3c, bytes(3, 4, 5, 6, 7), words(2), bytes(1), wide('\ud83d')),
    record(0x3c, bytes(1), wide('\ude00')),
    record(0x3c, words(3), bytes(0), narrow('end')),
  ];
  const cells = [0, 1, 2].map((index) => shared(index, index));
  expect((await rowsOf(workbook(cells, texts))).flat()).toEqual(['Köln東京', '😀', 'end']);
});

test('formulas give their saved values', async () => {
  const cells = [
    formula(0, double(2.5)),
    formula(1, coded(0)),
    record(0x4bc, Buffer.alloc(10)),
    record(0x207, words(2), bytes(0), narrow('ok')),
    formula(2, coded(3)),
    formula(3, coded(1, 1)),
    formula(4, coded(2, 0x07)),
  ];
  expect(await rowsOf(workbook(cells))).toEqual([['2.5', 'ok', null, 'true', '#DIV/0!']]);
});

test('a formula whose text was not saved is a bad row', async () => {
  const content = workbook([formula(0, coded(0)), number(0, 1, 4)]);
  expect(await refusal(read(content, options))).toContain('A1 has no saved value');
});

test("a chart's numbers are not the sheet's", async () => {
  const cells = [number(0, 0, 1), begin(0x20), number(0, 0, 99), END, number(1, 0, 2)];
  expect(await rowsOf(workbook(cells))).toEqual([['1'], ['2']]);
});

test('a built-in Japanese date format gives a date', async () => {
  const content = workbook([number(0, 0, 45_553)], [record(0xe0, words(0, 57))]);
  expect(await rowsOf(content)).toEqual([['2024-09-18']]);
});

test('a bare sheet may come column by column, in an old code page', async () => {
  const label = (row: number, text: Buffer) => record(0x204, words(row, 0, 0, text.length), text);
  const cells = [
    label(1, bytes(0xe4, 0xe0)),
    label(0, narrow('a')),
    number(0, 1, 1),
    number(1, 1, 2),
  ];
  const content = Buffer.concat([begin(0x10, 0), record(0x42, words(1251)), ...cells, END]);
  expect(await rowsOf(content)).toEqual([
    ['a', '1'],
    ['да', '2'],
  ]);
});

test.each([
  ['ends in the middle', workbook([number(0, 0, 1)]).subarray(0, -END.length)],
  ['too short', workbook([record(0x203, words(0, 0, 0), long(1)), number(1, 0, 2)])],
  ['text is missing', workbook([shared(0, 0)])],
  ['has a password', workbook([number(0, 0, 1)], [record(0x2f, words(1))])],
])('a workbook is refused that says: %s', async (cause, content) => {
  expect(await refusal(read(content, options))).toMatch(new RegExp(`^BAD_FILE: .*${cause}`));
});
