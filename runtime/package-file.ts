import { createRequire } from 'node:module';
import path from 'node:path';

const root = path.dirname(createRequire(import.meta.url).resolve('#package'));

/** The path of a file that ships in this package, the same from the source and from the bundle. */
export function packageFile(name: string): string {
  return path.join(root, name);
}
