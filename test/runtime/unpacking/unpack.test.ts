import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { zip } from '../../support/archives.ts';
import { read, refusal } from '../formats/reading.ts';

const values = async (...args: Parameters<typeof read>) => (await read(...args)).rows.flat();

test('gzip in several members, with padding', async () => {
  const content = Buffer.concat([gzipSync('n\n1\n'), gzipSync('2\n'), Buffer.alloc(100)]);
  expect(await values('a.csv.GZ', content)).toEqual([1, 2]);
});

const packed = gzipSync('n\n1\n2\n');

test.each([
  ['is cut off', packed.subarray(0, -4)],
  ['has a wrong checksum', Buffer.from(packed).fill(1, packed.length - 8, packed.length - 4)],
  ['has rows after its end', Buffer.concat([packed, Buffer.from('3\n')])],
  ['is plain text', 'n\n1\n'],
])('refuses gzip that %s', async (_, content) => {
  expect(await refusal('a.csv.gz', content)).toMatch(/^BAD_FILE.*a\.csv\.gz/);
});

test("a zip's members are read in order of name, without the litter", async () => {
  const litter = {
    '__MACOSX/d/._a.csv': 'x',
    'd/.DS_Store': 'x',
    _SUCCESS: '',
    'part-00000.csv': '',
    '.a.csv.crc': 'x',
    'd/': '',
  };
  const content = await zip({ 'd/b.csv': 'n\n2\n', 'd/a.csv': 'n\n1\n', ...litter });
  expect(await values('a.zip', content)).toEqual([1, 2]);
});

test('members of several kinds ask for member', async () => {
  const content = await zip({
    'd/r[1].csv': 'n\n1\n',
    'b.jsonl.gz': gzipSync('{"n":2}'),
    'README.txt': 'Hello',
  });
  expect(await refusal('a.zip', content)).toMatch(/^AMBIGUOUS.*member.*README/);
  expect(await values('a.zip', content, { member: 'r[1].csv' })).toEqual([1]);
  expect(await values('a.zip', content, { member: '*.gz' })).toEqual([2]);
  expect(await refusal('a.zip', content, { member: 'c.csv' })).toMatch(/no member "c.csv"/);
});

test("a member's path is only a label, even if it is absolute", async () => {
  const content = (await zip({ 'xd/a.csv': 'n\n1\n' })).toString('latin1').replaceAll('xd/', '/d/');
  const options = { fileNameColumn: 'member' };
  expect(await values('a.zip', Buffer.from(content, 'latin1'), options)).toEqual([1, '/d/a.csv']);
});

test('a member packed by another method is not called damaged', async () => {
  const content = await zip({ 'a.csv': 'n\n1\n' });
  content.writeUInt16LE(12, content.indexOf('PK\x01\x02') + 10);
  expect(await refusal('a.zip', content)).toMatch(/^BAD_FILE.*a.csv is packed by.*with Deflate/);
});

test('refuses a zip that is cut off or altered', async () => {
  const content = await zip({ 'a.csv': 'n\n1000\n' }, { compress: false });
  expect(await refusal('a.zip', content.subarray(0, -10))).toMatch(/^BAD_FILE.*cut off/);
  content.write('9', content.indexOf('1000'));
  expect(await refusal('a.zip', content)).toMatch(/^BAD_FILE.*checksum/);
});

test('refuses a zip that states a size past the limit, or has too many layers', async () => {
  const content = await zip({ 'a.csv': 'n\n1\n' });
  content.writeUInt32LE(2 ** 29 + 1, content.indexOf('PK\x01\x02') + 24);
  expect(await refusal('a.zip', content)).toMatch(/^INPUT_LIMIT.*512 MiB/);
  const layers = gzipSync(gzipSync(gzipSync(packed)));
  expect(await refusal('a.csv.gz.gz.gz.gz', layers)).toMatch(/^INPUT_LIMIT.*layers/);
});

test('a large member is read whole, and refused if it is not as the zip says', async () => {
  const whole = await zip({ 'a.csv': `n\n${'1234567\n'.repeat(300_000)}` });
  expect((await read('a.zip', whole, {}, '.groupBy("n", { rows: ["count", "n"] })')).rows).toEqual([
    [1_234_567, 300_000],
  ]);
  const directory = whole.indexOf('PK\x01\x02');
  const [CHECKSUM, PACKED_SIZE, SIZE] = [16, 20, 24];
  for (const [field, change] of [
    [CHECKSUM, 1],
    [PACKED_SIZE, -9],
    [SIZE, -1],
    [SIZE, 1],
  ]) {
    const altered = Buffer.from(whole);
    altered.writeInt32LE(whole.readInt32LE(directory + field) + change, directory + field);
    expect(await refusal('a.zip', altered)).toMatch(/^BAD_FILE: .*a zip file/);
  }
});
