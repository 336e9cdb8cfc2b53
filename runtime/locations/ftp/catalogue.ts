import { posix } from 'node:path';
import { type Client, FTPError, type FileInfo } from 'basic-ftp';
import { Fault, noSuchFolder } from '../fault.ts';
import { isName } from '../keys.ts';
import type { Entry } from '../location.ts';
import { parseListDate } from './list-date.ts';

/** Gives the server's lasting refusal as a value, and throws any other failure. */
export function orRefusal<T>(request: Promise<T>): Promise<T | FTPError> {
  return request.catch((error: unknown) => {
    if (error instanceof FTPError && error.code >= 500 && error.code !== 530) return error;
    throw error;
  });
}

/** FTP has one code, 550, for "missing" and "forbidden", so the words must tell. */
const meansMissing = ({ code, message }: FTPError): boolean =>
  code === 550 && !/permission|denied|not allowed/i.test(message);

const denied = (key: string): Fault =>
  new Fault('FILE_ACCESS', `the server won't open the folder "${posix.basename(key)}"`);

/** Finds out what is on an FTP server, from whichever of SIZE, MDTM, MLSD and LIST it has. */
export class Catalogue {
  readonly #client: Client;
  #unreadable = false;

  constructor(client: Client) {
    this.#client = client;
    // vsftpd lists a folder that it can't read as empty, and says so only in its closing words.
    client.ftp.log = (line): void => {
      this.#unreadable ||= /^< 226 .*failed to open directory/.test(line);
    };
  }

  async canEnter(folder: string): Promise<boolean> {
    return !((await orRefusal(this.#client.cd(folder))) instanceof FTPError);
  }

  async stat(key: string): Promise<Entry | null> {
    const name = posix.basename(key);
    const size = await orRefusal(this.#client.size(key));
    if (size instanceof FTPError) {
      if (await this.canEnter(key)) return { name, kind: 'folder', size: 0, modifiedAt: 0 };
      if (meansMissing(size) && (await this.canEnter(posix.dirname(key)))) return null;
    } else {
      const modifiedAt = await this.#exactTime(key);
      if (modifiedAt !== null) return { name, kind: 'file', size, modifiedAt };
    }
    const line = await this.#lineOf(key);
    return line ? this.#entry(key, line) : null;
  }

  async list(folder: string, wanted: (name: string) => boolean): Promise<Entry[]> {
    const lines = await this.#lines(folder);
    if (!lines) throw noSuchFolder();
    const entries: Entry[] = [];
    for (const line of lines) {
      if (!isName(line.name) || (line.isFile && !wanted(line.name))) continue;
      const key = posix.join(folder, line.name);
      const entry = line.isSymbolicLink ? await this.stat(key) : await this.#entry(key, line);
      if (entry) entries.push({ ...entry, link: line.isSymbolicLink });
    }
    return entries;
  }

  /** Null for a missing folder, which `LIST folder` would give as empty, or take for a pattern. */
  async #lines(folder: string): Promise<FileInfo[] | null> {
    if (!(await this.canEnter(folder))) {
      if (folder === '/' || (await this.#lineOf(folder))?.isDirectory) throw denied(folder);
      return null;
    }
    this.#unreadable = false;
    const lines = await this.#client.list();
    if (this.#unreadable) throw denied(folder);
    return lines;
  }

  async #lineOf(key: string): Promise<FileInfo | undefined> {
    const lines = await this.#lines(posix.dirname(key));
    return lines?.find(({ name }) => name === posix.basename(key));
  }

  async #entry(key: string, line: FileInfo): Promise<Entry | null> {
    const { name, size, rawModifiedAt } = line;
    if (line.isDirectory) return { name, kind: 'folder', size: 0, modifiedAt: 0 };
    if (!line.isFile) return null;
    const modifiedAt = line.modifiedAt
      ? toSeconds(line.modifiedAt)
      : ((await this.#exactTime(key)) ?? parseListDate(rawModifiedAt, Date.now()));
    if (modifiedAt !== null) return { name, kind: 'file', size, modifiedAt };
    throw new Fault(
      'FILE_ACCESS',
      `the server gives "${rawModifiedAt}" as the time of "${name}"`,
      'Have its owner turn on MDTM or MLSD, or list dates in English.',
    );
  }

  async #exactTime(key: string): Promise<number | null> {
    const time = await orRefusal(this.#client.lastMod(key));
    return time instanceof FTPError || Number.isNaN(time.getTime()) ? null : toSeconds(time);
  }
}

/** One server may give a fraction in a listing and none for a single file. */
const toSeconds = (time: Date): number => Math.floor(time.getTime() / 1000) * 1000;
