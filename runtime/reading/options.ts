import { z } from 'zod';
import { flag, optionsOf } from '../sandbox/host-call.ts';
import { schemaArgument } from '../tables/column-type.ts';
import { MAX_COLUMNS, MAX_LINE_LENGTH } from './limits.ts';

const count = z.int().min(0);
const columnName = z.string().trim().min(1);

function isEncoding(name: string): boolean {
  try {
    return !!new TextDecoder(name);
  } catch {
    return false;
  }
}

export const encoding = z
  .string()
  .refine(isEncoding, 'expected an encoding, such as UTF-8, windows-1252 or utf-16le');

/** A command line or a form can't easily hold a tab, so `\t` stands for one. */
export const delimiter = z
  .string()
  .regex(/^[^\r\n\0]{1,16}$/, 'expected 1 to 16 characters with no line end')
  .transform((text) => (text === '\\t' ? '\t' : text));

export const quote = z.string().regex(/^[^\s\0\ud800-\udfff]?$/, 'expected one character, or ""');

export const readOptions = optionsOf(
  z
    .object({
      format: z.enum([
        'csv',
        'fixed',
        'excel',
        'json',
        'jsonl',
        'xml',
        'parquet',
        'lines',
        'text',
        'bytes',
      ]),
      schema: schemaArgument,
      columns: z.array(z.string()).min(1),
      detectTypes: flag,
      dateFormat: z.string().min(1),
      timezone: z.string(),
      decimalSeparator: z.enum(['.', ',']),
      nullValues: z.array(z.string()).max(1000),
      trim: flag,
      encoding,
      fileNameColumn: columnName,
      lineNumberColumn: columnName,
      onBadRow: z.enum(['fail', 'reject']),
      maxRejects: count,
      member: z.string().min(1),
      header: flag,
      skipRows: count,
      skipFooterRows: count.max(10_000),
      totalRows: z.enum(['skip', 'keep']),
      commentTokens: z.array(z.string().min(1)),
      delimiter: z.union([delimiter, z.array(delimiter).min(1).max(16)]),
      quote,
      escape: quote,
      widths: z.array(z.int().min(1).max(MAX_LINE_LENGTH)).min(1).max(MAX_COLUMNS),
      sheet: z.union([z.string(), z.int().min(1)]),
      range: z.string(),
      documentPath: z.string(),
    } satisfies Record<keyof Millrace.ReadOptions, z.ZodType>)
    .partial().shape,
);
