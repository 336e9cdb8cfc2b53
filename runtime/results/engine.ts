import { randomUUID } from 'node:crypto';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import type { DuckDBConnection, DuckDBInstance } from '@duckdb/node-api';
import pLimit from 'p-limit';
import { messageOf, ScriptError } from '../errors.ts';

const MEMORY_MB = 1024;
const MAX_THREADS = 4;
/** Each query holds one of Node's four pool threads, which files and passwords need too. */
const MAX_QUERIES = 3;
const INTERRUPT_MS = 50;

/** The DuckDB in which stored results are read. It starts on first use. */
export class ResultEngine {
  readonly #temporary: string;
  readonly #limit = pLimit(MAX_QUERIES);
  #instance: Promise<DuckDBInstance> | null = null;

  constructor(temporary: string) {
    this.#temporary = temporary;
  }

  /** Gives the work a connection of its own, which the signal interrupts. */
  use<Value>(
    signal: AbortSignal,
    work: (connection: DuckDBConnection) => Promise<Value>,
  ): Promise<Value> {
    return this.#limit(async () => {
      signal.throwIfAborted();
      const connection = await (await (this.#instance ??= this.#open())).connect();
      // Repeated, since an interrupt is lost between queries and just after one starts.
      const watch = setInterval(() => signal.aborted && connection.interrupt(), INTERRUPT_MS);
      try {
        return await work(connection);
      } catch (error) {
        throw explained(error);
      } finally {
        clearInterval(watch);
        connection.closeSync();
      }
    });
  }

  async close(): Promise<void> {
    (await this.#instance)?.closeSync();
  }

  async #open(): Promise<DuckDBInstance> {
    const { DuckDBInstance } = await import('@duckdb/node-api');
    return DuckDBInstance.create(':memory:', {
      threads: String(Math.min(availableParallelism(), MAX_THREADS)),
      memory_limit: `${MEMORY_MB}MiB`,
      temp_directory: path.join(this.#temporary, `spill-${randomUUID()}`),
      enable_external_file_cache: 'false',
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
    });
  }
}

function explained(error: unknown): unknown {
  const [line = ''] = messageOf(error).split('\n');
  if (line.startsWith('Out of Memory Error')) {
    return new ScriptError('MEMORY_LIMIT', 'That needs too much memory. Filter the rows first.');
  }
  // A filter's value that looks right and isn't, such as the 31st of February.
  const unfit = /^(?:Conversion|Out of Range) Error: (.*)/.exec(line);
  return unfit ? new ScriptError('BAD_ARGUMENT', `A filter doesn't fit: ${unfit[1]}`) : error;
}
