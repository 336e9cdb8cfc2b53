import { z } from 'zod';
import { connectionTest } from './connections.ts';
import { instant, listOf, name, pageOf, paging, type Routes, text } from './route.ts';

export const alertEvent = z.enum(['failed', 'degraded', 'recovered', 'overdue']);

const address = z.email({ pattern: z.regexes.html5Email }).max(254);

const fields = z.strictObject({
  url: text(4000).describe('A webhook (`https://…`), or a mail server (`smtp://`, `smtps://`).'),
  from: address.nullable().describe('For mail.'),
  to: z.array(address).max(50).describe('For mail.'),
  allDatasets: z.boolean().describe('It gets the alerts of every data set, chosen there or not.'),
});

export const destination = z
  .object({
    ...fields.shape,
    name: z.string(),
    kind: z.enum(['webhook', 'email']),
    url: z.string().describe("Without its secrets: of a webhook's, only the host."),
    waiting: z.number().describe('Alerts that are yet to be delivered.'),
    problem: z.string().nullable().describe('Why they are waiting.'),
  })
  .meta({ id: 'AlertDestination' });

export const alertSettings = z.strictObject({
  destinations: z.array(text(100)).max(100).describe('Besides those for all data sets.'),
  events: z.array(alertEvent).max(4),
  overdueMinutes: z
    .int()
    .min(1)
    .max(600_000)
    .nullable()
    .describe('It is overdue when no file has been loaded for this long.'),
});

export const alert = z.object({
  id: z.number(),
  event: alertEvent,
  dataset: z.string(),
  runId: z.string().nullable(),
  destination: z.string(),
  message: z.string(),
  raisedAt: instant,
  deliveredAt: instant.nullable(),
});

export const alertRoutes = {
  'GET /alert-destinations': {
    summary: 'Where alerts can be sent.',
    role: 'author',
    answer: listOf(destination),
  },
  'POST /alert-destinations': {
    summary: 'Create a destination.',
    role: 'administrator',
    body: fields.partial().extend({ name, url: fields.shape.url }),
    answer: destination,
    status: 201,
  },
  'PATCH /alert-destinations/:name': {
    summary: 'Change a destination. A URL given back as it was shown keeps its secrets.',
    role: 'administrator',
    body: fields.partial(),
    answer: destination,
  },
  'DELETE /alert-destinations/:name': {
    summary: 'Delete a destination, with the alerts that wait for it.',
    role: 'administrator',
  },
  'POST /alert-destinations/:name/test': {
    summary: 'Send a test alert now, and say what is wrong.',
    role: 'administrator',
    answer: connectionTest,
  },
  'GET /datasets/:name/alert-settings': {
    summary: 'Which alerts a data set raises, and where they go.',
    role: 'viewer',
    answer: alertSettings,
  },
  'PUT /datasets/:name/alert-settings': {
    summary: "Replace a data set's alert settings.",
    role: 'author',
    body: alertSettings,
    answer: alertSettings,
  },
  'GET /alerts': {
    summary: 'The outbox, newest first: an entry for each alert and destination.',
    role: 'viewer',
    query: paging.extend({ dataset: text(100).optional() }),
    answer: pageOf(alert),
  },
} satisfies Routes;
