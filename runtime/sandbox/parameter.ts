import { z } from 'zod';

/** A value for a `?` in a statement. */
export const parameterArgument = z.union(
  [z.string(), z.number(), z.bigint(), z.boolean(), z.date(), z.instanceof(Uint8Array), z.null()],
  { error: 'expected text, a number, a boolean, a Date, bytes or null' },
);
