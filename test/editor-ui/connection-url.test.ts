import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { entriesOfUrl, urlOfEntries } from '../../editor-ui/connections/url.ts';
import { parseConnection } from '../../runtime/index.ts';

const anyText = fc.string({ unit: 'grapheme', minLength: 1 });

test('any password, key and database name reaches the server as it was typed', () => {
  const name = anyText.filter((text) => text === text.trim() && !/[./]/.test(text));
  fc.assert(
    fc.property(name, anyText, name, (user, password, path) => {
      const entries = { host: 'db', port: '1', user, password, path };
      const url = urlOfEntries('postgres', entries);
      expect(parseConnection('c', url)).toMatchObject({ user, password, path: `/${path}` });
      expect(entriesOfUrl(url)).toEqual({ kind: 'postgres', entries });
      const keyed = urlOfEntries('sftp', { ...entries, login: 'key', privateKey: password });
      expect(parseConnection('c', keyed)).toMatchObject({
        password: '',
        settings: { privateKey: password },
      });
    }),
    { seed: 1 },
  );
});

test.each([
  ['sftp', { host: 'h', user: 'u' }, 'sftp://u@h'],
  ['sftp', { host: 'h', user: 'u', path: '/' }, 'sftp://u@h/'],
  ['sftp', { host: 'h', user: 'u', path: 'in' }, 'sftp://u@h/~/in'],
  ['sftp', { host: '::1', user: 'u', path: '/a b' }, 'sftp://u@[::1]/a%20b'],
  ['ftps', { host: 'h', tls: 'implicit' }, 'ftps://h?tls=implicit'],
  ['s3', { host: 'b', path: 'raw', credentials: 'machine' }, 's3://b/raw?credentials=machine'],
  ['folder', { path: '/srv/50%' }, 'file:///srv/50%25'],
  ['sqlite', { path: '/srv/50%.db' }, 'sqlite:/srv/50%.db'],
] as const)('%s %j is %s, and back', (kind, entries, url) => {
  expect(urlOfEntries(kind, entries)).toBe(url);
  expect(entriesOfUrl(url)).toMatchObject({ kind, entries });
});

test('a field that would be read as something else is refused', () => {
  expect(() => urlOfEntries('mysql', { host: 'me@db' })).toThrow('more than a name');
  expect(() => urlOfEntries('mysql', { host: 'db', port: '1/x' })).toThrow('port');
  expect(() => urlOfEntries('folder', { path: 'srv/drop' })).toThrow('whole path');
  expect(entriesOfUrl('https://example.com')).toBeNull();
  expect(entriesOfUrl('mysql://u:100%@h/d')).toBeNull();
});
