import type { Entries, Field } from './fields.ts';
import { kinds, type Kind } from './kinds.ts';

const schemes: Record<string, Kind> = {
  'mysql:': 'mysql',
  'mariadb:': 'mysql',
  'postgres:': 'postgres',
  'postgresql:': 'postgres',
  'file:': 'folder',
  'sftp:': 'sftp',
  'ftp:': 'ftp',
  'ftps:': 'ftps',
  's3:': 's3',
};

function hasHomeFolder(kind: Kind): boolean {
  return kind === 'sftp' || kind === 'ftp' || kind === 'ftps';
}

export function shownFields(kind: Kind, entries: Entries): Field[] {
  return kinds[kind].fields.filter((field) => field.when?.(entries) ?? true);
}

function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

function addressOf(host: string, port: string): string {
  const isIpv6 = /^[\da-f.]*:[\da-f.]*:[\da-f.:]*$/i.test(host);
  if (!isIpv6 && /[\s/\\@:?#]/.test(host)) {
    throw new Error(`"${host}" is more than a name. The port, user and folder have their fields.`);
  }
  if (!/^\d*$/.test(port) || Number(port) > 65_535) {
    throw new Error(`The port must be a number up to 65535, not "${port}".`);
  }
  return (isIpv6 ? `[${host}]` : host) + (port && `:${port}`);
}

/** The URL for what is in a form. Throws where that would be read as something else. */
export function urlOfEntries(kind: Kind, entries: Entries): string {
  const given = shownFields(kind, entries).map(({ name, secret, multiline }) => {
    const text = entries[name] ?? '';
    return [name, secret || multiline ? text : text.trim()] as const;
  });
  const filled: Partial<Entries> = Object.fromEntries(given.filter(([, text]) => text !== ''));
  const { host = '', port = '', user = '', password, path = '', login: _, ...settings } = filled;
  if (kind === 'sqlite') return `sqlite:${path}`;
  if (kind === 'folder') {
    if (!path.startsWith('/')) throw new Error('Give the folder’s whole path, starting with "/".');
    return `file://${encodePath(path)}`;
  }
  const login = encodeURIComponent(user) + (password ? `:${encodeURIComponent(password)}` : '');
  const start = path === '' || path.startsWith('/') ? '' : hasHomeFolder(kind) ? '/~/' : '/';
  const folder = encodePath((start + path).replace(/^\/~\/~(?=\/|$)/, '/~'));
  const query = new URLSearchParams(settings as Entries).toString();
  return `${kind}://${login && `${login}@`}${addressOf(host, port)}${folder}${query && `?${query}`}`;
}

function shownPath(kind: Kind, path: string): string {
  if (kind === 'folder') return path;
  if (!hasHomeFolder(kind)) return path.slice(1);
  // A parsed `ftp:` URL always has a path.
  return kind === 'ftp' && path === '/' ? '' : path.replace(/^\/~\//, '');
}

/** A URL as the fields of its form; null if it is no connection's. */
export function entriesOfUrl(text: string): { kind: Kind; entries: Entries } | null {
  const [, file] = /^sqlite:(?:\/\/)?(.*)/i.exec(text) ?? [];
  if (file !== undefined) return { kind: 'sqlite', entries: { path: file } };
  const url = URL.parse(text);
  const kind = url && !url.hash && schemes[url.protocol];
  if (!kind) return null;
  try {
    const entries: Entries = {
      ...Object.fromEntries(url.searchParams),
      host: url.hostname.replace(/^\[|\]$/g, ''),
      port: url.port,
      user: decodeURIComponent(url.username),
      password: decodeURIComponent(url.password),
      path: shownPath(kind, decodeURIComponent(url.pathname)),
    };
    return { kind, entries: entries.privateKey ? { ...entries, login: 'key' } : entries };
  } catch {
    return null;
  }
}
