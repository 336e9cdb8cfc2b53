// The host's half of callbacks, `toRows` and `fromRows`. The guest drives a pass from open to close.
import { z } from 'zod';
import { ScriptError } from '../errors.ts';
import { perRun, type Run } from '../run/run.ts';
import { hostCall } from '../sandbox/host-call.ts';
import { tableArgument } from '../tables/handle.ts';
import { batchRows, MAX_COLUMNS, valueKinds } from './lanes.ts';
import { Pass } from './pass.ts';

const passesOf = perRun(() => ({ open: new Map<number, Pass>(), count: 0 }));

function passOf(run: Run, id: number): Pass {
  const pass = passesOf(run).open.get(id);
  if (!pass) throw new ScriptError('BAD_ARGUMENT', 'These rows are no longer open.');
  return pass;
}

const lanes = z.object({
  numbers: z.instanceof(Float64Array).optional(),
  texts: z.string().optional(),
});

const outputColumn = z.object({
  name: z.string(),
  kind: z.enum(valueKinds).nullable(),
  mixed: z.boolean(),
  whole: z.boolean(),
  like: z.string().nullable(),
});

export const batchCalls = {
  'pass.open': hostCall(
    z
      .tuple([tableArgument.nullable(), z.array(z.int().min(0))])
      .refine(([table, used]) => used.every((index) => table?.columns[index])),
    async (run, [table, used]) => {
      const passes = passesOf(run);
      const id = ++passes.count;
      passes.open.set(id, await Pass.open(run, table, used));
      return id;
    },
  ),
  'pass.read': hostCall(z.tuple([z.int()]), (run, [id]) => passOf(run, id).read()),
  'pass.write': hostCall(
    z
      .tuple([z.int(), z.int().min(1).max(batchRows(1)), z.array(lanes).max(MAX_COLUMNS)])
      .refine(([, count, columns]) =>
        columns.every(({ numbers }) => (numbers?.length ?? count) === count),
      ),
    (run, [id, count, columns]) => passOf(run, id).write(count, columns),
  ),
  'pass.locate': hostCall(z.tuple([z.int(), z.int()]), (run, [id, index]) =>
    passOf(run, id).locate(index),
  ),
  'pass.filtered': hostCall(z.tuple([z.int()]), (run, [id]) => passOf(run, id).filtered()),
  'pass.built': hostCall(
    z.tuple([z.int(), z.array(outputColumn).max(MAX_COLUMNS), z.boolean()]),
    (run, [id, outputs, keep]) => passOf(run, id).built(outputs, keep),
  ),
  'pass.close': hostCall(z.tuple([z.int()]), async (run, [id]) => {
    await passOf(run, id).close();
    passesOf(run).open.delete(id);
  }),
};
