import type { Source, Variable } from '../../server/api-types.ts';
import { variableTypes } from '../values/value-input.tsx';

/** What a version holds, and what `NAME.js` and `NAME.source.json` hold between them. */
export type Content = Pick<Source, 'description' | 'script' | 'variables'>;

export const blankContent: Content = { description: '', script: '', variables: [] };

export function contentOf({ description, script, variables }: Content): Content {
  return { description, script, variables };
}

/** `NAME.source.json`, always spelled alike, so that two can be compared as text. */
export function declarationsText({ description, variables }: Content): string {
  const ordered = variables.map((variable) => ({
    name: variable.name,
    type: variable.type,
    description: variable.description || undefined,
    default: variable.default,
    required: variable.required || undefined,
    choices: variable.choices,
  }));
  return `${JSON.stringify({ description, variables: ordered }, null, 2)}\n`;
}

export function isSameContent(a: Content, b: Content): boolean {
  return a.script === b.script && declarationsText(a) === declarationsText(b);
}

function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function exportContent(name: string, content: Content): void {
  download(`${name}.js`, content.script);
  download(`${name}.source.json`, declarationsText(content));
}

/** Enough to show it in the editor. The server checks the rest when it is saved. */
function isVariable(given: Partial<Variable> | null): boolean {
  const { name, type, description = '', choices = [] } = given ?? {};
  return (
    variableTypes.includes(type!) &&
    Array.isArray(choices) &&
    [name, description, ...choices].every((text) => typeof text === 'string')
  );
}

async function readDeclarations(file: File): Promise<Omit<Content, 'script'>> {
  try {
    const { description = '', variables = [] } = JSON.parse(await file.text());
    if (typeof description !== 'string') throw new Error('Its description must be text.');
    if (!Array.isArray(variables) || !variables.every(isVariable)) {
      throw new Error(
        `Each variable needs a name and one of the types ${variableTypes.join(', ')}.`,
      );
    }
    return { description, variables };
  } catch (error) {
    throw new Error(`${file.name} can't be imported. ${(error as Error).message}`);
  }
}

/** Reads `NAME.js`, `NAME.source.json` or both. What is not among them is left out. */
export async function importContent(
  files: File[],
): Promise<{ name: string; content: Partial<Content> }> {
  const scripts = files.filter(({ name }) => /\.js$/i.test(name));
  const declarations = files.filter(({ name }) => /\.json$/i.test(name));
  if (
    scripts.length > 1 ||
    declarations.length > 1 ||
    scripts.length + declarations.length < files.length
  ) {
    throw new Error('Choose one NAME.js, with its NAME.source.json if it has one.');
  }
  return {
    name: files[0]!.name.replace(/(\.js|(\.source)?\.json)$/i, ''),
    content: {
      ...(scripts[0] && { script: await scripts[0].text() }),
      ...(declarations[0] && (await readDeclarations(declarations[0]))),
    },
  };
}
