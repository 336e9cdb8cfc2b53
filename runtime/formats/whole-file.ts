import { readFile, stat } from 'node:fs/promises';
import type { DuckDBValue } from '@duckdb/node-api';
import { ScriptError } from '../errors.ts';
import type { Format, FormatInput, RawTable } from '../reading/format.ts';
import { textChunks } from '../reading/text.ts';
import { engineOf } from '../tables/engine.ts';

const MAX_MEBIBYTES = 64;

export const readText: Format = (input) =>
  rowOfFile(input, 'STRING', async () => {
    const chunks = await Array.fromAsync(textChunks(input.content, input.options.encoding));
    return chunks.join('');
  });

export const readBytes: Format = (input) =>
  rowOfFile(input, 'BINARY', async () => {
    const { blobValue } = await import('@duckdb/node-api');
    return blobValue(await readFile(input.content.localPath));
  });

async function rowOfFile(
  { run, content }: FormatInput,
  holds: 'STRING' | 'BINARY',
  read: () => Promise<DuckDBValue>,
): Promise<RawTable> {
  const { size } = await stat(content.localPath);
  if (size > MAX_MEBIBYTES * 2 ** 20) {
    throw new ScriptError(
      'INPUT_LIMIT',
      `${content.label} has ${size} bytes, and one cell holds at most ${MAX_MEBIBYTES} MiB. ` +
        'Read it with the format "lines", or use FileUtils.copyFile.',
    );
  }
  const { path, modifiedAt } = content.file;
  const engine = await engineOf(run);
  const table = await engine.store(
    `SELECT $1 AS t0, $2 AS t1, $3::BIGINT AS t2, timezone($4, $5::TIMESTAMPTZ) AS t3, $6 AS t4`,
    [
      content.name,
      path,
      BigInt(size),
      run.request.timezone,
      modifiedAt.toISOString(),
      await read(),
    ],
  );
  return {
    columns: [
      { name: 'name', holds: 'STRING' },
      { name: 'path', holds: 'STRING' },
      { name: 'size', holds: 'INT' },
      { name: 'modifiedAt', holds: 'TIMESTAMP' },
      { name: 'content', holds },
    ],
    from: `(SELECT *, 1::BIGINT AS line FROM ${table})`,
    stored: true,
  };
}
