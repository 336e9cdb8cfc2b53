import type { systemRoutes } from '../api/system.ts';
import type { Handlers } from '../http/handler.ts';
import { Refusal } from '../refusal.ts';
import { readFact } from '../store/facts.ts';
import { version } from './version.ts';

export const systemHandlers: Handlers<typeof systemRoutes> = {
  async 'GET /health'({ store, log }) {
    try {
      await readFact(store, 'keyCheck');
    } catch (err) {
      log.error({ err }, 'the store is out of reach');
      throw new Refusal('UNAVAILABLE', 'The store is out of reach.');
    }
    return { status: 'ok' };
  },
  'GET /openapi.json': async (_, { request }) => request.server.swagger(),
  'GET /about': async ({ settings }) => ({ version, timezone: settings.timezone }),
  'GET /metrics': ({ metrics }) => metrics.render(),
};
