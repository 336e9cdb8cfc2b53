import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';

type Files = Record<string, string | Uint8Array>;

/** A new temporary folder with these files. A name that ends in a slash is a folder. */
export function folder(files: Files = {}) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'files-')));
  addFiles(root, files);
  return root;
}

/** The files are dated yesterday, so that `newFiles` has nothing to wait for. */
export function addFiles(root: string, files: Files) {
  const yesterday = new Date(Date.now() - 86_400_000);
  for (const [name, content] of Object.entries(files)) {
    const target = path.join(root, name);
    if (name.endsWith('/')) {
      mkdirSync(target, { recursive: true });
    } else {
      mkdirSync(path.dirname(target), { recursive: true });
      writeFileSync(target, content);
      utimesSync(target, yesterday, yesterday);
    }
  }
}

/** Every file below a folder, by its relative path. */
export function filesIn(root: string) {
  return readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => path.relative(root, path.join(entry.parentPath, entry.name)))
    .sort();
}
