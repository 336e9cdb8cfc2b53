import { existsSync } from 'node:fs';
import path from 'node:path';
import { Refusal } from '../../refusal.ts';
import { fingerprintOf, readSourceFiles, writeSourceFiles } from '../../sources/files.ts';
import { callServer, type Remote } from './client.ts';
import { syncEach } from './each.ts';
import { noteAgreed, wasAgreed } from './ledger.ts';

type PullOptions = Remote & { dir: string; force?: boolean };

export async function pull(names: string[], options: PullOptions): Promise<boolean> {
  return syncEach(names.length ? names : await allNames(options), (name) => pullOne(name, options));
}

async function allNames(remote: Remote): Promise<string[]> {
  const names: string[] = [];
  for (;;) {
    const page = await callServer(remote, 'GET /sources', { query: { offset: names.length } });
    names.push(...page.items.map(({ name }) => name));
    if (names.length >= page.total) return names;
  }
}

async function pullOne(name: string, options: PullOptions): Promise<string> {
  const source = await callServer(options, 'GET /sources/:name', { params: { name } });
  const script = path.join(options.dir, `${path.basename(name)}.js`);
  const local = existsSync(script) && !options.force ? readSourceFiles(script) : null;
  const isSame = local !== null && fingerprintOf(local) === fingerprintOf(source);
  if (local && !isSame && !(await wasAgreed(script, options, local))) {
    if (await wasAgreed(script, options, source))
      return `nothing new; ${script} has changes to push`;
    throw new Refusal(
      'STALE_VERSION',
      `${script} has changes that were never pushed. Commit them, then pull with --force and merge.`,
    );
  }
  if (!isSame) writeSourceFiles(script, source);
  await noteAgreed(script, options, source);
  return `${isSame ? 'unchanged at' : 'wrote'} version ${source.version}`;
}
