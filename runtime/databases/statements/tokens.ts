/** A pattern for a dialect's comments, and one for its quoted texts and names. */
export interface Quoting {
  comment: RegExp;
  quoted: RegExp;
  /** Whether one block comment may stand inside another. */
  nestedComments?: boolean;
}

export interface Token {
  kind: 'word' | 'sign' | 'quoted';
  /** A word is in upper case. */
  text: string;
  start: number;
  end: number;
}

/** Takes a statement apart far enough to tell its keywords and `?`s from its texts and comments. */
export function tokensOf(sql: string, quoting: Quoting): Token[] {
  const next = new RegExp(
    String.raw`(?<skip>\s+|${quoting.comment.source})|(?<quoted>${quoting.quoted.source})|(?<word>[\w\u0080-\uffff][\w$\u0080-\uffff]*)|\?\?|.`,
    'sy',
  );
  const tokens: Token[] = [];
  for (let match = next.exec(sql); match; match = next.exec(sql)) {
    const { skip, quoted, word } = match.groups!;
    if (quoting.nestedComments && skip?.startsWith('/*'))
      next.lastIndex = afterComment(sql, match.index);
    if (skip) continue;
    const kind = word ? 'word' : quoted ? 'quoted' : 'sign';
    tokens.push({
      kind,
      text: word?.toUpperCase() ?? match[0],
      start: match.index,
      end: next.lastIndex,
    });
  }
  return tokens;
}

export function wordsOf(tokens: readonly Token[]): string[] {
  return tokens.filter(({ kind }) => kind === 'word').map(({ text }) => text);
}

function afterComment(sql: string, start: number): number {
  const marks = /\/\*|\*\//g;
  marks.lastIndex = start;
  let depth = 0;
  for (let mark = marks.exec(sql); mark; mark = marks.exec(sql)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return sql.length;
}
