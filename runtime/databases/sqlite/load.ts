import type { Database } from 'better-sqlite3';
import { messageOf } from '../../errors.ts';
import { quoteName } from '../../tables/engine.ts';
import type { Outgoing, Value } from '../dialect.ts';
import type { Clues } from '../failures.ts';
import { valuesOf } from '../row-text.ts';

/** A statement costs as much as a few dozen values do. */
const VALUES_AT_ONCE = 200;

export async function load(
  database: Database,
  into: string,
  rows: Outgoing,
  failure: (error: unknown, clues?: Clues) => Error,
): Promise<number> {
  const names = rows.columns.map(({ into: { name } }) => quoteName(name));
  const size = Math.ceil(VALUES_AT_ONCE / names.length);
  // A table's own ON CONFLICT clause would drop or replace rows unseen.
  const start = `INSERT OR ABORT INTO ${into} (${names.join(', ')}) VALUES `;
  const marks = `(${names.map(() => '?').join()})`;
  let [done, written] = [0, 0];

  try {
    const one = database.prepare(start + marks);
    const several = database.prepare(start + Array(size).fill(marks).join());

    /** Where it fails on a constraint, the rows go in one by one to find the one at fault. */
    function together(batch: Value[][]): boolean {
      try {
        written += several.run(...([] as Value[]).concat(...batch)).changes;
        done += size;
        return true;
      } catch (error) {
        // A trigger's RAISE(FAIL) keeps the rows before it, so it is not tried again.
        if (/^SQLITE_CONSTRAINT_(?!TRIGGER)/.test((error as { code: string }).code)) return false;
        throw error;
      }
    }

    for await (const values of valuesOf(rows)) {
      for (let at = 0; at < values.length; at += size) {
        const batch = values.slice(at, at + size);
        if (batch.length === size && together(batch)) continue;
        for (const row of batch) {
          written += one.run(...row).changes;
          done++;
        }
      }
    }
  } catch (error) {
    throw failure(error, { row: done + 1, column: /^UNIQUE.*\.(.*)$/.exec(messageOf(error))?.[1] });
  }
  return written;
}
