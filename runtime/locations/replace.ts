import { posix } from 'node:path';
import { asideName } from './keys.ts';

interface Renaming {
  /** False if the server refuses. */
  tryRename(from: string, to: string): Promise<boolean>;
  remove(key: string): Promise<void>;
}

/** For servers whose rename won't replace. The old file goes only once the new one has its name. */
export async function replaceInSteps(server: Renaming, from: string, to: string): Promise<boolean> {
  const aside = posix.join(posix.dirname(to), asideName());
  if (!(await server.tryRename(to, aside))) return false;
  const renamed = await server.tryRename(from, to);
  await (renamed ? server.remove(aside) : server.tryRename(aside, to));
  return renamed;
}
