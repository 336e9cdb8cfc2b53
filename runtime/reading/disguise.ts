// Files that are not what their ending says.
import { open } from 'node:fs/promises';
import { ScriptError } from '../errors.ts';
import { quoteValue } from '../typing/problems.ts';
import type { Content, FormatInput } from './format.ts';

/** By how the text starts. A failed download often leaves one of these under the name of a CSV file. */
const DOCUMENTS: [RegExp, string][] = [
  [
    /^<(?:!doctype html|html|(head|body|h1|div|script|table)[\s>][^]*<\/\1>)/i,
    'a web page. Check how it was downloaded',
  ],
  [
    /^<(?:\?xml\b|!--|!doctype|[a-z][^<>]*(?:\/>|>[^]*<\/))/i,
    'XML. To read it so, give format: "xml"',
  ],
  [/^\{ *".*\}\s*\n\s*\{/, 'JSON Lines. To read it so, give format: "jsonl"'],
  [
    /^(?:\[\s*)?\{\s*"[^"\n]*"\s*:|^(?:\[\s*\]|\{\s*\})\s*$/,
    'JSON. To read it so, give format: "json"',
  ],
];

/** By the first bytes, in hexadecimal. */
const BINARIES: [RegExp, string][] = [
  [/^1f8b/, 'a gzip file. Have ".gz" added to its name'],
  [/^504b0304/, 'a workbook or a zip. Give format: "excel", or have ".zip" added to its name'],
  [/^d0cf11e0/, 'an Excel workbook. Give format: "excel"'],
  [/^50415231/, 'a Parquet file. Give format: "parquet"'],
];

/** Refuses a document whose first line would be taken for a header, unless the script says so. */
export function assertNoDocument({ content, options }: FormatInput, head: string): void {
  if (options.format || options.header === false || options.skipRows !== undefined) return;
  const text = head.trimStart();
  const [, kind] = DOCUMENTS.find(([start]) => start.test(text)) ?? [];
  if (!kind) return;
  throw new ScriptError(
    'AMBIGUOUS',
    `${content.label} starts with ${quoteValue(/.*/.exec(text)![0])}, so it looks like ${kind}. ` +
      'If it is CSV, give format: "csv".',
  );
}

/** The error for a file that is no text in any encoding, if its first bytes show that. */
export async function notText({ label, localPath }: Content): Promise<ScriptError | undefined> {
  await using file = await open(localPath);
  const { buffer } = await file.read(Buffer.alloc(4));
  const [, kind] = BINARIES.find(([start]) => start.test(buffer.toString('hex'))) ?? [];
  return kind ? new ScriptError('BAD_FILE', `${label} is not text but ${kind}.`) : undefined;
}
