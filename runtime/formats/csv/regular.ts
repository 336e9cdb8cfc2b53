// The rows that DuckDB is known to read just as the record route does. These patterns are for a
// file's bytes as Latin-1 text, which takes no decoding.
import type { ReadOptions } from '../../reading/format.ts';
import type { Plan } from './plan.ts';

/** What `trim` removes beyond ASCII, and a few marks beside those, in UTF-8. */
const WIDE_SPACE = String.raw`\xc2\xa0|\xe1\x9a\x80|\xe2[\x80\x81][^]|\xe3\x80\x80|\xef\xbb\xbf`;

/** A pattern can't hold a name of any length. */
const LONG_NAME = 256;

/** A pattern for just these bytes. */
function bytes(text: string): string {
  return Buffer.from(text).toString('hex').replace(/../g, '\\x$&');
}

/** A field that is quoted whole, or doesn't start with a quote. */
export function anyField({ dialect: { delimiters, quote } }: Plan): string {
  const ends = `\\r\\n${bytes(delimiters[0]!)}`;
  if (!quote) return `[^${ends}]*`;
  const quoted = `${quote}[^${quote}]*(?:${quote}${quote}[^${quote}]*)*${quote}`;
  return `(?:(?:[^${ends}${quote} ]| (?!${quote}))[^${ends}]*|${quoted}|)`;
}

/** The start of every row that repeats the header, and of few others. */
function headerStart(plan: Plan): string {
  const { names, dialect } = plan;
  const [delimiter, quote] = [bytes(dialect.delimiters[0]!), dialect.quote];
  const second = names.flatMap((name, index) => (name.trim() ? index : []))[1]!;
  const fields = names.slice(0, Math.min(second + 1, 8)).map((name) => {
    if (name.length > LONG_NAME) return anyField(plan);
    const text = bytes(name.trim());
    const written = quote ? text.replaceAll(bytes(quote), `${quote}{1,2}`) : text;
    const padded = (spaces: string): string => {
      const padding = `(?:${spaces}|${WIDE_SPACE})*`;
      return written ? padding + written + padding : padding;
    };
    const bare = padded(`(?![\\r\\n${delimiter}])[\\t-\\r "]`);
    return quote ? `(?:${bare}|${quote}${padded('[\\t-\\r ]')}${quote})` : bare;
  });
  return fields.join(delimiter);
}

/**
 * Takes one row with its line end: it has the usual number of fields, and is not blank, a comment or
 * the header again. `fields` may ask more of each named column than that it be a sound field.
 */
export function regularRow(plan: Plan, options: ReadOptions, fields?: readonly string[]): RegExp {
  const { names, usual, lineEnd, dialect } = plan;
  const [delimiter, quote] = [bytes(dialect.delimiters[0]!), dialect.quote];
  const quotedBlank = quote && `|${quote}[ \\t]*${quote}(?!${quote})`;
  const others = [
    `(?:[ \\t${delimiter}]${quotedBlank})*[\\r\\n]`,
    ...(options.commentTokens ?? []).map(bytes),
    ...(plan.tops.length ? [headerStart(plan)] : []),
  ];
  const count = Math.min(usual, names.length);
  const any = anyField(plan);
  const named = fields?.join(delimiter) ?? `${any}(?:${delimiter}${any}){${count - 1}}`;
  const spare = usual > count ? `${delimiter}(?:${quote}${quote})?` : '';
  return new RegExp(`(?!${others.join('|')})${named}${spare}${bytes(lineEnd)}`, 'y');
}
