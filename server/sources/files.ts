import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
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
export async function readSourceFiles(scriptPath: string): Promise<SourceContent> {
  const script = await readAs(scriptPath, (text) => text);
  const declarations = declarationsPath(scriptPath);
  if (!existsSync(declarations)) return { description: '', variables: [], script };
  return {
    ...(await readAs(declarations, (text) => sourceFileSchema.parse(JSON.parse(text)))),
    script,
  };
}

export async function writeSourceFiles(scriptPath: string, content: SourceContent): Promise<void> {
  const { script, description, variables } = content;
  await mkdir(path.dirname(scriptPath), { recursive: true });
  await writeFile(scriptPath, script);
  const declarations = JSON.stringify({ description, variables }, null, 2);
  await writeFile(declarationsPath(scriptPath), `${declarations}\n`);
}

/** The same for the same content, however a variable's fields are ordered. */
export function fingerprintOf({ description, script, variables }: SourceContent): string {
  const fields = variables.map((variable) => Object.entries(variable).sort());
  return hash('sha256', JSON.stringify([description, script, fields]));
}

async function readAs<Value>(file: string, parse: (text: string) => Value): Promise<Value> {
  try {
    return parse(new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file)));
  } catch (error) {
    const problem = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new Refusal('BAD_REQUEST', `Can't read ${file}: ${problem}`);
  }
}
