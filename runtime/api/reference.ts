// Reads `script-api.d.ts` for the reference page and the editor's reference panel. It relies on
// that file being formatted: a declaration is indented by two spaces and a member by four.

export interface ReferenceEntry {
  name: string;
  /** On one line: `moveFile(path: Path, folder: string): boolean`. */
  signature: string;
  description: string;
  example: string | null;
}

export interface ReferenceSection {
  name: string;
  /** `calls` has methods, `fields` is an options or result object, `types` lists the aliases. */
  kind: 'calls' | 'fields' | 'types';
  description: string;
  entries: ReferenceEntry[];
}

const COMMENT = String.raw`/\*\*((?:[^*]|\*(?!/))*)\*/\n`;
const INTERFACE = new RegExp(String.raw`^  ${COMMENT}  interface (\w+)[^\n]*\{\n(.*?)^  \}`, 'gms');
const MEMBER = new RegExp(String.raw`^    ${COMMENT}    (?:readonly )?((\w+).*?);$`, 'gms');
const ALIAS = new RegExp(String.raw`^  ${COMMENT}  type ((\w+).*?);$`, 'gms');

function readComment(comment: string): Pick<ReferenceEntry, 'description' | 'example'> {
  const [description = '', example] = comment.replace(/^ *\* ?/gm, '').split('@example');
  return { description: description.trim().replace(/\s+/g, ' '), example: example?.trim() ?? null };
}

function entriesOf(text: string, pattern: RegExp): ReferenceEntry[] {
  return [...text.matchAll(pattern)].map(([, comment = '', declaration = '', name = '']) => ({
    name,
    signature: declaration
      .replace(/\s+/g, ' ')
      .replace(/([([]) /g, '$1')
      .replace(/, ([)\]])/g, '$1')
      .replace(/([:=]) \| /g, '$1 '),
    ...readComment(comment),
  }));
}

/** The objects with calls first, then the option and result objects, then the other types. */
export function parseReference(declarations: string): ReferenceSection[] {
  const sections = [...declarations.matchAll(INTERFACE)].map(
    ([, comment = '', name = '', body = '']): ReferenceSection => {
      const entries = entriesOf(body, MEMBER);
      const kind = entries.some(({ example }) => example) ? 'calls' : 'fields';
      return { name, kind, description: readComment(comment).description, entries };
    },
  );
  return [
    ...sections.filter(({ kind }) => kind === 'calls'),
    ...sections.filter(({ kind }) => kind === 'fields'),
    { name: 'Types', kind: 'types', description: '', entries: entriesOf(declarations, ALIAS) },
  ];
}
