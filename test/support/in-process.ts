// Reads without a runner, for suites that try thousands of small inputs.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll } from 'vitest';
import { ScriptError } from '../../runtime/errors.ts';
import { readOptions } from '../../runtime/reading/options.ts';
import { readFiles } from '../../runtime/reading/read.ts';
import { defaultLimits } from '../../runtime/run/request.ts';
import { Run } from '../../runtime/run/run.ts';
import { engineOf } from '../../runtime/tables/engine.ts';
import { folder } from './folders.ts';

const root = folder();
const log: string[] = [];
let files = 0;

export const run = new Run(
  {
    mode: 'preview',
    timezone: 'UTC',
    limits: defaultLimits,
    access: { roots: [root], connections: {}, dataFolder: `${root}-data` },
  },
  folder(),
  { tell: (event) => event.type === 'log' && log.push(event.line.message) },
  new AbortController().signal,
);
afterAll(() => run.end());

export function save(content: string | Uint8Array) {
  const file = path.join(root, `${++files}.csv`);
  writeFileSync(file, content);
  return file;
}

/** A table's rows with each value as DuckDB prints it. */
export async function shown(table) {
  const engine = await engineOf(run);
  const cells = table.columns.map((_, index) => `c${index}::VARCHAR`);
  const rows = await engine.rows(`SELECT line::INT, ${cells.join()} FROM ${table.sql}`);
  const rejects = table.rejects.length ? await engine.rows(table.rejects[0]) : [];
  return {
    names: table.columns.map(({ name }) => name),
    types: table.columns.map(({ type }) => type),
    rows: rows.map((row) => row.slice(1)),
    lines: rows.map((row) => row[0]),
    rejects: rejects.map(([, line, ...rest]) => [Number(line), ...rest]),
  };
}

export function tableOf(content: string | Uint8Array | string[], options = {}) {
  const contents = Array.isArray(content) ? content : [content];
  return readFiles(run, contents.map(save), readOptions.parse(options));
}

/** Reads one file's content, or several files' as one table. */
export async function read(content: string | Uint8Array | string[], options = {}) {
  log.length = 0;
  return { ...(await shown(await tableOf(content, options))), log: log.join('\n') };
}

/** The code and message of the error that some work must give. */
export async function refusal(work: Promise<unknown>) {
  const result = await work.catch((error) => error);
  if (result instanceof ScriptError) return `${result.code}: ${result.message}`;
  throw result instanceof Error ? result : new Error(`Not refused: ${JSON.stringify(result)}`);
}
