import { z } from 'zod';
import { cell, column, rowPage } from './report.ts';
import { queryNumber, type Routes } from './route.ts';

export const filter = z.strictObject({
  column: z.string(),
  operator: z.enum(['=', '!=', '<', '<=', '>', '>=', 'contains', 'null', 'notNull']),
  value: z.string().max(10_000).optional(),
});

const filters = z
  .string()
  .describe('JSON: a list of { column, operator, value }, all of which a row must meet.')
  .transform((given, context): unknown => {
    try {
      return JSON.parse(given);
    } catch {
      context.addIssue({ code: 'custom', input: given, message: 'is not JSON' });
      return z.NEVER;
    }
  })
  .pipe(z.array(filter).max(50));

const view = z.object({
  sort: z.string().optional().describe("A column's name."),
  order: z.enum(['asc', 'desc']).default('asc'),
  search: z.string().max(1000).optional().describe('Text that any cell of a row must contain.'),
  filters: filters.optional(),
});

export const columnProfile = column.extend({
  nulls: z.number(),
  distinct: z.number().describe('An estimate when above 10,000.'),
  min: cell,
  max: cell,
  histogram: z
    .array(z.object({ from: cell, to: cell, count: z.number() }))
    .describe('For numbers and times with many values; otherwise empty.'),
  top: z
    .array(z.object({ value: cell, count: z.number() }))
    .describe('The commonest values, where there is no histogram.'),
});

export const profile = z.object({ rowCount: z.number(), columns: z.array(columnProfile) });

const rows = {
  summary: 'A page of the rows. `rowCount` counts all that meet the filters.',
  query: view.extend({
    offset: queryNumber.default(0),
    limit: queryNumber.max(10_000).default(1000),
  }),
  answer: rowPage,
};

const profiles = { summary: 'A profile of each column.', answer: profile };

const download = {
  summary: 'The rows as a file.',
  query: view.extend({ format: z.enum(['csv', 'parquet']).default('csv') }),
  download: true,
} as const;

const rejects = { summary: 'The rejected rows, as CSV.', download: true } as const;

export const resultRoutes = {
  'GET /datasets/:name/rows': { ...rows, role: 'viewer' },
  'GET /datasets/:name/profile': { ...profiles, role: 'viewer' },
  'GET /datasets/:name/download': { ...download, role: 'viewer' },
  'GET /runs/:id/rows': { ...rows, role: 'viewer' },
  'GET /runs/:id/profile': { ...profiles, role: 'viewer' },
  'GET /runs/:id/download': { ...download, role: 'viewer' },
  'GET /runs/:id/rejects': { ...rejects, role: 'viewer' },
  'GET /previews/:id/rows': { ...rows, role: 'author' },
  'GET /previews/:id/profile': { ...profiles, role: 'author' },
  'GET /previews/:id/download': { ...download, role: 'author' },
  'GET /previews/:id/rejects': { ...rejects, role: 'author' },
} satisfies Routes;
