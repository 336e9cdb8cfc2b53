import { expect, onTestFinished, test } from 'vitest';
import { answerOf } from '../files/scripts.ts';
import { newCertificate } from '../../support/file-servers/certificate.ts';
import { drops } from '../../support/file-servers/drops.ts';
import { startS3 } from '../../support/file-servers/s3.ts';
import { available } from '../../support/programs.ts';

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

test.skipIf(!available('openssl'))("an endpoint's certificate must be trusted", async () => {
  const { file, key, setting } = newCertificate();
  const server = await startS3(['--cert', file, '--key', key]);
  onTestFinished(server.stop);
  const url = server.url('').replace('http:', 'https:');
  await expect(answerOf(count, { connections: { drop: url } })).rejects.toThrow('not trusted');
  expect(await answerOf(count, { connections: { drop: `${url}&${setting}` } })).toBe(0);
});
