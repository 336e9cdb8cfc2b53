import { z } from 'zod';
import { instant, listOf, pageOf, paging, type Routes } from './route.ts';
import { onConflict } from './runs.ts';

const day = z.iso
  .date()
  .refine((given) => given >= '1970' && given < '3000', 'must be between 1970 and 2999')
  .describe("2024-09-18, in the data set's zone.");

export const backfillOrder = z.strictObject({
  from: day,
  to: day.describe('Included.'),
  each: z
    .enum(['occurrence', 'day'])
    .default('occurrence')
    .describe("A run at each of the schedule's times (with none, as `day`), or at each midnight."),
  onConflict: onConflict.default('fail'),
  stopOnFailure: z.boolean().default(false),
});

export const backfill = z
  .object({
    id: z.string(),
    dataset: z.string(),
    from: day,
    to: day,
    status: z.enum(['running', 'finished', 'stopped', 'cancelled']),
    total: z.number(),
    done: z.number().describe('Runs that have ended, the failed ones included.'),
    failed: z.number(),
    current: z.object({ runId: z.string(), runDate: instant }).nullable(),
    startedBy: z.string(),
    createdAt: instant,
  })
  .meta({ id: 'Backfill' });

export const calendarDay = z.object({
  date: day,
  status: z
    .enum(['loaded', 'partial', 'failed', 'empty', 'pending', 'skipped', 'none'])
    .describe(
      '`partial`: partly rejected. `empty`: it ran, and nothing had arrived. `pending`: queued ' +
        'or running. `skipped`: its occurrences got no run. `none`: no run is on record.',
    ),
  runId: z.string().nullable().describe('The run that best explains the status.'),
  runs: z.number(),
  failedRuns: z.number(),
  filesLoaded: z.number(),
  filesRejected: z.number(),
  rowsWritten: z.number(),
  rowsRejected: z.number(),
});

export const backfillRoutes = {
  'POST /datasets/:name/backfills': {
    summary: 'Run a range of past dates, oldest first, one at a time.',
    role: 'author',
    body: backfillOrder,
    answer: backfill,
    status: 201,
  },
  'GET /datasets/:name/backfills': {
    summary: "A data set's backfills, newest first.",
    role: 'viewer',
    query: paging,
    answer: pageOf(backfill),
  },
  'GET /backfills/:id': { summary: "A backfill's progress.", role: 'viewer', answer: backfill },
  'POST /backfills/:id/cancel': {
    summary: 'Cancel a backfill and its current run.',
    role: 'author',
    answer: backfill,
  },
  'GET /datasets/:name/calendar': {
    summary: 'What was delivered for each run date in a range of up to 400 days.',
    role: 'viewer',
    query: z.object({ from: day, to: day }),
    answer: listOf(calendarDay),
  },
} satisfies Routes;
