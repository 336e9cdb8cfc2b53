import type { GuestSetup } from '../sandbox/protocol.ts';
import { call, DataTable } from './data-table.ts';
import { createDateUtil } from './date-util.ts';
import { exposed } from './host.ts';
import { ingest } from './ingest.ts';
import { logger, scriptConsole } from './logger.ts';
import { fromRows, rowMethods } from './rows/callbacks.ts';
import { transaction } from './transaction.ts';

type Method = (this: unknown, ...args: unknown[]) => unknown;

/** A stub for each host call of one object, such as `FileUtils`. */
function stubs(owner: string, names: string[]): Record<string, Method> {
  const methods: Record<string, Method> = {};
  for (const name of names.filter((one) => one.startsWith(`${owner}.`))) {
    methods[name.slice(owner.length + 1)] = function (...args) {
      // Scripts from other tools leave an argument out with null.
      while (args.length > 0 && (args.at(-1) ?? null) === null) args.pop();
      return owner === 'DataTable' ? call(name, this, ...args) : call(name, ...args);
    };
  }
  return methods;
}

function expose<T extends object>(methods: T): T {
  const entries = Object.entries(methods).map(([name, method]) => [
    name,
    exposed(method as Method),
  ]);
  return Object.fromEntries(entries) as T;
}

export function installGlobals({ values, ispreview, run, runDate, calls }: GuestSetup): void {
  // Their memory is outside the isolate's limit, and a script has no use for them.
  for (const name of ['WebAssembly', 'SharedArrayBuffer', 'Atomics']) {
    Reflect.deleteProperty(globalThis, name);
  }
  const tableMethods = expose({ ...stubs('DataTable', calls), ...rowMethods });
  for (const [name, value] of Object.entries(tableMethods)) {
    Object.defineProperty(DataTable.prototype, name, { value });
  }
  Object.assign(globalThis, values, {
    ispreview,
    Run: Object.freeze(run),
    DateUtil: expose(createDateUtil(runDate)),
    FileUtils: expose(stubs('FileUtils', calls)),
    DatasetUtil: expose({ ...stubs('DatasetUtil', calls), fromRows, ingest, transaction }),
    Logger: expose(logger),
    console: expose(scriptConsole),
  });
}
