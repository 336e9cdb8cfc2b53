/** How a CSV file separates and quotes its values. */
export interface Dialect {
  /** Each one separates. */
  delimiters: string[];
  /** Empty for none. */
  quote: string;
  escape: string;
  /** Spaces after a separator belong to it. */
  spaced: boolean;
}

/** Regular expressions that tell where a record ends and whether its quotes are sound. */
export interface Grammar {
  separator: RegExp;
  /** A record that csv-parse takes as it is. */
  sound: RegExp;
  /** A field and what ends it: quoted, or starting with a quotation (`"Big" Al`), or bare. */
  field: RegExp;
  /** A field whose quote is still open where the text ends. */
  open: RegExp;
  /** A field and what ends it, in a file with escapes and no quotes. */
  unquotedField: RegExp;
  /** Each escape with the character after it. */
  escaped: RegExp;
}

function literal(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|-]/g, '\\$&');
}

export function grammarOf(dialect: Dialect): Grammar {
  const { delimiters, spaced } = dialect;
  const [quote, escape] = [literal(dialect.quote), literal(dialect.escape)];
  const any = `(?:${delimiters
    .toSorted((a, b) => b.length - a.length)
    .map(literal)
    .join('|')})`;
  const separator = spaced ? `${any} *(?! )` : any;
  const upToSeparator = (stops: string): string =>
    delimiters.every(({ length }) => length === 1)
      ? `[^${stops}${delimiters.map(literal).join('')}]*`
      : `(?:(?!${any})[^${stops}])*`;

  const inside =
    escape === quote
      ? `[^${quote}]*(?:${quote}${quote}[^${quote}]*)*`
      : `[^${quote}${escape}]*(?:${escape}[^][^${quote}${escape}]*)*`;
  const quoted = `${quote}${inside}${quote}`;
  // As in DuckDB, one space may stand before a quoted value and any number after it.
  const [before, after] = delimiters.some((each) => each.startsWith(' ')) ? ['', ''] : [' ?', ' *'];
  const bare = `(?!${before}${quote})${upToSeparator('\\r\\n')}`;
  const quotation = `${before}${quote}(?!${quote})${upToSeparator(`\\r\\n\\\\${quote}`)}${quote}(?!${quote})${upToSeparator('\\r\\n')}`;
  const strict = `(?:${quoted}|(?!${before}${quote})${upToSeparator(`\\r\\n${quote}`)})`;
  const unescaped = upToSeparator(`\\r\\n${escape}`);
  const end = '(?=[\\r\\n]|$)';
  return {
    separator: new RegExp(separator),
    sound: new RegExp(spaced ? '(?!)' : `${strict}(?:${any}${strict})*${end}`, 'y'),
    field: new RegExp(
      `(?:${before}(${quoted})${after}|(${quotation}|${bare}))(?:(${separator})|${end})`,
      'y',
    ),
    open: new RegExp(`${before}${quote}${inside}${escape}?$`, 'y'),
    unquotedField: new RegExp(`(${unescaped}(?:${escape}[^]?${unescaped})*)(${separator})?`, 'y'),
    escaped: new RegExp(`${escape}[^]`, 'g'),
  };
}
