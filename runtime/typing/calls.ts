import { z } from 'zod';
import { hostCall } from '../sandbox/host-call.ts';
import { schemaArgument, typesArgument, type ColumnType } from '../tables/column-type.ts';
import { handleArgument, tableArgument } from '../tables/handle.ts';
import { castColumns } from './cast.ts';
import { checkSchema, validateSchema } from './schema.ts';
import { unionTables } from './union.ts';

export const typingCalls = {
  'DataTable.validateSchema': hostCall(
    z.tuple([handleArgument, schemaArgument]),
    (run, [handle, schema]) => validateSchema(run, handle, schema),
  ),

  'DataTable.checkSchema': hostCall(
    z.tuple([tableArgument, schemaArgument]),
    (run, [table, schema]) => checkSchema(run, table, schema),
  ),

  'DataTable.cast': hostCall(z.tuple([tableArgument, typesArgument]), (run, [given, wanted]) => {
    const table = given.having(wanted.map(({ name }) => name));
    const types = table.columns.map((): ColumnType | null => null);
    for (const { name, type } of wanted) types[table.indexOf(name)] = type;
    return castColumns(run, table, types, 'declared');
  }),

  'DataTable.union': hostCall(
    z.tuple([tableArgument, tableArgument], tableArgument),
    (run, tables) => unionTables(run, tables),
  ),
};
