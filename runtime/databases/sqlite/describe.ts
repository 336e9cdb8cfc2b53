import type { Dependent, Session } from '../dialect.ts';
import { missingTarget, type TableName, type Target } from '../target.ts';
import { holdsOf } from './holds.ts';

export async function describe(session: Session, given: TableName): Promise<Target> {
  if (given.schema !== null && given.schema.toLowerCase() !== 'main') {
    return missingTarget(
      given,
      'SQLite has no schemas. Put a name that has a dot in double quotes.',
    );
  }
  const [table] = await session.rows(
    "SELECT name, type FROM pragma_table_list WHERE schema = 'main' AND name = ? COLLATE NOCASE",
    [given.name],
  );
  if (!table) return missingTarget({ schema: null, name: given.name });

  const name = table[0]!;
  const columns = await session.rows(
    'SELECT name, type, "notnull", dflt_value, pk, hidden FROM pragma_table_xinfo(?)',
    [name],
  );
  const primary = columns.filter((column) => column[4] !== '0');
  const keyParts = await session.rows(
    'SELECT l.name, i.name FROM pragma_index_list(?) AS l, pragma_index_info(l.name) AS i WHERE l."unique"',
    [name],
  );
  const rowId =
    primary.length === 1 && primary[0]![1]!.toUpperCase() === 'INTEGER' ? primary[0] : undefined;
  if (rowId) keyParts.push(['PRIMARY', rowId[0]!]);
  return {
    schema: null,
    name,
    exists: true,
    columns: columns.map((column) => {
      const [name, declared, required, fallback, , hidden] = column;
      const nullable = required === '0' || column === rowId;
      const computed = hidden !== '0';
      const optional = nullable || fallback !== null || computed;
      return {
        name: name!,
        declared: declared!,
        holds: holdsOf(declared!),
        nullable,
        optional,
        computed,
      };
    }),
    uniqueKeys: [...Map.groupBy(keyParts, ([key]) => key!)].map(([key, parts]) => ({
      name: key,
      columns: parts.map(([, column]) => column ?? ''),
    })),
    readable: true,
    obstacle: table[1] === 'view' ? 'It is a view. Write to the table beneath it.' : null,
  };
}

export async function dependents(session: Session, { name }: TableName): Promise<Dependent[]> {
  // A foreign key that names no columns refers to the primary key.
  const parts = await session.rows(
    `SELECT t.name, k.id, k."from", coalesce(k."to", (SELECT name FROM pragma_table_info(k."table") WHERE pk = k.seq + 1))
     FROM sqlite_schema AS t, pragma_foreign_key_list(t.name) AS k
     WHERE t.type = 'table' AND k."table" = ? COLLATE NOCASE AND k.on_delete NOT IN ('RESTRICT', 'NO ACTION')`,
    [name],
  );
  return [...Map.groupBy(parts, ([table, id]) => `${id} ${table}`).values()].map((key) => ({
    table: { schema: null, name: key[0]![0]! },
    pairs: key.map(([, , own, referred]) => [own!, referred!]),
  }));
}
