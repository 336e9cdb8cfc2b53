import dayjs from 'dayjs';
import { z } from 'zod';
import { ScriptError } from '../../errors.ts';
import { parameterArgument } from '../../sandbox/parameter.ts';
import type { Value } from '../dialect.ts';
import type { Token } from './tokens.ts';

/** A Date goes as the run's wall clock shows it, which is this process's zone. */
function wallClock(date: Date): string {
  const fraction = date.getMilliseconds() ? '.SSS' : '';
  return dayjs(date).format(`YYYY-MM-DD HH:mm:ss${fraction}`);
}

const parameter = parameterArgument.transform((value) =>
  value instanceof Date ? wallClock(value) : value,
);

export const parametersArgument = z.array(parameter).nullish();

export function assertParameterCount(tokens: readonly Token[], params: readonly Value[]): void {
  const marks = tokens.filter(({ kind, text }) => kind === 'sign' && text === '?').length;
  if (marks === params.length) return;
  throw new ScriptError(
    'BAD_ARGUMENT',
    `The statement has ${marks} ? and was given ${params.length} values. Give one for each.`,
  );
}
