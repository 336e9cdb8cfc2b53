import { z } from 'zod';
import { instant, listOf, name, type Routes, text } from './route.ts';

export const connection = z.object({
  name: z.string(),
  kind: z.enum(['mysql', 'postgres', 'sqlite', 'folder', 'sftp', 'ftp', 'ftps', 's3']),
  url: z.string().describe('Without its secrets.'),
  secrets: z.array(z.string()).describe('Those that are stored, such as `password`.'),
  description: z.string(),
  updatedAt: instant,
});

export const connectionTest = z.object({ ok: z.boolean(), message: z.string() });

const url = text(20_000);
const description = text(10_000);
const keep = z
  .array(text(100))
  .max(10)
  .describe('Stored secrets to put in the URL, which must lead to the same server and user.');

export const connectionRoutes = {
  'GET /connections': {
    summary: 'The connections that the caller is granted.',
    role: 'author',
    answer: listOf(connection),
  },
  'POST /connections': {
    summary: 'Create a connection.',
    role: 'administrator',
    body: z.strictObject({ name, url, description: description.default('') }),
    answer: connection,
    status: 201,
  },
  'PATCH /connections/:name': {
    summary: 'Change a connection. A URL given back as it was shown keeps its secrets.',
    role: 'administrator',
    body: z.strictObject({
      url: url.optional(),
      keep: keep.optional(),
      description: description.optional(),
    }),
    answer: connection,
  },
  'DELETE /connections/:name': {
    summary: 'Delete a connection that no data set uses.',
    role: 'administrator',
  },
  'POST /connections/:name/test': {
    summary: 'Try a connection, and say what is wrong.',
    role: 'author',
    answer: connectionTest,
  },
  'POST /connection-tests': {
    summary: 'Try a URL before it is saved.',
    role: 'administrator',
    body: z.strictObject({
      url,
      stored: z.strictObject({ name: text(100), keep }).optional(),
    }),
    answer: connectionTest,
  },
  'GET /host-keys': {
    summary: 'The SFTP host keys that were seen first and are now expected.',
    role: 'administrator',
    answer: listOf(z.object({ address: z.string(), fingerprint: z.string(), seenAt: instant })),
  },
  'DELETE /host-keys/:address': {
    summary: 'Forget a host key, so that the next one seen is trusted.',
    role: 'administrator',
  },
} satisfies Routes;
