import { open } from 'node:fs/promises';
import type { Format } from '../../reading/format.ts';
import { textChunks } from '../../reading/text.ts';
import { readDocument } from '../documents/read.ts';
import { ElementVisitor } from './elements.ts';
import { scanXml } from './scan.ts';

const DECLARATION = /^\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)["']/;

export const readXml: Format = async (input) => {
  const { content, options } = input;
  const encoding = options.encoding ?? (await declaredEncoding(content.localPath));
  return readDocument(input, (walker) =>
    scanXml(textChunks(content, encoding), content.label, new ElementVisitor(walker)),
  );
};

/** By XML's own rules: how the first bytes spell `<`, and else what the declaration says. */
async function declaredEncoding(localPath: string): Promise<string | undefined> {
  await using file = await open(localPath);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(256));
  const start = buffer.toString('latin1', 0, bytesRead);
  if (start.startsWith('\xff\xfe') || start.startsWith('<\0')) return 'utf-16le';
  if (start.startsWith('\xfe\xff') || start.startsWith('\0<')) return 'utf-16be';
  const encoding = DECLARATION.exec(start)?.[1];
  // .NET declares UTF-16 in text that is then saved as UTF-8.
  return encoding && /^utf-?16/i.test(encoding) ? undefined : encoding;
}
