import { z } from 'zod';
import type { Routes } from './route.ts';

export const systemRoutes = {
  'GET /health': {
    summary: '200 once the server can run scripts.',
    role: 'anyone',
    answer: z.object({ status: z.literal('ok') }),
  },
  'GET /openapi.json': { summary: 'This description.', role: 'anyone', answer: z.unknown() },
  'GET /about': {
    summary: "The server's version and default time zone.",
    role: 'viewer',
    answer: z.object({ version: z.string(), timezone: z.string() }),
  },
  'GET /metrics': { summary: 'Metrics for Prometheus.', role: 'viewer', download: true },
} satisfies Routes;
