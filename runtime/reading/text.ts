import { isUtf8 } from 'node:buffer';
import { appendFileSync, closeSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { ScriptError } from '../errors.ts';
import { notText } from './disguise.ts';
import type { Content, FormatInput } from './format.ts';

const CHUNK_BYTES = 2 ** 16;
const BOM = Buffer.from('\ufeff');

/** A byte-order mark of another encoding, or UTF-16 taken for single bytes. */
const WRONG_START = /^(?:\ufffe|ï»¿|ÿþ|þÿ|[^]?\0[^]\0)/;

/** A scratch file's bytes. Each chunk is overwritten by the next. */
export async function* byteChunks(
  path: string,
  start = 0,
  end = Infinity,
): AsyncGenerator<Buffer<ArrayBuffer>> {
  // Reading scratch synchronously is several times quicker over many small files.
  const file = openSync(path, 'r');
  const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
  try {
    for (let at = start, chunks = 1; at < end; chunks++) {
      const size = readSync(file, buffer, 0, Math.min(CHUNK_BYTES, end - at), at);
      if (!size) return;
      at += size;
      yield buffer.subarray(0, size);
      if (chunks % 64 === 0) await setImmediate();
    }
  } finally {
    closeSync(file);
  }
}

/** A file's text without its byte-order mark. Bytes that aren't in the encoding are an error. */
export async function* textChunks(content: Content, encoding = 'utf-8'): AsyncGenerator<string> {
  const decoder = strictDecoder(content, encoding);
  let first = true;
  try {
    for await (const bytes of byteChunks(content.localPath)) {
      const text = decoder.decode(bytes, { stream: true });
      if (first) await assertStart(content, encoding, text);
      first = false;
      if (text) yield text;
    }
    decoder.decode();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_ENCODING_INVALID_ENCODED_DATA') throw error;
    throw await badBytes(content, encoding);
  }
}

/** The same text, as UTF-8. Each chunk is overwritten by the next. */
export async function* utf8Chunks(content: Content, encoding = 'utf-8'): AsyncGenerator<Buffer> {
  if (strictDecoder(content, encoding).encoding !== 'utf-8') {
    for await (const text of textChunks(content, encoding)) yield Buffer.from(text);
    return;
  }
  let first = true;
  let cutOff: Buffer = Buffer.alloc(0);
  for await (const chunk of byteChunks(content.localPath)) {
    let bytes = cutOff.length ? Buffer.concat([cutOff, chunk]) : chunk;
    if (first && BOM.equals(bytes.subarray(0, BOM.length))) bytes = bytes.subarray(BOM.length);
    if (first) await assertStart(content, encoding, bytes.toString('utf8', 0, 16));
    first = false;
    // The last character may go on in the next chunk.
    const last = bytes.findLastIndex((byte) => byte >> 6 !== 0b10);
    const end = bytes[last]! >= 0x80 && bytes.length - last < 4 ? last : bytes.length;
    if (!isUtf8(bytes.subarray(0, end))) throw await badBytes(content, encoding);
    cutOff = Buffer.from(bytes.subarray(end));
    yield bytes.subarray(0, end);
  }
  if (!isUtf8(cutOff)) throw await badBytes(content, encoding);
  yield cutOff;
}

/** The path of a new scratch file with the same text, in UTF-8. */
export async function copyInUtf8({ run, content, options }: FormatInput): Promise<string> {
  const path = run.scratchFile('text');
  appendFileSync(path, '');
  for await (const bytes of utf8Chunks(content, options.encoding)) appendFileSync(path, bytes);
  return path;
}

/** An XML file names its own encoding, so the name may be one that was never checked. */
function strictDecoder({ label }: Content, encoding: string): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new ScriptError(
      'BAD_ENCODING',
      `${label} says it is in "${encoding}", which is unknown. Give the option encoding.`,
    );
  }
}

async function notInEncoding(
  content: Content,
  encoding: string,
  line: number,
): Promise<ScriptError> {
  return (
    (await notText(content)) ??
    new ScriptError(
      'BAD_ENCODING',
      `${content.label}, line ${line} has bytes that aren't ${encoding} text. Give the file's encoding, ` +
        'such as encoding: "windows-1252", "utf-16le" or "utf-16be".',
    )
  );
}

async function assertStart(content: Content, encoding: string, text: string): Promise<void> {
  if (WRONG_START.test(text)) throw await notInEncoding(content, encoding, 1);
}

async function badBytes(content: Content, encoding: string): Promise<ScriptError> {
  let line = 1;
  let afterReturn = false;
  for await (const text of textBeforeBadBytes(content, encoding)) {
    if (!text) continue;
    line += text.split(/\r\n?|\n/).length - (afterReturn && text.startsWith('\n') ? 2 : 1);
    afterReturn = text.endsWith('\r');
  }
  return notInEncoding(content, encoding, line);
}

/** A decoder doesn't say where it failed, so a second one follows and takes that chunk by the byte. */
async function* textBeforeBadBytes(content: Content, encoding: string): AsyncGenerator<string> {
  const [scout, follower] = [strictDecoder(content, encoding), strictDecoder(content, encoding)];
  const decode = (decoder: typeof scout, bytes: Buffer): string | null => {
    try {
      return decoder.decode(bytes, { stream: true });
    } catch {
      return null;
    }
  };
  for await (const bytes of byteChunks(content.localPath)) {
    const step = decode(scout, bytes) === null ? 1 : bytes.length;
    for (let at = 0; at < bytes.length; at += step) {
      const text = decode(follower, bytes.subarray(at, at + step));
      if (text === null) return;
      yield text;
    }
  }
}
