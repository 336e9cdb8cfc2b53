import { z } from 'zod';
import { hostCall } from '../sandbox/host-call.ts';
import { schemaArgument } from '../tables/column-type.ts';
import { engineOf } from '../tables/engine.ts';
import { namesArgument as names, tableArgument as table } from '../tables/handle.ts';
import { castColumns } from '../typing/cast.ts';
import { addConstant, arranged, drop, rename, select } from './columns.ts';
import { getDataset } from './dataset.ts';
import { aggregateArgument, groupBy } from './group-by.ts';
import { gather, ingestOptions } from './ingest.ts';
import { join, joinKinds } from './join.ts';
import { rejects } from './rejects.ts';
import { distinct, duplicates, head, sort } from './rows.ts';
import { sql } from './sql.ts';

const tables = z.record(z.string(), table);

const parameter = z.union(
  [z.string(), z.number(), z.bigint(), z.boolean(), z.date(), z.instanceof(Uint8Array), z.null()],
  { error: 'expected text, a number, a boolean, a Date, bytes or null' },
);

const joinKeys = z.union(
  [
    names.transform((both) => both.map((name) => [name, name] as const)),
    z.record(z.string(), z.string()).transform((pairs) => Object.entries(pairs)),
  ],
  { error: 'expected column names, or { thisColumn: otherColumn }' },
);

export const verbCalls = {
  'DataTable.rowCount': hostCall(z.tuple([table]), async (run, [self]) =>
    (await engineOf(run)).count(self.sql),
  ),
  'DataTable.columns': hostCall(z.tuple([table]), (_, [self]) =>
    self.columns.map(({ name, type }) => ({ name, type })),
  ),
  'DataTable.rejects': hostCall(z.tuple([table]), (_, args) => rejects(...args)),
  'DataTable.select': hostCall(z.tuple([table, names]), (_, args) => select(...args)),
  'DataTable.drop': hostCall(z.tuple([table, names]), (_, args) => drop(...args)),
  'DataTable.rename': hostCall(
    z.tuple([table, z.record(z.string(), z.string().min(1))]),
    (_, args) => rename(...args),
  ),
  'DataTable.head': hostCall(z.tuple([table, z.int().min(0)]), (run, args) => head(run, ...args)),
  'DataTable.sort': hostCall(z.tuple([table, names]), (run, args) => sort(run, ...args)),
  'DataTable.distinct': hostCall(z.tuple([table, names.optional()]), (run, args) =>
    distinct(run, ...args),
  ),
  'DataTable.duplicates': hostCall(z.tuple([table, names.optional()]), (run, args) =>
    duplicates(run, ...args),
  ),
  'DataTable.groupBy': hostCall(
    z.tuple([table, names, z.record(z.string(), aggregateArgument)]),
    (run, args) => groupBy(run, ...args),
  ),
  'DataTable.join': hostCall(
    z.tuple([table, table, joinKeys, z.enum(joinKinds).optional()]),
    (run, [self, other, on, kind = 'inner']) => join(run, self, other, on, kind),
  ),
  'DatasetUtil.getDataset': hostCall(z.tuple([z.string()]), (run, [name]) => getDataset(run, name)),
  'DatasetUtil.sql': hostCall(
    z.tuple([z.string(), tables.optional(), z.array(parameter).optional()]),
    (run, [statement, inputs = {}, params = []]) => sql(run, statement, inputs, params),
  ),

  // The host's halves of `addColumn` with a value, `fromRows` with a schema, and `ingest`.
  'columns.addConstant': hostCall(
    z.tuple([table, table.refine(({ columns }) => columns.length === 1)]),
    (run, args) => addConstant(run, ...args),
  ),
  'columns.declare': hostCall(z.tuple([table, schemaArgument]), (run, [self, schema]) =>
    castColumns(
      run,
      arranged(self, schema),
      schema.map(({ type }) => type),
    ),
  ),
  'DatasetUtil.ingest': hostCall(z.tuple([ingestOptions]), () => {}),
  'tables.gather': hostCall(z.tuple([tables.refine((all) => 0 in all)]), (run, [all]) =>
    gather(run, Object.values(all)),
  ),
};
