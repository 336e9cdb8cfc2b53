import { isIPv4 } from 'node:net';
import { z } from 'zod';
import type { Connection } from '../connections/url.ts';
import { ScriptError } from '../errors.ts';

export interface Settings {
  /** Null for none. */
  tls: { verifyChain: boolean; verifyHost: boolean; ca?: string } | null;
  connectSeconds: number;
  /** How long to wait for a row or a table that someone else holds. */
  lockSeconds: number;
}

/** Unlike in libpq, `require` checks the certificate: only `no-verify` doesn't. */
const tlsModes = {
  'verify-full': { verifyChain: true, verifyHost: true },
  require: { verifyChain: true, verifyHost: true },
  'verify-ca': { verifyChain: true, verifyHost: false },
  'no-verify': { verifyChain: false, verifyHost: false },
  disable: null,
};

const seconds = z.coerce.number().int().min(1).max(86_400);

const schema = z.strictObject({
  sslmode: z.enum(Object.keys(tlsModes) as (keyof typeof tlsModes)[]).optional(),
  sslrootcert: z.string().optional(),
  connect_timeout: seconds.default(15),
  lock_timeout: seconds.default(600),
});

/** What follows the `?` of a database's URL. Only this machine is reached without TLS by default. */
export function settingsOf({ name, host, settings }: Connection): Settings {
  const parsed = schema.safeParse(settings);
  if (!parsed.success) {
    const issue = parsed.error.issues[0]!;
    const problem =
      issue.code === 'unrecognized_keys'
        ? `there is no setting "${issue.keys[0]}". The settings are: ${Object.keys(schema.shape).join(', ')}`
        : `${issue.path.join('')}: ${issue.message}`;
    throw new ScriptError('BAD_CONNECTION', `In the URL of "${name}", ${problem}.`);
  }
  const { sslmode, sslrootcert, connect_timeout, lock_timeout } = parsed.data;
  const mode = tlsModes[sslmode ?? (isLoopback(host) && !sslrootcert ? 'disable' : 'verify-full')];
  return {
    tls: mode && { ...mode, ca: sslrootcert },
    connectSeconds: connect_timeout,
    lockSeconds: lock_timeout,
  };
}

function isLoopback(host: string): boolean {
  const name = host.toLowerCase();
  return name === 'localhost' || name === '::1' || (isIPv4(name) && name.startsWith('127.'));
}
