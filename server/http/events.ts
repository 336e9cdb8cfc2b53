import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { FastifyReply } from 'fastify';

const KEEP_ALIVE_MS = 15_000;

/** Answers with server-sent events, each of whose `data` is one event as JSON. */
export function sendEvents(reply: FastifyReply, events: AsyncIterable<unknown>): FastifyReply {
  const stream = new PassThrough();
  // A comment sends the headers at once, and keeps a proxy from giving up on a quiet run.
  const comment = (): boolean => stream.writable && stream.write(':\n\n');
  const timer = setInterval(comment, KEEP_ALIVE_MS);
  comment();

  async function* frames(): AsyncIterable<string> {
    for await (const event of events) yield `data: ${JSON.stringify(event)}\n\n`;
  }

  pipeline(frames, stream)
    .catch((err: unknown) => reply.log.debug({ err }, 'an event stream ended early'))
    .finally(() => clearInterval(timer));
  return reply.type('text/event-stream').header('x-accel-buffering', 'no').send(stream);
}
