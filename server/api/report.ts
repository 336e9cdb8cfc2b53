import { z } from 'zod';
import { instant } from './route.ts';

export const runStatus = z.enum([
  'queued',
  'running',
  'succeeded',
  'degraded',
  'failed',
  'cancelled',
]);

export const scriptError = z
  .object({
    code: z.string(),
    kind: z.enum(['script', 'data', 'environment']),
    message: z.string(),
    line: z.number().optional(),
    column: z.number().optional(),
  })
  .meta({ id: 'ScriptError' });

export const column = z.object({ name: z.string(), type: z.string() });
export const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);

export const rowPage = z
  .object({ columns: z.array(column), rowCount: z.number(), rows: z.array(z.array(cell)) })
  .meta({ id: 'Rows' });

export const logLine = z.object({
  level: z.enum(['info', 'warning', 'error']),
  message: z.string(),
  at: instant,
});

export const effect = z
  .object({
    kind: z.enum(['write', 'execute', 'move', 'copy', 'delete', 'createFolder', 'writeFile']),
    status: z.enum(['planned', 'started', 'done', 'skipped', 'failed']),
    repeatable: z.boolean(),
    path: z.string().optional(),
    to: z.string().optional(),
    connection: z.string().optional(),
    table: z.string().optional(),
    mode: z.string().optional(),
    sql: z.string().optional(),
    rows: z.number().optional(),
    skippedRows: z.number().optional(),
    deletedRows: z.number().optional(),
    createsTable: z.boolean().optional(),
    error: scriptError.optional(),
  })
  .meta({ id: 'Effect' });

export const rejectedRow = z.object({
  line: z.number(),
  column: z.string().nullable(),
  text: z.string().nullable(),
  reason: z.string(),
});

export const fileStatus = z.enum(['read', 'loaded', 'skipped', 'rejected']);

export const fileRecord = z
  .object({
    path: z.string(),
    status: fileStatus,
    size: z.number().optional(),
    sha256: z.string().optional(),
    rows: z.number().optional(),
    rejectedRows: z.number().optional(),
    rejects: z.array(rejectedRow).optional(),
    reason: z.string().optional(),
    conflict: z.boolean().optional(),
    tables: z.array(z.string()).optional(),
    detected: (z.looseObject({}) as z.ZodType<object>).optional(),
  })
  .meta({ id: 'File' });

export const progress = z.object({
  task: z.string(),
  done: z.number().optional(),
  total: z.number().optional(),
});

export const values = z.record(z.string(), z.unknown());
export const sourceVersionName = z.object({ name: z.string(), version: z.number() });

export const report = z.object({
  id: z.string(),
  status: runStatus,
  preview: z.boolean(),
  rehearsal: z.boolean(),
  source: sourceVersionName.nullable().describe('Null for unsaved text.'),
  runDate: instant,
  timezone: z.string(),
  startedAt: instant.nullable(),
  finishedAt: instant.nullable(),
  durationMs: z.number().nullable(),
  values: values.describe('With secrets masked.'),
  error: scriptError.nullable(),
  result: rowPage.nullable().describe('With the first 1,000 rows.'),
  log: z.array(logLine),
  effects: z.array(effect),
  files: z.array(fileRecord),
});

/** An effect or a file replaces the earlier one of its index. */
export const liveEvents = [
  z.object({ type: z.literal('log'), line: logLine }),
  z.object({ type: z.literal('progress'), progress }),
  z.object({ type: z.literal('effect'), index: z.number(), effect }),
  z.object({ type: z.literal('file'), index: z.number(), file: fileRecord }),
] as const;
