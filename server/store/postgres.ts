import { CompiledQuery, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { messageOf } from '../../runtime/index.ts';
import { Refusal } from '../refusal.ts';
import { SECOND } from '../time.ts';
import { createStore, POSTGRES_SCHEMA, type Store } from './store.ts';

/** A process that freezes in a transaction must not hold its locks against the others for long. */
const SESSION = `set search_path = ${POSTGRES_SCHEMA}; set idle_in_transaction_session_timeout = '30s'`;

export async function openPostgresStore(url: string): Promise<Store> {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const pool = new pg.Pool({
    connectionString: url,
    application_name: 'millrace',
    max: 8,
    connectionTimeoutMillis: 10 * SECOND,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10 * SECOND,
    types,
  });
  // Unheard, a connection that breaks between queries ends the process. Its next query reports it.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  const store = createStore(
    new PostgresDialect({
      pool,
      async onCreateConnection(connection) {
        await connection.executeQuery(CompiledQuery.raw(SESSION));
      },
    }),
  );
  try {
    await createSchema(store);
    return store;
  } catch (error) {
    await store.destroy();
    const { host, pathname } = new URL(url);
    const reason = messageOf(error instanceof AggregateError ? error.errors[0] : error);
    throw new Refusal(
      'UNAVAILABLE',
      `The store at ${host}${pathname} can't be opened: ${reason}. Check --store.`,
    );
  }
}

/** Under a lock, as "if not exists" fails for one of two processes that start together. */
function createSchema(store: Store): Promise<void> {
  return store.transaction().execute(async (transaction) => {
    await sql`select pg_advisory_xact_lock(hashtext(${POSTGRES_SCHEMA}))`.execute(transaction);
    await transaction.schema.createSchema(POSTGRES_SCHEMA).ifNotExists().execute();
  });
}
