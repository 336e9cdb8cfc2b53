import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { Api, ErrorAnswer, RouteKey } from '../../server/api-types.ts';

type Part<Name extends string, Value> = [Value] extends [undefined]
  ? unknown
  : {} extends Value
    ? { [Key in Name]?: Value }
    : { [Key in Name]: Value };

/** What a route takes. A part that it can do without may be left out. */
export type Input<Key extends RouteKey> = Part<'params', Api[Key]['params']> &
  Part<'query', Api[Key]['query']> &
  Part<'body', Api[Key]['body']> & { signal?: AbortSignal };

export type Answer<Key extends RouteKey> = Api[Key]['answer'];

type Arguments<Key extends RouteKey> = {} extends Input<Key> ? [Input<Key>?] : [Input<Key>];

interface AnyInput {
  params?: Record<string, string | number>;
  query?: Record<string, string | number | boolean | undefined>;
  body?: unknown;
  signal?: AbortSignal;
}

/** A request that the server refused; status 0 where it was not reached. */
export class ApiError extends Error {
  readonly status: number;
  readonly details: ErrorAnswer['error'];

  constructor(status: number, details: ErrorAnswer['error']) {
    super(details.message);
    this.status = status;
    this.details = details;
  }
}

function urlOf(key: RouteKey, { params = {}, query = {} }: AnyInput = {}): string {
  const path = key
    .replace(/^\w+ /, '/api')
    .replace(/:(\w+)/g, (_, name: string) => encodeURIComponent(params[name]!));
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, String(value));
  }
  return search.size > 0 ? `${path}?${search}` : path;
}

function contentOf(body: unknown): RequestInit {
  if (body === undefined) return {};
  return body instanceof Blob
    ? { body, headers: { 'content-type': 'application/octet-stream' } }
    : { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } };
}

async function send(key: RouteKey, input: AnyInput = {}): Promise<Response> {
  const request = { method: key.split(' ')[0], signal: input.signal, ...contentOf(input.body) };
  const response = await fetch(urlOf(key, input), request).catch((error: unknown) => {
    if (input.signal?.aborted) throw error;
    throw new ApiError(0, { code: 'UNREACHABLE', message: 'The server could not be reached.' });
  });
  if (response.ok) return response;

  // A proxy in front of the server answers in its own way.
  const answer: Partial<ErrorAnswer> = await response.json().catch(() => ({}));
  const message = `The server answered with status ${response.status}.`;
  throw new ApiError(response.status, answer.error ?? { code: 'HTTP_ERROR', message });
}

/** Calls a route: `api('GET /sources/:name', { params: { name } })`. Throws an `ApiError`. */
export async function api<Key extends RouteKey>(
  key: Key,
  ...[input]: Arguments<Key>
): Promise<Answer<Key>> {
  const response = await send(key, input as AnyInput);
  return response.status === 204 ? (undefined as Answer<Key>) : response.json();
}

/** A route's address, for a download link. */
export function apiUrl<Key extends RouteKey>(key: Key, ...[input]: Arguments<Key>): string {
  return urlOf(key, input as AnyInput);
}

/** The events of a streaming route, until it ends or the signal closes it. */
export async function* apiEvents<Key extends RouteKey>(
  key: Key,
  input: Input<Key>,
): AsyncGenerator<Api[Key]['event']> {
  const response = await send(key, input as AnyInput);
  const events = response
    .body!.pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream())
    .getReader();
  for (let next = await events.read(); !next.done; next = await events.read()) {
    yield JSON.parse(next.value.data);
  }
}
