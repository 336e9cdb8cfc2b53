import type { FastifyInstance, FastifyReply, FastifyRequest, FastifySchema } from 'fastify';
import { z } from 'zod';
import { recordAudit } from '../accounts/audit.ts';
import { admit } from '../accounts/authenticate.ts';
import { errorAnswer, type Route, text } from '../api/route.ts';
import { routes } from '../api/routes.ts';
import { Refusal } from '../refusal.ts';
import type { Row } from '../store/tables.ts';
import { prepareBody } from './bodies.ts';
import { sendEvents } from './events.ts';
import type { Call, Download, HttpServices } from './handler.ts';
import { handlers } from './handlers.ts';

type Caller = Row<'users'> | null;
type AnyHandler = (services: HttpServices, call: Record<keyof Call, unknown>) => Promise<unknown>;

/** Joins each route of the API to its handler. */
export function mountRoutes(app: FastifyInstance, services: HttpServices): void {
  app.decorateRequest('caller', null);
  const open = new Set<AbortController>();
  services.closing.addEventListener('abort', () => open.forEach((each) => each.abort()));

  function signalOf(reply: FastifyReply): AbortSignal {
    if (services.closing.aborted || reply.raw.destroyed) return AbortSignal.abort();
    const controller = new AbortController();
    open.add(controller);
    reply.raw.once('close', () => {
      open.delete(controller);
      if (!reply.raw.writableFinished) controller.abort();
    });
    return controller.signal;
  }

  for (const [key, route] of Object.entries<Route>(routes)) {
    const [method, path] = key.split(' ') as [string, string];
    const handle = handlers[key as keyof typeof handlers] as AnyHandler;
    const rateLimit = { max: services.settings.loginsPerMinute };
    app.route({
      method,
      url: `/api${path}`,
      schema: schemaOf(path, route),
      config: route.checksPassword ? { rateLimit } : {},
      // After the rate limit, and before the body is read: a stranger has nothing parsed.
      async preParsing(request, reply) {
        reply.header('cache-control', 'no-store');
        request.setDecorator<Caller>('caller', await admit(services, request, route.role));
      },
      async preValidation(request) {
        prepareBody(request, route);
        // `?limit=` gives no limit, and must not be read as 0.
        const given = Object.entries(request.query as object).filter(([, value]) => value !== '');
        request.query = Object.fromEntries(given);
      },
      async handler(request, reply) {
        reply.code(route.status ?? (route.answer || route.events || route.download ? 200 : 204));
        const call = callOf(services, request, reply, signalOf(reply));
        const answer = await handle(services, call).catch((error: unknown) => {
          if (!services.closing.aborted || error instanceof Refusal) throw error;
          // The shutdown is the likely cause, but a real fault must leave a trace.
          request.log.warn({ err: error }, 'request failed during the shutdown');
          throw new Refusal(
            'UNAVAILABLE',
            'The server is shutting down. Ask again once it is back.',
          );
        });
        if (route.events) return sendEvents(reply, answer as AsyncIterable<unknown>);
        return route.download ? sendDownload(reply, answer as Download) : reply.send(answer);
      },
    });
  }
}

function callOf(
  { store }: HttpServices,
  request: FastifyRequest,
  reply: FastifyReply,
  signal: AbortSignal,
): Record<keyof Call, unknown> {
  const { params, query, body, ip: address } = request;
  const caller = request.getDecorator<Caller>('caller');
  const audit: Call['audit'] = (action, target, detail) =>
    recordAudit(store, { user: caller?.name ?? '', action, target, detail, address });
  return { params, query, body, caller, signal, request, reply, audit };
}

function sendDownload(reply: FastifyReply, { content, type, fileName }: Download): FastifyReply {
  if (fileName) reply.header('content-disposition', attachment(fileName));
  return reply.type(type).send(content);
}

/** A header holds only ASCII, so a name in another alphabet is also given encoded. */
function attachment(fileName: string): string {
  const plain = fileName.replace(/[^\w. -]/g, '_');
  const encoded = plain === fileName ? '' : `; filename*=UTF-8''${encodeURIComponent(fileName)}`;
  return `attachment; filename="${plain}"${encoded}`;
}

function schemaOf(path: string, route: Route): FastifySchema {
  const names = [...path.matchAll(/:(\w+)/g)].map(([, name]) => [name, text(300)]);
  return {
    summary: route.summary,
    description: route.role === 'anyone' ? 'Needs no login.' : `Least role: ${route.role}.`,
    tags: [path.split('/')[1]!],
    ...(route.role === 'anyone' && { security: [] }),
    ...(names.length && { params: z.object(Object.fromEntries(names)) }),
    ...(route.query && { querystring: route.query }),
    ...(route.body && { body: route.body }),
    response: { ...responseOf(route), '4xx': errorAnswer },
  };
}

function responseOf({ answer, events, download, status }: Route): object {
  if (answer) return { [status ?? 200]: answer };
  if (events) return { 200: events.describe('Server-sent events, each with this as its data.') };
  if (download) return { 200: z.string().describe('A file.') };
  return { 204: z.undefined().describe('Done.') };
}
