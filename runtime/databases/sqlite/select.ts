import { setImmediate } from 'node:timers/promises';
import type { Statement } from 'better-sqlite3';
import { ScriptError } from '../../errors.ts';
import type { SelectedType, Selection } from '../dialect.ts';
import { holdsOf } from './holds.ts';

type Storage = 'flag' | 'integer' | 'long' | 'real' | 'text' | 'blob';

const BATCH_ROWS = 2048;

/** Any cell may hold anything, so a column's type comes from its values as well as its name. */
export function select(
  statement: Statement,
  params: unknown[],
  failure: (error: unknown) => Error,
): Selection {
  if (!statement.readonly || !statement.reader) {
    throw new ScriptError('BAD_SQL', 'query runs one SELECT. For a change, use execute.');
  }
  const columns = statement.columns().map((column) => ({ ...column, seen: new Set<Storage>() }));

  function spell(cell: unknown, index: number): string | null {
    if (cell === null) return null;
    columns[index]!.seen.add(storageOf(cell));
    return Buffer.isBuffer(cell) ? cell.toString('hex') : String(cell);
  }

  async function* batches(): AsyncGenerator<(string | null)[][]> {
    let batch: (string | null)[][] = [];
    try {
      for (const row of statement.raw().iterate(...params)) {
        if (batch.push((row as unknown[]).map(spell)) < BATCH_ROWS) continue;
        yield batch;
        batch = [];
        await setImmediate();
      }
    } catch (error) {
      throw failure(error);
    }
    yield batch;
  }

  return {
    batches: batches(),
    columns: () =>
      columns.map(({ name, type, seen }) => ({ name, type: typeOf(type ?? '', seen) })),
  };
}

function storageOf(cell: unknown): Storage {
  if (typeof cell === 'number') return 'real';
  if (typeof cell !== 'bigint') return typeof cell === 'string' ? 'text' : 'blob';
  if (cell === 0n || cell === 1n) return 'flag';
  return Number.isSafeInteger(Number(cell)) ? 'integer' : 'long';
}

function typeOf(declared: string, seen: Set<Storage>): SelectedType {
  const only = (...kinds: Storage[]): boolean => seen.isSubsetOf(new Set(kinds));
  const { kind } = holdsOf(declared);
  if (only('text')) {
    if (kind === 'date') return 'DATE';
    if (kind === 'timestamp') return 'TIMESTAMP';
    if (kind === 'decimal') return 'NUMBER';
  }
  if (kind === 'boolean' && only('flag')) return 'BOOLEAN';
  if (only('blob') && (seen.size || /BLOB/i.test(declared))) return 'BINARY';
  if (!seen.size && (kind === 'text' || kind === 'any')) return 'STRING';
  if (only('flag', 'integer', 'long') && kind !== 'float') return 'INT';
  return only('flag', 'integer', 'real') ? 'DOUBLE' : 'STRING';
}
