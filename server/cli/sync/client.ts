import { messageOf } from '../../../runtime/index.ts';
import type { Api, ErrorAnswer, RouteKey } from '../../api-types.ts';
import { Refusal } from '../../refusal.ts';

export interface Remote {
  url: string;
  token: string;
}

/** A failure is thrown as the server's own refusal. */
export async function callServer<Key extends RouteKey>(
  { url, token }: Remote,
  route: Key,
  { params, query, body }: Partial<Pick<Api[Key], 'params' | 'query' | 'body'>>,
): Promise<Api[Key]['answer']> {
  const [method, pattern] = route.split(' ') as [string, string];
  const path = pattern.replace(/:(\w+)/g, (_, name: string) =>
    encodeURIComponent((params as Record<string, string>)[name]!),
  );
  const search = new URLSearchParams(query as Record<string, string>);
  let response: Response;
  let answer: unknown;
  try {
    response = await fetch(`${url.replace(/\/$/, '')}/api${path}?${search}`, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    answer = await response.json();
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error);
    throw new Refusal('UNAVAILABLE', `No Millrace answers at ${url}: ${cause}. Check --url.`);
  }
  if (response.ok) return answer as Api[Key]['answer'];
  const { error } = answer as Partial<ErrorAnswer>;
  const code = response.status === 404 ? 'NOT_FOUND' : 'UNAVAILABLE';
  throw new Refusal(code, error?.message ?? `The answer was ${response.status}.`);
}
