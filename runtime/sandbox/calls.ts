import { z } from 'zod';
import { usageOf } from '../api/usage.ts';
import { batchCalls } from '../batches/calls.ts';
import { databaseCalls } from '../databases/calls.ts';
import { fileCalls } from '../files/calls.ts';
import { formatCalls } from '../formats/calls.ts';
import { readingCalls } from '../reading/calls.ts';
import { typingCalls } from '../typing/calls.ts';
import { verbCalls } from '../verbs/calls.ts';
import { ingestCalls } from '../verbs/ingest.ts';
import { hostCall } from './host-call.ts';

const log = hostCall(
  z.tuple([z.enum(['info', 'warning', 'error']), z.string()]),
  (run, [level, message]) => run.log.write(level, message),
);

/** Everything that a script can ask of the host. */
export const calls = {
  log,
  usage: hostCall(z.tuple([z.string()]), (_, [name]) => usageOf(name)),
  ...ingestCalls,
  ...fileCalls,
  ...readingCalls,
  ...formatCalls,
  ...typingCalls,
  ...verbCalls,
  ...batchCalls,
  ...databaseCalls,
};
