import { createRequire } from 'node:module';
import {
  GetObjectCommand,
  PutObjectCommand,
  S3Client,
  paginateListObjectsV2,
} from '@aws-sdk/client-s3';
import { folder } from '../folders.ts';
import { freePort } from '../programs.ts';
import { startDaemon } from './daemon.ts';

const Bucket = 'drop';

/** s3rver, which checks the access key and not the secret. */
export async function startS3(more: string[] = []) {
  const port = await freePort();
  const program = createRequire(import.meta.url).resolve('s3rver/bin/s3rver.js');
  const where = ['-a', '127.0.0.1', '-p', `${port}`, '-d', folder()];
  const options = ['--silent', '--no-vhost-buckets', '--configure-bucket', Bucket];
  // Its continuation tokens use DES.
  const args = ['--openssl-legacy-provider', program, ...where, ...options, ...more];
  const stop = await startDaemon(process.execPath, args, port);
  const endpoint = `http://127.0.0.1:${port}`;
  const client = new S3Client({
    endpoint,
    region: 'us-east-1',
    credentials: { accessKeyId: 'S3RVER', secretAccessKey: 'S3RVER' },
    defaultsMode: 'standard',
    forcePathStyle: true,
    requestChecksumCalculation: 'WHEN_REQUIRED',
  });
  return {
    port,
    stop,
    url: (prefix: string) => `s3://S3RVER:not-checked@${Bucket}/${prefix}?endpoint=${endpoint}`,
    async put(prefix: string, files: Record<string, string | Uint8Array>) {
      for (const [name, content] of Object.entries(files)) {
        const Body = Buffer.from(content);
        await client.send(
          new PutObjectCommand({
            Bucket,
            Key: `${prefix}/${name}`,
            Body,
            ContentLength: Body.length,
          }),
        );
      }
    },
    async read(key: string) {
      const { Body } = await client.send(new GetObjectCommand({ Bucket, Key: key }));
      return Buffer.from(await Body!.transformToByteArray());
    },
    async names(prefix: string) {
      const names: string[] = [];
      for await (const page of paginateListObjectsV2(
        { client },
        { Bucket, Prefix: `${prefix}/` },
      )) {
        names.push(...(page.Contents ?? []).map(({ Key }) => Key!.slice(prefix.length + 1)));
      }
      return names.filter((name) => !name.endsWith('/')).sort();
    },
  };
}
