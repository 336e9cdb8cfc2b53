import { expect, test } from 'vitest';
import { answerOf } from '../files/scripts.ts';
import { drops } from '../support/file-servers/drops.ts';

const count = 'return FileUtils.listFiles("drop://in/*.csv").length';

test('a listing goes past 1,000 keys', async () => {
  const names = Array.from({ length: 1005 }, (_, n) => [`in/${n}.csv`, '']);
  const { url } = await drops.s3(Object.fromEntries(names));
  expect(await answerOf(count, { connections: { drop: url } })).toBe(1005);
});

test('a missing bucket is an error, though an empty prefix is not', async () => {
  const { url } = await drops.s3();
  expect(await answerOf(count, { connections: { drop: url } })).toBe(0);
  const connections = { drop: url.replace('@drop/', '@other/') };
  for (const script of [count, 'return FileUtils.fileExists("drop://a.csv")']) {
    await expect(answerOf(script, { connections })).rejects.toThrow(/drop:.*no such bucket/);
  }
});
