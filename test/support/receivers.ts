// Places on loopback that alerts can be sent to. Each closes when its test ends.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json, text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

export const HOOK_SECRET = 'T0/B1/hook-secret-77';

/** `answer` is the status that it gives, or how it fails to give one. */
export async function startWebhook() {
  const hook = {
    url: '',
    answer: 200 as number | 'cut',
    calls: [] as { path?: string; authorization?: string }[],
    received: [] as any[],
  };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    hook.calls.push({ path: request.url, authorization: request.headers.authorization });
    if (hook.answer === 'cut') return void request.socket.destroy();
    if (hook.answer === 200) hook.received.push(body);
    response.writeHead(hook.answer, { location: '/elsewhere' }).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  hook.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/${HOOK_SECRET}`;
  return hook;
}

/** A mail server with no TLS, whose one password is "p@ss word". */
export async function startMailServer() {
  const mails: { to: string[]; source: string }[] = [];
  const logins: string[] = [];
  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disableReverseLookup: true,
    disabledCommands: ['STARTTLS'],
    closeTimeout: 100,
    onAuth({ username, password }, _, done) {
      logins.push(username);
      done(password === 'p@ss word' ? null : new Error(`${password} is wrong`), { user: username });
    },
    onRcptTo: ({ address }, _, done) =>
      done(address.startsWith('nobody') ? new Error('No such user') : null),
    async onData(stream, { envelope }, done) {
      mails.push({ to: envelope.rcptTo.map(({ address }) => address), source: await text(stream) });
      done();
    },
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => new Promise<void>((resolve) => server.close(resolve)));
  return { host: `127.0.0.1:${server.server.address().port}`, mails, logins };
}
