// A real server on loopback, in this process or in its own, and clients that call it by route.
import assert from 'node:assert';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { EventSourceParserStream } from 'eventsource-parser/stream';
import { errorAnswer, type Route } from '../../server/api/route.ts';
import { routes } from '../../server/api/routes.ts';
import { startServer } from '../../server/serve.ts';
import { type GivenSettings, readSettings } from '../../server/settings.ts';
import { launcher } from './command-line.ts';
import { folder } from './folders.ts';
import { until } from './programs.ts';
import { storeFor } from './store.ts';

export const ADMIN_TOKEN = 'a-token-for-the-tests';
export const PASSWORD = 'correct horse battery';

/** Calls are written as they are sent: `call('GET /sources/daily?limit=1')`. */
export function clientOf(url: string, headers: Record<string, string> = {}) {
  function request(call: string, body?: unknown, init: RequestInit = {}) {
    const [method, path] = call.split(/ (.*)/s);
    const isFile = body instanceof Uint8Array;
    const type = isFile ? 'application/octet-stream' : 'application/json';
    return fetch(`${url}/api${path}`, {
      method,
      body: isFile ? (body as Uint8Array<ArrayBuffer>) : JSON.stringify(body),
      ...init,
      headers: { ...(body !== undefined && { 'content-type': type }), ...headers, ...init.headers },
    });
  }

  /** Every JSON answer is held to its route's schema, with no field to spare. */
  async function call(call: string, body?: unknown, init?: RequestInit) {
    const response = await request(call, body, init);
    const { status, ok, headers } = response;
    const text = await response.text();
    const answer = headers.get('content-type')?.includes('json') ? JSON.parse(text) : undefined;
    const schema = ok ? routeOf(call)?.answer : errorAnswer;
    if (schema) assert.deepStrictEqual(schema.parse(answer), answer);
    return { status, ok, headers, text, body: answer };
  }

  /** The answer of a call that must succeed. */
  async function must(route: string, body?: unknown) {
    const answer = await call(route, body);
    if (!answer.ok) throw new Error(`${route} gave ${answer.status}: ${answer.text}`);
    return answer.body;
  }

  async function* events(call: string, body?: unknown, signal?: AbortSignal) {
    const response = await request(call, body, { signal });
    if (!response.ok) throw new Error(`${call} gave ${response.status}: ${await response.text()}`);
    const texts = response.body!.pipeThrough(new TextDecoderStream());
    for await (const { data } of texts.pipeThrough(new EventSourceParserStream())) {
      yield routeOf(call)!.events!.parse(JSON.parse(data)) as any;
    }
  }

  /** Creates a source and a data set of one name. */
  async function dataset(name: string, script: string, { variables = [], ...fields }: any = {}) {
    await must('POST /sources', { name, script, variables });
    return must('POST /datasets', { name, source: name, ...fields });
  }

  /** Runs a data set and gives the report. */
  const run = (name: string, body = {}) => must(`POST /datasets/${name}/runs?wait=true`, body);

  /** Creates a user, and gives a client that is logged in as them. */
  async function user(name: string, role: string, grants?: object) {
    await must('POST /users', { name, role, grants, password: PASSWORD });
    return logIn(url, name);
  }

  return { request, call, must, events, dataset, run, user };
}

export type Client = ReturnType<typeof clientOf>;

export async function logIn(url: string, name: string, password = PASSWORD): Promise<any> {
  const answer = await clientOf(url).call('POST /login', { name, password });
  if (!answer.ok) throw new Error(answer.text);
  return clientOf(url, { cookie: answer.headers.getSetCookie()[0]!.split(';')[0]! });
}

function routeOf(call: string): Route | undefined {
  const entry = Object.entries<Route>(routes).find(([key]) =>
    new RegExp(`^${key.replace(/:\w+/g, '[^/]+')}(\\?|$)`).test(call),
  );
  return entry?.[1];
}

const asAdministrator = (url: string) => clientOf(url, { authorization: `Bearer ${ADMIN_TOKEN}` });

/** A server in this process, with an administrator's client. `await using` stops it. */
export async function serve({ root = folder(), ...given }: GivenSettings & { root?: string } = {}) {
  const { data = folder() } = given;
  const settings = readSettings(
    {
      port: 0,
      data,
      store: await storeFor(data),
      roots: [root],
      adminToken: ADMIN_TOKEN,
      timezone: 'UTC',
      logLevel: 'error',
      loginsPerMinute: 1000,
      shutdownSeconds: 0,
      ...given,
    },
    {},
  );
  const server = await startServer(settings);
  const own = { root, data: settings.data, [Symbol.asyncDispose]: server.stop };
  return { ...server, ...own, ...asAdministrator(server.url) };
}

export type TestServer = Awaited<ReturnType<typeof serve>>;

/** `millrace serve` in a process group of its own. `await using` kills it. */
export async function serveProcess({
  root = folder(),
  data = folder(),
  args = [] as string[],
  env = {},
} = {}) {
  const options = ['--port', '0', '--data', data, '--root', root, ...args];
  const child = spawn(process.execPath, [launcher, 'serve', ...options], {
    detached: true,
    env: {
      ...process.env,
      MILLRACE_ADMIN_TOKEN: ADMIN_TOKEN,
      MILLRACE_STORE: await storeFor(data),
      ...env,
    },
  });
  const printed = { stdout: '', stderr: '' };
  child.stdout.on('data', (text) => (printed.stdout += text));
  child.stderr.on('data', (text) => (printed.stderr += text));
  const exit = once(child, 'close').then(([code]) => code as number | null);
  const isGone = () => child.exitCode !== null || child.signalCode !== null;

  /** As a power cut would: the server and its runners, with no warning. */
  async function kill() {
    if (!isGone()) process.kill(-child.pid!, 'SIGKILL');
    await exit;
  }

  const address = () => /Millrace is at (\S+),/.exec(printed.stderr)?.[1];
  await until('the server', () => address() ?? isGone());
  const url = address();
  if (!url) throw new Error(await exit.then(() => printed.stderr));
  const own = { url, root, data, child, printed, exit, kill, [Symbol.asyncDispose]: kill };
  return { ...own, ...asAdministrator(url) };
}
