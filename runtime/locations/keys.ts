import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';

const PART_PREFIX = '.millrace-part-';

export function isWithin(folder: string, key: string): boolean {
  return key === folder || key.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

/** A name for a file that is still being written. No pattern matches it. */
export function partName(): string {
  return `${PART_PREFIX}${randomUUID()}`;
}

export function isPart(key: string): boolean {
  return posix.basename(key).startsWith(PART_PREFIX);
}

/** A server's listing is not trusted to hold only plain names. */
export function isName(name: string): boolean {
  return name !== '' && name !== '.' && name !== '..' && !name.includes('/');
}
