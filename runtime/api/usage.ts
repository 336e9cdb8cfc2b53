import { readFileSync } from 'node:fs';
import { packageFile } from '../package-file.ts';
import { parseReference } from './reference.ts';

/** How a call such as `DataTable.sort` is written, to follow a message about its arguments. */
export function usageOf(call: string): string {
  const [owner, method] = call.split('.');
  const declarations = readFileSync(packageFile('runtime/api/script-api.d.ts'), 'utf8');
  const example = parseReference(declarations)
    .find(({ name }) => name === owner)
    ?.entries.find(({ name }) => name === method)?.example;
  return example ? ` For example: ${example.replace(/\s+/g, ' ')}` : '';
}
