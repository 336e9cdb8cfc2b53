import { DataTable } from './data-table.ts';
import { dateToString } from './date-text.ts';
import { ask } from './host.ts';

function describe(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  if (value instanceof Error || DataTable.is(value)) return String(value);
  if (value instanceof Date) {
    return Number.isNaN(value.getTime())
      ? 'Invalid Date'
      : dateToString(value, 'yyyy-MM-dd HH:mm:ss');
  }
  try {
    return JSON.stringify(value, function (this: Record<string, unknown>, key, item: unknown) {
      const original = this[key];
      if (original instanceof Map || original instanceof Set) return [...original];
      return typeof item === 'bigint' || original instanceof Date ? describe(original) : item;
    });
  } catch {
    return '[an object that holds itself]';
  }
}

function logAt(level: string): (...values: unknown[]) => void {
  return (...values) => ask('log', level, values.map(describe).join(' '));
}

const [info, warn, error] = [logAt('info'), logAt('warning'), logAt('error')];

export const logger: Millrace.Logger = {
  printInfoInApplicationLog: info,
  printWarningInApplicationLog: warn,
  printErrorInApplicationLog: error,
};

export const scriptConsole: Console = { log: info, debug: info, info, warn, error };
