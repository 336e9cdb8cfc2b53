import { crc32, createInflateRaw } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { ScriptError } from '../errors.ts';
import { asDamage, locked } from '../reading/damage.ts';
import type { Content } from '../reading/format.ts';
import { CHUNK_BYTES, inflate } from './inflate.ts';

const MAX_MEMBERS = 10_000;
const DEFLATED = 8;

export interface ZipMember {
  /** With forward slashes. It is only ever a label: nothing is written under it. */
  path: string;
  /** Unpacked, in bytes. A member that turns out longer fails as damaged. */
  size: number;
  bytes(): AsyncIterable<Buffer>;
}

/** Lends a zip's files, in the archive's order. `kind` is what a message calls the archive. */
export async function withZip<T>(
  content: Content,
  kind: string,
  use: (members: ZipMember[]) => Promise<T>,
): Promise<T> {
  const { localPath, label } = content;
  const { default: yauzl } = await import('yauzl');
  const fail = (error: unknown): never => {
    throw asDamage(error, label, kind);
  };
  // Left to decode the names, yauzl refuses one such as `/data/a.csv`.
  const zip = await yauzl
    .openPromise(localPath, { autoClose: false, decodeStrings: false })
    .catch(fail);
  try {
    return await use(await listMembers(zip, content, fail).catch(fail));
  } finally {
    zip.close();
  }
}

async function listMembers(
  zip: ZipFile,
  { localPath, label }: Content,
  fail: (error: unknown) => never,
): Promise<ZipMember[]> {
  if (zip.entryCount > MAX_MEMBERS) {
    throw new ScriptError(
      'INPUT_LIMIT',
      `${label} has ${zip.entryCount} members, and the limit is ${MAX_MEMBERS}. Split it.`,
    );
  }

  async function open(entry: Entry): Promise<AsyncIterable<Buffer>> {
    const isLarge = entry.compressionMethod === DEFLATED && entry.uncompressedSize > CHUNK_BYTES;
    if (!isLarge) return zip.openReadStreamPromise(entry);
    const { fileDataStart: start } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const inflater = createInflateRaw({ chunkSize: CHUNK_BYTES });
    return inflate(localPath, inflater, { start, end: start + entry.compressedSize - 1 });
  }

  async function* bytesOf(entry: Entry, path: string): AsyncIterable<Buffer> {
    if (entry.isEncrypted()) throw locked(label);
    if (!entry.canDecodeFileData()) {
      throw new ScriptError(
        'BAD_FILE',
        `${label}: ${path} is packed by a method that is not Deflate (number ` +
          `${entry.compressionMethod}). Have it zipped with Deflate, or sent as .gz.`,
      );
    }
    try {
      let [checksum, left] = [0, entry.uncompressedSize];
      for await (const chunk of await open(entry)) {
        if ((left -= chunk.length) < 0) break;
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
      if (left) throw new Error(`wrong size for ${path}`);
      if (checksum !== entry.crc32) throw new Error(`wrong checksum for ${path}`);
    } catch (error) {
      fail(error);
    }
  }

  const { default: yauzl } = await import('yauzl');
  const members: ZipMember[] = [];
  for await (const entry of zip.eachEntry()) {
    const {
      generalPurposeBitFlag: flags,
      fileNameRaw,
      extraFields,
      uncompressedSize: size,
    } = entry;
    const path = yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
    if (!path.endsWith('/')) members.push({ path, size, bytes: () => bytesOf(entry, path) });
  }
  return members;
}
