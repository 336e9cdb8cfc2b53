import cookie from '@fastify/cookie';
import helmet from '@fastify/helmet';
import rateLimit from '@fastify/rate-limit';
import swagger from '@fastify/swagger';
import { fastify, type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify';
import {
  jsonSchemaTransform,
  jsonSchemaTransformObject,
  validatorCompiler,
} from 'fastify-type-provider-zod';
import { LOGIN_COOKIE } from '../accounts/authenticate.ts';
import { Refusal } from '../refusal.ts';
import { version } from '../system/version.ts';
import { MINUTE } from '../time.ts';
import { acceptBodies, MAX_BODY_BYTES } from './bodies.ts';
import { answerError } from './errors.ts';
import type { HttpServices } from './handler.ts';
import { mountRoutes } from './mount.ts';
import { contentSecurityPolicy, servePages } from './pages.ts';

export async function buildApp(services: HttpServices): Promise<FastifyInstance> {
  const { settings, metrics } = services;
  const app = fastify({
    loggerInstance: services.log as FastifyBaseLogger,
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: MAX_BODY_BYTES,
    // For a request to arrive whole. An answer may take as long as its run.
    requestTimeout: 10 * MINUTE,
    trustProxy: settings.trustProxy ?? false,
    routerOptions: { maxParamLength: 1000 },
    frameworkErrors: answerError,
  });
  app.setValidatorCompiler(validatorCompiler);
  // Answers are typed by their schemas; checking each cell again would only cost time.
  app.setSerializerCompiler(() => (answer) => JSON.stringify(answer));
  app.setErrorHandler(answerError);
  acceptBodies(app);

  app.addHook('onResponse', async ({ method, routeOptions, log, ip }, reply) => {
    const { statusCode: status, elapsedTime } = reply;
    const route = routeOptions.url ?? 'other';
    metrics.observeRequest({ method, route, status }, elapsedTime);
    const level = method === 'GET' && status < 400 ? 'debug' : 'info';
    log[level]({ method, route, status, ms: Math.round(elapsedTime), address: ip }, 'request');
  });

  await app.register(cookie);
  await app.register(helmet, {
    contentSecurityPolicy: { useDefaults: false, directives: contentSecurityPolicy },
    // Whoever ends TLS knows the domain, and decides this.
    strictTransportSecurity: false,
  });
  await app.register(rateLimit, {
    max: settings.requestsPerMinute,
    timeWindow: MINUTE,
    errorResponseBuilder: (_, { after }) =>
      new Refusal('TOO_MANY_REQUESTS', `Too many requests. Try again in ${after}.`),
  });
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Millrace', version },
      components: {
        securitySchemes: {
          token: { type: 'http', scheme: 'bearer' },
          login: { type: 'apiKey', in: 'cookie', name: LOGIN_COOKIE },
        },
      },
      security: [{ token: [] }, { login: [] }],
    },
    transform: jsonSchemaTransform,
    transformObject: jsonSchemaTransformObject,
  });
  mountRoutes(app, services);
  await servePages(app);
  return app;
}
