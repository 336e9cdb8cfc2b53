import { z } from 'zod';
import type { Connection } from '../connections/url.ts';
import { ScriptError } from '../errors.ts';

const text = z.string().optional();
const timeoutSeconds = z.coerce.number().positive().max(3600).default(30);

/** What may follow the `?` in each kind's URL. */
const schemas = {
  sftp: z.strictObject({ privateKey: text, passphrase: text, hostKey: text, timeoutSeconds }),
  ftp: z.strictObject({ timeoutSeconds }),
  ftps: z.strictObject({
    ca: text,
    tls: z.enum(['explicit', 'implicit']).default('explicit'),
    timeoutSeconds,
  }),
  s3: z.strictObject({
    region: z.string().default('us-east-1'),
    endpoint: z.url({ protocol: /^https?$/ }).optional(),
    pathStyle: z.stringbool().optional(),
    sessionToken: text,
    credentials: z.literal('machine').optional(),
    ca: text,
    timeoutSeconds,
  }),
};

export type RemoteKind = keyof typeof schemas;
export type Settings<Kind extends RemoteKind> = z.output<(typeof schemas)[Kind]>;

export function badConnection({ name }: Connection, problem: string): ScriptError {
  return new ScriptError('BAD_CONNECTION', `The connection "${name}" ${problem}.`);
}

/** Its errors never repeat a value, which may be a secret. */
export function settingsOf<Kind extends RemoteKind>(
  kind: Kind,
  connection: Connection,
): Settings<Kind> {
  if (!connection.host) throw badConnection(connection, 'names no host or bucket');
  const given = Object.entries(connection.settings).filter(([, value]) => value !== '');
  const parsed = schemas[kind].safeParse(Object.fromEntries(given));
  if (parsed.success) return parsed.data as Settings<Kind>;
  const issue = parsed.error.issues[0]!;
  const known = Object.keys(schemas[kind].shape).join(', ');
  throw badConnection(
    connection,
    issue.code === 'unrecognized_keys'
      ? `has the unknown setting "${issue.keys[0]}". The settings are: ${known}`
      : `has a bad setting "${issue.path.join('.')}": ${issue.message}`,
  );
}
