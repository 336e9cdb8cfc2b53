const NAME = String.raw`[A-Za-z_]\w*`;
const ARROW = new RegExp(String.raw`^(?:(${NAME})|\(\s*(${NAME})\s*(?:,\s*${NAME}\s*)?\))\s*=>`);
const MEMBER = String.raw`(?:\.([\p{ID_Continue}$]+)|\["([^"\\]*)"\]|\['([^'\\]*)'\])?`;

/**
 * The indexes of the columns that a callback can reach, so that the others stay in the host. That is
 * all of them unless it is an arrow function that names its row only as `row.qty` or `row["qty"]`.
 */
export function usedColumns(callback: unknown, columns: readonly Millrace.Column[]): number[] {
  const all = [...columns.keys()];
  const source = typeof callback === 'function' ? Function.prototype.toString.call(callback) : '';
  const [head = '', bare, first] = ARROW.exec(source) ?? [];
  if (!head || /\beval\b|\\u/.test(source)) return all;

  const mentions = new RegExp(String.raw`\b${bare ?? first}\b${MEMBER}`, 'gu');
  const used = new Set<number>();
  for (const [, dotted, quoted, singleQuoted] of source.slice(head.length).matchAll(mentions)) {
    const index = columns.findIndex(({ name }) => name === (dotted ?? quoted ?? singleQuoted));
    if (index < 0) return all;
    used.add(index);
  }
  return all.filter((index) => used.has(index));
}
