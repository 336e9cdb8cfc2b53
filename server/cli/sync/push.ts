import { existsSync, globSync, statSync } from 'node:fs';
import path from 'node:path';
import type { Source } from '../../api-types.ts';
import { Refusal } from '../../refusal.ts';
import { declarationsPath, fingerprintOf, readSourceFiles } from '../../sources/files.ts';
import { UsageError } from '../options.ts';
import { callServer, type Remote } from './client.ts';
import { syncEach } from './each.ts';
import { noteAgreed, wasAgreed } from './ledger.ts';

type PushOptions = Remote & { note: string; force?: boolean };

export function push(paths: string[], options: PushOptions): Promise<boolean> {
  return syncEach(paths.flatMap(scriptsAt), (script) => pushOne(script, options));
}

/** In a folder, each `NAME.js`; further down, only those with a `NAME.source.json`. */
function scriptsAt(given: string): string[] {
  if (!statSync(given, { throwIfNoEntry: false })?.isDirectory()) return [given];
  const scripts = globSync('**/*.js', { cwd: given, exclude: ['**/node_modules'] })
    .filter((name) => path.dirname(name) === '.' || hasDeclarations(path.join(given, name)))
    .map((name) => path.join(given, name));
  if (!scripts.length) throw new UsageError(`There is no script in ${given}.`);
  return scripts.sort();
}

function hasDeclarations(script: string): boolean {
  return existsSync(declarationsPath(script));
}

async function pushOne(script: string, options: PushOptions): Promise<string> {
  const name = path.basename(script, '.js');
  const content = readSourceFiles(script);
  const body = { ...content, note: options.note };
  const current = await findSource(options, name);
  const isSame = current !== null && fingerprintOf(current) === fingerprintOf(content);
  if (current && !isSame && !options.force && !(await wasAgreed(script, options, current))) {
    throw new Refusal(
      'STALE_VERSION',
      `The server has version ${current.version}, by ${current.savedBy}, which was never pulled ` +
        'here. Pull it and merge, or push with --force.',
    );
  }
  const saved = current
    ? await callServer(options, 'PUT /sources/:name', {
        params: { name },
        body: { ...body, baseVersion: current.version },
      })
    : await callServer(options, 'POST /sources', { body: { ...body, name } });
  await noteAgreed(script, options, content);
  return `${isSame ? 'unchanged at' : 'saved as'} version ${saved.version}`;
}

async function findSource(remote: Remote, name: string): Promise<Source | null> {
  try {
    return await callServer(remote, 'GET /sources/:name', { params: { name } });
  } catch (error) {
    if (error instanceof Refusal && error.code === 'NOT_FOUND') return null;
    throw error;
  }
}
