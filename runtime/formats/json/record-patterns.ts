import type { Field } from '../documents/fields.ts';
import type { Kind } from '../documents/node.ts';
import { NUMBER } from './cursor.ts';

/** V8 doesn't optimise a pattern past the second length, and refuses a much longer one. */
const PIECE_LENGTH = 6000;
const MAX_PIECE_LENGTH = 20_000;

const GAP = String.raw`[ \t\r\n]*`;
const PLAIN = String.raw`[^"\\\x00-\x1f]*`;
/** Leaves half characters, and every other fault, for the cursor to explain. */
const ESCAPE = String.raw`\\(?:["\\/bfnrt]|u(?![dD][89a-fA-F])[\da-fA-F]{4})`;
const STRING = `${PLAIN}(?:${ESCAPE}${PLAIN})*`;
const SCALAR = `"${STRING}"|${NUMBER}|true|false|null`;
const AFTER_MEMBER = String.raw`${GAP}(?:,${GAP}(?=")|(?=\}))`;
const FLAT_OBJECT = String.raw`\{${GAP}(?:"${STRING}"${GAP}:${GAP}(?:${SCALAR})${AFTER_MEMBER})*\}`;
const LIST = String.raw`\[${GAP}(?:(?:${SCALAR}|${FLAT_OBJECT})${GAP}(?:,${GAP}(?![\]\s])|(?=\])))*\]`;

const captures: Partial<Record<Kind | 'mixed', string>> = {
  string: `"(${STRING})"`,
  number: `(${NUMBER})`,
  boolean: '(true|false)',
  list: `(${LIST})`,
};

/** Where one of a pattern's groups goes. */
interface Group {
  slot: number;
  isList: boolean;
}

export interface Piece {
  pattern: RegExp;
  groups: Group[];
}

/**
 * Patterns that, one after another, match an object with only these fields and their kinds. Null
 * where one field is too large for a pattern.
 */
export function recordPatterns(root: Field): Piece[] | null {
  const pieces = [{ source: String.raw`\{${GAP}`, groups: [] as Group[] }];
  for (const field of inWrittenOrder(root)) {
    if (pieces.at(-1)!.source.length > PIECE_LENGTH) pieces.push({ source: '', groups: [] });
    const piece = pieces.at(-1)!;
    piece.source += optionalMember(field, piece.groups);
    if (piece.source.length > MAX_PIECE_LENGTH) return null;
  }
  pieces.at(-1)!.source += String.raw`\}`;
  return pieces.map(({ source, groups }) => ({ pattern: new RegExp(source, 'y'), groups }));
}

function optionalMember(field: Field, groups: Group[]): string {
  const values = ['null'];
  const capture = field.kind && captures[field.kind];
  if (capture) {
    groups.push({ slot: field.slot!, isList: field.kind === 'list' });
    values.unshift(capture);
  }
  if (field.children.size) {
    const members = inWrittenOrder(field).map((child) => optionalMember(child, groups));
    values.push(String.raw`\{${GAP}${members.join('')}\}`);
  }
  const key = RegExp.escape(JSON.stringify(field.label.key));
  return `(?:${key}${GAP}:${GAP}(?:${values.join('|')})${AFTER_MEMBER}|)`;
}

/** Where records leave keys out, the order in which keys were first seen is not the writer's. */
function inWrittenOrder(parent: Field): Field[] {
  const seen = new Set<Field>();
  const ordered: Field[] = [];
  const visit = (field: Field): void => {
    if (seen.has(field)) return;
    seen.add(field);
    field.follows.forEach(visit);
    ordered.push(field);
  };
  parent.children.forEach(visit);
  return ordered;
}
