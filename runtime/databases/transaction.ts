import { type ErrorData, ScriptError, toErrorData } from '../errors.ts';
import { assertUnchanged, type Snapshot } from '../files/snapshot.ts';
import { perRun, type Run } from '../run/run.ts';
import { hostCall } from '../sandbox/host-call.ts';
import type { Address } from './address.ts';
import type { Session } from './dialect.ts';
import { openSession, sessionKey, sessionOn } from './sessions.ts';

/** One database transaction: a single write's own, or a script's. A preview's only reads. */
export class Transaction {
  readonly address: Address;
  readonly session: Session;
  /** A script began it, so it may hold earlier work. */
  readonly shared: boolean;
  /** The files that must be as they were read when it commits. */
  readonly snapshots = new Set<Snapshot>();
  /** Why it can no longer commit. */
  failure: unknown = null;
  readonly #run: Run;
  readonly #undos: (() => unknown)[] = [];

  private constructor(run: Run, address: Address, session: Session, shared: boolean) {
    this.#run = run;
    this.address = address;
    this.session = session;
    this.shared = shared;
  }

  static async begin(run: Run, address: Address, shared: boolean): Promise<Transaction> {
    const session = await sessionOn(run, address);
    if (!run.preview) await session.begin();
    return new Transaction(run, address, session, shared);
  }

  /** Runs `undo` after a rollback, latest first. */
  onRollback(undo: () => unknown): void {
    this.#undos.unshift(undo);
  }

  /**
   * Runs statements among which is DDL, before anything is written. Where DDL commits, a script's
   * transaction is kept out of it by a second session.
   */
  async define(work: (session: Session) => Promise<unknown>): Promise<void> {
    if (this.session.dialect.transactionalDdl) {
      await work(this.session);
    } else if (this.shared) {
      const aside = await openSession(this.#run, this.address);
      await work(aside).finally(() => aside.close());
    } else {
      await this.session.run('COMMIT');
      await work(this.session);
      await this.session.begin();
    }
  }

  async commit(): Promise<void> {
    try {
      if (this.failure) throw this.failure;
      if (this.#run.preview) return;
      await assertUnchanged(this.#run, [...this.snapshots]);
      this.#run.signal.throwIfAborted();
      await this.session.end('COMMIT').catch((error: unknown) => {
        throw this.session.alive ? error : this.#unknownFate();
      });
    } catch (error) {
      await this.rollback();
      throw error;
    }
  }

  /** Never fails: a session that can't roll back is closed, and the database then does it. */
  async rollback(): Promise<void> {
    const { session } = this;
    try {
      // The undos come while the tables are still locked.
      if (!this.#run.preview && !session.dialect.transactionalDdl) await session.run('ROLLBACK');
    } catch {
      await session.close();
    }
    for (const undo of this.#undos.splice(0)) await Promise.allSettled([Promise.try(undo)]);
    if (!this.#run.preview) await session.end('ROLLBACK').catch(() => session.close());
  }

  #unknownFate(): ScriptError {
    return new ScriptError(
      'CONNECTION_FAILED',
      `The database "${this.address.name}" went away during the commit, so it has either all of ` +
        'the change or none. An append is safe to run again: its receipts tell which.',
    );
  }
}

const scripts = perRun((): { open: Transaction | null } => ({ open: null }));

/** The script's open transaction, if it is on this database. */
export function openTransaction(run: Run, address: Address): Transaction | null {
  const { open } = scripts(run);
  return open && sessionKey(open.address) === sessionKey(address) ? open : null;
}

/** A host call whose failure dooms the script's transaction, even if the script catches it. */
export const changeCall: typeof hostCall = (schema, handle) => {
  const call = hostCall(schema, handle);
  return {
    ...call,
    async invoke(run, name, args) {
      const { open } = scripts(run);
      if (open?.failure) throw open.failure;
      try {
        return await call.invoke(run, name, args);
      } catch (error) {
        if (open) open.failure = error;
        throw error;
      }
    },
  };
};

/** The script's open transaction, which a change to this database must be part of. */
export function joinTransaction(run: Run, address: Address): Transaction | null {
  const { open } = scripts(run);
  if (!open || openTransaction(run, address)) return open;
  throw new ScriptError(
    'BAD_ARGUMENT',
    `A change to "${address.name}" can't be part of a transaction on "${open.address.name}". ` +
      'Make it before or after.',
  );
}

/** Does `work` in the script's transaction, or else in one of its own. */
export async function atomically<T>(
  run: Run,
  address: Address,
  work: (transaction: Transaction) => Promise<T>,
): Promise<T> {
  const open = joinTransaction(run, address);
  if (open) return work(open);
  const transaction = await Transaction.begin(run, address, false);
  const result = await work(transaction).catch(async (error: unknown) => {
    await transaction.rollback();
    throw error;
  });
  await transaction.commit();
  return result;
}

export async function beginTransaction(run: Run, address: Address): Promise<void> {
  const script = scripts(run);
  if (script.open) {
    throw new ScriptError('BAD_ARGUMENT', "A transaction can't be started inside another one.");
  }
  try {
    script.open = await Transaction.begin(run, address, true);
  } catch (error) {
    // The script may catch this, and its writes then never get to fail.
    run.files.spoilUnsettled();
    throw error;
  }
  run.effects.hold();
}

export async function commitTransaction(run: Run): Promise<void> {
  const transaction = take(run);
  try {
    await transaction?.commit();
    run.effects.release();
  } catch (error) {
    run.effects.release(rolledBack(toErrorData(error)));
    throw error;
  }
}

export async function rollbackTransaction(run: Run, reason: string): Promise<void> {
  const transaction = take(run);
  await transaction?.rollback();
  const error = transaction?.failure ?? new ScriptError('SCRIPT_ERROR', reason);
  run.effects.release(rolledBack(toErrorData(error)));
}

function take(run: Run): Transaction | null {
  const { open } = scripts(run);
  scripts(run).open = null;
  return open;
}

function rolledBack(error: ErrorData): ErrorData {
  return { ...error, message: `Its transaction failed: ${error.message}` };
}
