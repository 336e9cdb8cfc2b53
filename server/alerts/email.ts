import { MASK, messageOf } from '../../runtime/index.ts';
import { type Channel, loginOf, SEND_MS } from './channel.ts';

const WITHOUT_TLS = '?tls=false';

export const email: Channel = {
  protocols: ['smtp:', 'smtps:'],

  faultOf({ url, from, to }) {
    if (!from || !to.length) return 'Mail needs a "from" address and at least one "to".';
    const isKnown = !url.search || (url.search === WITHOUT_TLS && url.protocol === 'smtp:');
    return isKnown ? null : `The only option of a mail server is ${WITHOUT_TLS}, for smtp://.`;
  },

  shown: ({ protocol, username, host, search }) =>
    `${protocol}//${username && `${username}@`}${host}${search}`,

  async send({ url, from, to }, { title, message, link }) {
    const { createTransport } = await import('nodemailer');
    const auth = loginOf(url);
    const ignoreTLS = url.search === WITHOUT_TLS;
    const secure = url.protocol === 'smtps:';
    // Never the URL itself, whose options could make nodemailer start a program.
    const transport = createTransport({
      host: url.hostname.replace(/^\[|\]$/g, ''),
      port: Number(url.port) || (secure ? 465 : 587),
      secure,
      auth,
      ignoreTLS,
      requireTLS: auth !== undefined && !ignoreTLS,
      dnsTimeout: SEND_MS,
      connectionTimeout: SEND_MS,
      greetingTimeout: SEND_MS,
      socketTimeout: SEND_MS,
    });
    const text = link ? `${message}\n\n${link}\n` : `${message}\n`;
    try {
      const { rejected } = await transport.sendMail({ from: from!, to, subject: title, text });
      return rejected.map(String);
    } catch (error) {
      const reason = auth?.pass ? messageOf(error).replaceAll(auth.pass, MASK) : messageOf(error);
      throw new Error(`${url.host} did not take the mail: ${reason.replaceAll('\0', ' ')}`);
    } finally {
      transport.close();
    }
  },
};
