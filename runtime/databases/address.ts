import { readFile } from 'node:fs/promises';
import {
  type Connection,
  type DatabaseKind,
  grantedConnection,
  isDatabase,
  parseConnection,
} from '../connections/url.ts';
import { ScriptError } from '../errors.ts';
import { grantedLocalPath } from '../files/roots.ts';
import type { Access } from '../run/request.ts';
import { type Settings, settingsOf } from './settings.ts';

/** A database that a run may reach, and how. */
export interface Address {
  /** For messages and reports. */
  name: string;
  kind: DatabaseKind;
  host: string;
  port: number;
  user: string;
  password: string;
  /** Its name, or for SQLite the file's real path. */
  database: string;
  settings: Settings;
}

const defaultPorts = { mysql: 3306, postgres: 5432, sqlite: 0 } satisfies Record<
  DatabaseKind,
  number
>;

export function namedAddress(access: Access, name: string): Promise<Address> {
  return addressOf(access, grantedConnection(access, name));
}

/** For settings that a script gives itself. A granted connection to that server lends its TLS. */
export async function inlineAddress(
  access: Access,
  given: Omit<Connection, 'name' | 'settings' | 'kind'> & { kind: DatabaseKind },
): Promise<Address> {
  if (given.kind === 'sqlite')
    return addressOf(access, { ...given, name: given.path, settings: {} });
  const server = serverOf(given.kind, given);
  const granted = Object.entries(access.connections)
    .map(([name, url]) => parseConnection(name, url))
    .find(
      (connection) => connection.kind === given.kind && serverOf(given.kind, connection) === server,
    );
  if (!granted && !access.anyDatabaseHost) {
    throw new ScriptError(
      'NOT_GRANTED',
      `No connection granted to this run leads to ${server}. Ask an administrator for one.`,
    );
  }
  const name = `${server}/${given.path}`;
  return addressOf(access, { ...given, name, settings: granted?.settings ?? {} });
}

/** The same for all connections to one database. */
export function databaseKey(address: Address): string {
  return `${address.kind}:${serverOf(address.kind, address)}/${address.database}`;
}

function serverOf(kind: DatabaseKind, { host, port }: Pick<Connection, 'host' | 'port'>): string {
  return `${host.toLowerCase() || 'localhost'}:${port ?? defaultPorts[kind]}`;
}

export async function addressOf(access: Access, connection: Connection): Promise<Address> {
  const { name, kind, user, password, path } = connection;
  if (!isDatabase(kind)) {
    throw new ScriptError('BAD_CONNECTION', `"${name}" is a ${kind} connection, not a database.`);
  }
  const database =
    kind === 'sqlite' ? await sqliteFile(access, name, path) : path.replace(/^\//, '');
  if (!database) {
    throw new ScriptError('BAD_CONNECTION', `"${name}" names no database. End its URL with /name.`);
  }
  const host = connection.host || 'localhost';
  const settings = settingsOf({ ...connection, host });
  if (settings.tls?.ca) settings.tls.ca = await certificates(name, settings.tls.ca);
  const port = connection.port ?? defaultPorts[kind];
  return { name, kind, host, port, user, password, database, settings };
}

async function sqliteFile(access: Access, name: string, path: string): Promise<string> {
  const file = path === '' || path === ':memory:' ? '' : await grantedLocalPath(access, path);
  // The driver trims a name, and would open another file than the one that was granted.
  if (file !== '' && file === file.trim()) return file;
  throw new ScriptError('BAD_CONNECTION', `"${name}" must name a file, as in sqlite:shop.db.`);
}

async function certificates(name: string, pemOrPath: string): Promise<string> {
  if (pemOrPath.startsWith('-----BEGIN')) return pemOrPath;
  return readFile(pemOrPath, 'utf8').catch(() => {
    throw new ScriptError(
      'BAD_CONNECTION',
      `The sslrootcert of "${name}" can't be read: ${pemOrPath}`,
    );
  });
}
