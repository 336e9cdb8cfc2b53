import { z } from 'zod';

/** In rising order: each may do all that the ones before it may. */
export const roles = ['viewer', 'author', 'administrator'] as const;
export const role = z.enum(roles);
export type Role = z.infer<typeof role>;

/**
 * One call of the HTTP API, listed under its method and its path below `/api`. The same schemas
 * check requests, type the handler and the browser's client, and write OpenAPI.
 */
export interface Route {
  summary: string;
  /** The least role that may call it; `anyone` needs no login. */
  role: Role | 'anyone';
  query?: z.ZodType;
  body?: z.ZodType;
  /** The body is a file's bytes, sent as `application/octet-stream`. */
  upload?: true;
  /** A JSON answer. With none of `answer`, `events` and `download`, the status is 204. */
  answer?: z.ZodType;
  /** The answer is server-sent events, each with one of these as its JSON `data`. */
  events?: z.ZodType;
  /** The answer is a file. */
  download?: true;
  status?: 201;
  /** It tries a guessable secret, so it is held to the stricter rate of logins. */
  checksPassword?: true;
}

export type Routes = Record<`${'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE'} /${string}`, Route>;

/** The `:names` in a route's path. */
export type ParamNames<Key> = Key extends `${string}:${infer Name}/${infer Rest}`
  ? Name | ParamNames<Rest>
  : Key extends `${string}:${infer Name}`
    ? Name
    : never;

/** The answer to every request that fails. */
export const errorAnswer = z
  .object({
    error: z.object({
      code: z.string(),
      message: z.string(),
      line: z.number().optional(),
      column: z.number().optional(),
    }),
  })
  .meta({ id: 'Error' });

/** In any alphabet, and safe as a file name and in a URL. */
export const name = z
  .string()
  .regex(
    /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]{0,99}(?<! )$/u,
    'use up to 100 letters, digits, spaces, "_", "-" and ".", starting with a letter or digit',
  )
  .refine((given) => new TextEncoder().encode(given).length <= 200, 'is too long for a file name');

/** Free text. PostgreSQL can't hold a NUL. */
export function text(maxLength: number): z.ZodString {
  return z
    .string()
    .max(maxLength)
    .refine((given) => !given.includes('\0'), 'must not hold a NUL character');
}

/** ISO 8601, in UTC. */
export const instant = z.string().meta({ format: 'date-time' });

export const queryNumber = z.coerce.number<number>().int().min(0);
export const queryFlag = z.union([z.boolean(), z.stringbool()]);

export const paging = z.object({
  offset: queryNumber.default(0),
  limit: queryNumber.max(1000).default(100),
});
export type Paging = z.output<typeof paging>;

export interface Page<Item> {
  items: Item[];
  total: number;
}

export function pageOf<Item extends z.ZodType>(item: Item): z.ZodType<Page<z.output<Item>>> {
  return z.object({ items: z.array(item), total: z.number() });
}

export function listOf<Item extends z.ZodType>(item: Item): z.ZodType<{ items: z.output<Item>[] }> {
  return z.object({ items: z.array(item) });
}
