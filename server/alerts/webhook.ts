import { MASK } from '../../runtime/index.ts';
import { SECOND } from '../time.ts';
import { type Channel, loginOf, type Notice, SEND_MS } from './channel.ts';

export const webhook: Channel = {
  protocols: ['https:', 'http:'],

  faultOf: ({ from, to }) => (from || to.length ? 'A webhook takes no "from" or "to".' : null),

  // The path of a webhook is its password.
  shown: ({ origin }) => `${origin}/${MASK}`,

  async send({ url }, notice, signal) {
    const login = loginOf(url);
    const basic = login && Buffer.from(`${login.user}:${login.pass}`).toString('base64');
    const response = await fetch(url.origin + url.pathname + url.search, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(basic && { authorization: `Basic ${basic}` }),
      },
      body: JSON.stringify({ text: slackTextOf(notice), ...notice }),
      // Only the address that an administrator has set is ever called.
      redirect: 'manual',
      signal: AbortSignal.any([signal, AbortSignal.timeout(SEND_MS)]),
    }).catch((error: Error & { cause?: { code?: string; message: string } }) => {
      const reason =
        error.cause?.code ?? error.cause?.message ?? `no answer in ${SEND_MS / SECOND} seconds`;
      throw new Error(`${url.host} can't be reached: ${reason}.`);
    });
    await response.body?.cancel();
    if (!response.ok) throw new Error(`${url.host} answered with status ${response.status}.`);
    return [];
  },
};

/** Escaped, so that a file named "<!channel>" calls nobody. */
function slackTextOf({ title, message, link }: Notice): string {
  return [title, message, link]
    .filter(Boolean)
    .join('\n')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;');
}
