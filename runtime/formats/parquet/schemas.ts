import { ScriptError } from '../../errors.ts';
import { askedColumns } from '../../reading/format.ts';
import type { Source } from '../../reading/source.ts';
import { MAX_PRECISION } from '../../tables/column-type.ts';
import { engineOf, quoteText } from '../../tables/engine.ts';
import { columnKey } from '../../tables/table.ts';

export interface Schema {
  /** The same for files with the same columns. */
  key: string;
  hasInt96: boolean;
  /** The names of the DECIMAL fields, at any depth, that DuckDB would round to a DOUBLE. */
  tooWide: string[];
}

/** A column's name and DuckDB's type for it. */
export type Described = [name: string, type: string];

export function pathsOf(sources: readonly Source[]): string {
  return `[${sources.map(({ content }) => quoteText(content.localPath)).join()}]`;
}

/** By local path. */
export async function schemasOf(sources: readonly Source[]): Promise<Map<string, Schema>> {
  const engine = await engineOf(sources[0]!.run);
  const files = await engine.rows<[string, string, boolean | null, string | null]>(`
    SELECT file_name, list(row(*COLUMNS(* EXCLUDE file_name)) ORDER BY column_id)::VARCHAR,
      bool_or(type = 'INT96'), to_json(list(name) FILTER (precision > ${MAX_PRECISION}))::VARCHAR
    FROM parquet_schema(${pathsOf(sources)}) GROUP BY file_name`);
  return new Map(
    files.map(([path, key, int96, wide]) => [
      path,
      { key, hasInt96: !!int96, tooWide: JSON.parse(wide ?? '[]') as string[] },
    ]),
  );
}

/** Refuses a read that takes a column in which a DECIMAL would be rounded. */
export function assertNoneTooWide(
  { content, options }: Source,
  { tooWide }: Schema,
  described: readonly Described[],
): void {
  if (!tooWide.length) return;
  const asked = askedColumns(options)?.map(columnKey);
  const [found] =
    described.find(
      ([name, type]) =>
        (!asked || asked.includes(columnKey(name.trim()))) &&
        (type === 'DOUBLE' ? tooWide.includes(name) : /\bDOUBLE\b/.test(type)),
    ) ?? [];
  if (found === undefined) return;
  throw new ScriptError(
    'INPUT_LIMIT',
    `${content.label}: column "${found}" has a DECIMAL of more than ${MAX_PRECISION} digits, which ` +
      'is the limit. Have it written as text, or leave it out with columns or schema.',
  );
}
