import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

/** A zip of these members. A name that ends in a slash is a folder. */
export function zip(members: Record<string, string | Buffer>, { compress = true } = {}) {
  const archive = new ZipFile();
  for (const [name, content] of Object.entries(members)) {
    if (name.endsWith('/')) archive.addEmptyDirectory(name);
    else archive.addBuffer(Buffer.from(content), name, { compress });
  }
  archive.end();
  return buffer(archive.outputStream);
}
