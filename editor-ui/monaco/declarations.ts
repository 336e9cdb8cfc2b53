import type { Column, Variable } from '../../server/api-types.ts';

/** What a script can name, besides the script API. */
export interface Scope {
  variables: Variable[];
  /** From the last preview that gave a table. */
  columns: Column[];
  connections: string[];
}

const scriptTypes = {
  string: 'string',
  number: 'number',
  boolean: 'boolean',
  date: 'Date',
  choice: 'string',
  json: 'any',
  path: 'string',
  secret: 'string',
  connection: 'string',
} satisfies Record<Variable['type'], string>;

export function isIdentifier(name: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(name);
}

function comment(text: string): string {
  return `/** ${text.replaceAll('*/', '* /')} */`;
}

/** Any text, of which these are offered. */
function offering(texts: string[]): string {
  return [...texts.map((text) => JSON.stringify(text)), '(string & {})'].join(' | ');
}

function declareVariable({ name, type, description, choices = [] }: Variable): string {
  const scriptType = type === 'choice' ? offering(choices) : scriptTypes[type];
  return `${comment(description || `A ${type} variable of this source.`)}\ndeclare const ${name}: ${scriptType};`;
}

/** The script API's declarations, taught this source's variables, columns and connections. */
export function declarationsFor(api: string, { variables, columns, connections }: Scope): string {
  // A column may have another type, or be missing, in a table earlier in the script.
  const cells = columns.map(
    ({ name, type }) =>
      `${comment(`${type} in the last preview.`)}\n${JSON.stringify(name)}?: any;`,
  );
  return [
    api
      .replace(
        'type ColumnName = string;',
        () => `type ColumnName = ${offering(columns.map(({ name }) => name))};`,
      )
      .replaceAll(/Record<ColumnName, (\w+)>/g, 'ByColumn<$1>')
      .replaceAll('connection: string', 'connection: ConnectionName'),
    'declare namespace Millrace {',
    `type ConnectionName = ${offering(connections)};`,
    'type ByColumn<Value> = { [Name in ColumnName]?: Value };',
    `interface Row {\n${cells.join('\n')}\n}`,
    '}',
    ...variables.filter(({ name }) => isIdentifier(name)).map(declareVariable),
  ].join('\n');
}
