import { type Connection, namedSecrets, parseConnection } from '../../runtime/index.ts';
import { Refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import type { Row } from '../store/tables.ts';
import { urlOf } from './connections.ts';

function loginOf({ kind, host, port, user, settings }: Connection): string {
  return JSON.stringify([kind, host, port, user, settings.endpoint]);
}

/** Puts stored secrets in an edited URL. They never follow it to another server or user. */
export function withKeptSecrets(
  services: Services,
  stored: Row<'connections'>,
  text: string,
  keep: string[],
): string {
  const before = parseConnection(stored.name, urlOf(services, stored));
  const kept = Object.entries(namedSecrets(before)).filter(([name]) => keep.includes(name));
  if (kept.length === 0) return text;
  if (loginOf(parseConnection(stored.name, text)) !== loginOf(before)) {
    throw new Refusal(
      'BAD_REQUEST',
      `The server or the user of "${stored.name}" has changed, so enter its secrets again.`,
    );
  }
  const url = new URL(text);
  for (const [name, secret] of kept) {
    if (name === 'password') url.password = encodeURIComponent(secret);
    else url.searchParams.set(name, secret);
  }
  return url.href;
}
