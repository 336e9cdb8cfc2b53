import { type ColumnDefinitionBuilder, type CreateTableBuilder, sql } from 'kysely';
import type { Store, StoreKind } from '../store.ts';

export type Migration = (store: Store, kind: StoreKind) => Promise<void>;

type Modifier = (column: ColumnDefinitionBuilder) => ColumnDefinitionBuilder;

export const required: Modifier = (column) => column.notNull();
export const key: Modifier = (column) => column.notNull().primaryKey();
export const zero: Modifier = (column) => column.notNull().defaultTo(0);

/** The row goes when the one that it refers to does. */
export function belongsTo(reference: string): Modifier {
  return (column) => column.notNull().references(reference).onDelete('cascade');
}

export function onePer(reference: string): Modifier {
  return (column) => belongsTo(reference)(column).primaryKey();
}

/** Starts a table whose key counts up and is never used twice. */
export function numberedTable(
  store: Store,
  kind: StoreKind,
  table: string,
  column = 'id',
): CreateTableBuilder<string, string> {
  const builder = store.schema.createTable(table);
  return kind === 'postgres'
    ? builder.addColumn(column, 'bigserial', key)
    : builder.addColumn(column, 'integer', (id) => id.primaryKey().autoIncrement());
}

/** Names that differ only in case would be one file on many machines, and confuse people on all. */
export function uniqueNames(store: Store, table: string): Promise<void> {
  return store.schema
    .createIndex(`${table}_name`)
    .on(table)
    .unique()
    .column(sql`lower(name)`)
    .execute();
}

export function index(store: Store, table: string, columns: string[]): Promise<void> {
  return store.schema
    .createIndex(`${table}_by_${columns.join('_')}`)
    .on(table)
    .columns(columns)
    .execute();
}
