import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import {
  checkTimezone,
  checkValues,
  defaultLimits,
  exportOptionsOf,
  type Limits,
  parseConnection,
  parseRunDate,
  type RunRequest,
  ScriptError,
  type Variable,
  variablesSchema,
} from '../../../runtime/index.ts';
import { declarationsPath, readSourceFiles } from '../../sources/files.ts';
import { pairsOf, UsageError } from '../options.ts';
import type { RunOptions } from './command.ts';

/** Turns the command line into a request, or throws what is wrong with its usage. */
export function buildRequest(scriptPath: string, options: RunOptions): RunRequest {
  try {
    const { script, variables } = readSourceFiles(scriptPath);
    const isDeclared = existsSync(declarationsPath(scriptPath));
    const timezone = checkTimezone(options.timezone ?? localTimezone());
    const given = pairsOf('--var', options.var);
    const connections = pairsOf('--connection', options.connection);
    for (const [name, url] of Object.entries(connections)) parseConnection(name, url);
    return {
      id: randomUUID(),
      dataset: null,
      script,
      ...checkValues(isDeclared ? variables : undeclared(Object.keys(given)), given, timezone),
      mode: options.preview ? 'preview' : options.rehearse ? 'rehearsal' : 'run',
      runDate: options.runDate ? parseRunDate(options.runDate, timezone) : new Date(),
      timezone,
      onConflict: options.onConflict,
      once: true,
      access: {
        roots: options.root ?? [process.cwd()],
        connections,
        dataFolder: options.data,
        anyDatabaseHost: true,
      },
      limits: limitsOf(pairsOf('--limit', options.limit)),
      resultFile: options.out && resultFileOf(options.out),
      storesSecrets: true,
    };
  } catch (error) {
    throw error instanceof ScriptError ? new UsageError(error.message) : error;
  }
}

/** Checked now, so that a slip doesn't show only after the load. */
function resultFileOf(given: string): string {
  const file = path.resolve(given);
  if (!existsSync(path.dirname(file)))
    throw new UsageError(`--out: there is no folder ${path.dirname(file)}.`);
  try {
    exportOptionsOf(file);
  } catch {
    throw new UsageError('--out must end in .csv, .tsv, .json, .jsonl, .parquet or .xlsx.');
  }
  return file;
}

function localTimezone(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone ?? process.env.TZ;
}

/** With no declarations, each `--var` is a string. */
function undeclared(names: string[]): Variable[] {
  const parsed = variablesSchema.safeParse(names.map((name) => ({ name, type: 'string' })));
  if (parsed.success) return parsed.data;
  throw new UsageError(`--var ${names.join(', ')}: ${z.prettifyError(parsed.error)}`);
}

function limitsOf(given: Record<string, string>): Limits {
  const limits = { ...defaultLimits };
  for (const [name, text] of Object.entries(given)) {
    if (!Object.hasOwn(limits, name) || !/^[1-9]\d{0,5}$/.test(text)) {
      const names = Object.keys(limits).join(', ');
      throw new UsageError(`--limit takes a number from 1 to 999999 for one of: ${names}.`);
    }
    limits[name as keyof Limits] = Number(text);
  }
  return limits;
}
