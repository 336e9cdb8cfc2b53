import { isUtf8 } from 'node:buffer';
import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Route } from '../api/route.ts';
import { Refusal } from '../refusal.ts';

export const MAX_BODY_BYTES = 4 * 1024 * 1024;
const MAX_DEPTH = 64;

/** JSON and a file's bytes are all that is taken. No HTML form can send either. */
export function acceptBodies(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<Buffer>(
    'application/json',
    { parseAs: 'buffer' },
    (request, body, done) => {
      if (!isUtf8(body)) return done(new Refusal('BAD_REQUEST', 'Send the body encoded as UTF-8.'));
      return body.length ? parseJson(request, body.toString(), done) : done(null, undefined);
    },
  );
  app.addContentTypeParser('application/octet-stream', (_, stream, done) => done(null, stream));
}

export function prepareBody(request: FastifyRequest, route: Route): void {
  const isFile = request.body instanceof Readable;
  if (route.upload && !isFile) {
    throw new Refusal('BAD_REQUEST', "Send the file's bytes as application/octet-stream.");
  }
  if (!route.body) return;
  if (isFile) throw new Refusal('BAD_REQUEST', 'Send the body as application/json.');
  if (isDeeperThan(request.body, MAX_DEPTH)) {
    throw new Refusal('BAD_REQUEST', `The body is nested more than ${MAX_DEPTH} deep.`);
  }
  request.body ??= {};
}

function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === 0 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}
