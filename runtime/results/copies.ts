import { randomUUID } from 'node:crypto';
import { rm, utimes } from 'node:fs/promises';
import path from 'node:path';
import pLimit from 'p-limit';
import { ScriptError } from '../errors.ts';
import { quoteText } from '../tables/engine.ts';
import { ResultEngine } from './engine.ts';

const KEPT_COPIES = 4;

/** A writer holds a whole row group in memory, and a page reads one. */
const FRUGAL = { memoryMb: 320, threads: 2, groupRows: 32_768, spillEarly: false };
/** Left to itself, DuckDB runs out of memory on wide rows before its sort first spills. */
const FOR_WIDE_ROWS = { memoryMb: 1024, threads: 1, groupRows: 4096, spillEarly: true };

interface Copy {
  file: string;
  made: Promise<void>;
  /** The requests that wait for it or read it. */
  users: Set<{ signal: AbortSignal }>;
}

/**
 * Parquet copies of the latest sorted or filtered views. To skip to a deep page, DuckDB would hold
 * all the rows before it in memory, and do so again for each page. A copy is sorted once, on disk.
 */
export class ViewCopies {
  readonly #temporary: string;
  readonly #copies = new Map<string, Copy>();
  readonly #oneAtATime = pLimit(1);
  readonly #closed = new AbortController();

  constructor(temporary: string) {
    this.#temporary = temporary;
  }

  has(select: string): boolean {
    return this.#copies.has(select);
  }

  /** Once begun, a copy is finished whatever the signal: scrolling drops each request for the next. */
  async use<Value>(
    select: string,
    signal: AbortSignal,
    read: (file: string) => Promise<Value>,
  ): Promise<Value> {
    const copy = this.#copies.get(select) ?? this.#start(select);
    this.#copies.delete(select);
    this.#copies.set(select, copy);
    const user = { signal };
    copy.users.add(user);
    try {
      await copy.made.catch(async (error: unknown) => {
        await this.#drop(select, copy);
        throw error;
      });
      signal.throwIfAborted();
      if (await touch(copy.file)) return await read(copy.file);
    } finally {
      copy.users.delete(user);
      await this.#keepNewest();
    }
    // It has been pruned, or was not made because nobody wanted it any more.
    await this.#drop(select, copy);
    return this.use(select, signal, read);
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await Promise.all([...this.#copies].map(([select, copy]) => this.#drop(select, copy)));
  }

  #start(select: string): Copy {
    const file = path.join(this.#temporary, `view-${randomUUID()}`);
    const users: Copy['users'] = new Set();
    const made = this.#oneAtATime(async () => {
      if (users.values().every(({ signal }) => signal.aborted)) return;
      await this.#write(select, file, FRUGAL).catch((error: unknown) => {
        if (!(error instanceof ScriptError && error.code === 'MEMORY_LIMIT')) throw error;
        return this.#write(select, file, FOR_WIDE_ROWS);
      });
    });
    return { file, made, users };
  }

  async #keepNewest(): Promise<void> {
    const older = [...this.#copies].slice(0, -KEPT_COPIES);
    const unused = older.filter(([, { users }]) => users.size === 0);
    await Promise.all(unused.map(([select, copy]) => this.#drop(select, copy)));
  }

  /** In a DuckDB of its own, which has little memory and gives it all back. */
  async #write(select: string, file: string, size: typeof FRUGAL): Promise<void> {
    const engine = new ResultEngine(this.#temporary, size);
    const settings = `FORMAT parquet, ROW_GROUP_SIZE ${size.groupRows}`;
    try {
      await engine.use(this.#closed.signal, async (connection) => {
        if (size.spillEarly) await connection.run('SET debug_force_external = true');
        await connection.run(`COPY (${select}) TO ${quoteText(file)} (${settings})`);
      });
    } finally {
      await engine.close();
    }
  }

  async #drop(select: string, copy: Copy): Promise<void> {
    if (this.#copies.get(select) === copy) this.#copies.delete(select);
    await Promise.allSettled([copy.made]);
    await rm(copy.file, { force: true });
  }
}

/** What lies unused in the temporary folder is pruned. False if that has happened. */
function touch(file: string): Promise<boolean> {
  const now = new Date();
  return utimes(file, now, now).then(
    () => true,
    () => false,
  );
}
