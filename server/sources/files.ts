import { hash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { messageOf, sourceFileSchema } from '../../runtime/index.ts';
import type { SourceVersion } from '../api-types.ts';
import { Refusal } from '../refusal.ts';

export type SourceContent = Pick<SourceVersion, 'description' | 'script' | 'variables'>;

export function declarationsPath(scriptPath: string): string {
  return scriptPath.replace(/(\.js)?$/, '.source.json');
}

/** Reads `NAME.js` with the `NAME.source.json` beside it, if there is one. */
export function readSourceFiles(scriptPath: string): SourceContent {
  const script = readAs(scriptPath, (text) => text);
  const declarations = declarationsPath(scriptPath);
  if (!existsSync(declarations)) return { description: '', variables: [], script };
  return {
    ...readAs(declarations, (text) => sourceFileSchema.parse(JSON.parse(text))),
    script,
  };
}

export function writeSourceFiles(scriptPath: string, content: SourceContent): void {
  const { script, description, variables } = content;
  const declarations = JSON.stringify({ description, variables }, null, 2);
  try {
    mkdirSync(path.dirname(scriptPath), { recursive: true });
    writeFileSync(scriptPath, script);
    writeFileSync(declarationsPath(scriptPath), `${declarations}\n`);
  } catch (error) {
    throw new Refusal('UNAVAILABLE', `Can't write ${scriptPath}: ${messageOf(error)}`);
  }
}

/** The same for the same content, however a variable's fields are ordered. */
export function fingerprintOf({ description, script, variables }: SourceContent): string {
  const fields = variables.map((variable) => Object.entries(variable).sort());
  return hash('sha256', JSON.stringify([description, script, fields]));
}

function readAs<Value>(file: string, parse: (text: string) => Value): Value {
  try {
    return parse(new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file)));
  } catch (error) {
    const problem = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Refusal('BAD_REQUEST', `Can't read ${file}: ${problem}`);
  }
}
