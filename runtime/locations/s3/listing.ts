import { posix } from 'node:path';
import { type S3Client, paginateListObjectsV2 } from '@aws-sdk/client-s3';
import { isName } from '../keys.ts';
import type { Entry, Tree } from '../location.ts';

export const prefixOf = (folder: string): string => (folder === '/' ? '' : `${folder.slice(1)}/`);
export const folderEntry = (name: string): Entry => ({
  name,
  kind: 'folder',
  size: 0,
  modifiedAt: 0,
});

export function fileEntry(key: string, size = 0, time?: Date, version?: string): Entry {
  // A listing may give a fraction of a second, and a header never does.
  const modifiedAt = Math.floor((time?.getTime() ?? 0) / 1000) * 1000;
  return { name: posix.basename(key), kind: 'file', size, modifiedAt, version };
}

/** A prefix as a folder and, if `deep`, all the folders below it from the same requests. */
export async function listObjects(
  client: S3Client,
  Bucket: string,
  top: string,
  deep: boolean,
): Promise<Tree> {
  const tree: Tree = new Map([[top, []]]);
  const entriesOf = (folder: string): Entry[] => {
    if (!tree.has(folder)) {
      tree.set(folder, []);
      entriesOf(posix.dirname(folder)).push(folderEntry(posix.basename(folder)));
    }
    return tree.get(folder)!;
  };
  // No path can spell a key with an empty step, or one of dots.
  const canBeNamed = (key: string): boolean => key.replace(/\/$/, '').split('/').every(isName);

  const query = { Bucket, Prefix: prefixOf(top), Delimiter: deep ? undefined : '/' };
  for await (const page of paginateListObjectsV2({ client }, query)) {
    for (const { Prefix = '' } of page.CommonPrefixes ?? []) {
      if (canBeNamed(Prefix)) entriesOf(`/${Prefix.slice(0, -1)}`);
    }
    for (const { Key = '', Size, LastModified, ETag } of page.Contents ?? []) {
      if (!canBeNamed(Key)) continue;
      if (Key.endsWith('/')) entriesOf(`/${Key.slice(0, -1)}`);
      else entriesOf(posix.dirname(`/${Key}`)).push(fileEntry(Key, Size, LastModified, ETag));
    }
  }
  return tree;
}
