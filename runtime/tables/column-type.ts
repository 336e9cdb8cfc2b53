import { z } from 'zod';

export type ColumnType = Millrace.ColumnType;
export type Column = Millrace.Column;

/** A column type without its precision and scale. */
export type TypeFamily = Exclude<ColumnType, `DECIMAL${string}`> | 'DECIMAL';

const engineTypes = {
  STRING: 'VARCHAR',
  INT: 'BIGINT',
  DOUBLE: 'DOUBLE',
  DECIMAL: 'DECIMAL',
  BOOLEAN: 'BOOLEAN',
  DATE: 'DATE',
  TIMESTAMP: 'TIMESTAMP',
  BINARY: 'BLOB',
} satisfies Record<TypeFamily, string>;

export const MAX_PRECISION = 38;

export function familyOf(type: ColumnType): TypeFamily {
  return type.startsWith('DECIMAL') ? 'DECIMAL' : (type as TypeFamily);
}

export function decimalSize(type: string): { precision: number; scale: number } | null {
  const match = /^DECIMAL\((\d+),(\d+)\)$/.exec(type);
  return match && { precision: Number(match[1]), scale: Number(match[2]) };
}

/** The DuckDB type that holds a column. */
export function engineType(type: ColumnType): string {
  return decimalSize(type) ? type : engineTypes[familyOf(type)];
}

function isColumnType(name: string): name is ColumnType {
  const size = decimalSize(name);
  if (!size) return name !== 'DECIMAL' && Object.hasOwn(engineTypes, name);
  return size.precision >= 1 && size.precision <= MAX_PRECISION && size.scale <= size.precision;
}

/** A type as a script spells it, in any case and spacing. */
export const typeArgument = z.string().transform((given, context): ColumnType => {
  const name = given.toUpperCase().replaceAll(' ', '');
  if (isColumnType(name)) return name;
  context.addIssue({
    code: 'custom',
    input: given,
    message: `expected STRING, INT, DOUBLE, DECIMAL(p,s) with p up to ${MAX_PRECISION}, BOOLEAN, DATE, TIMESTAMP or BINARY`,
  });
  return z.NEVER;
});

/** `{ name: type }` or `[[name, type], …]`. One pipe, so that a bad type gets its own message. */
export const typesArgument = z
  .union(
    [
      z.array(z.array(z.string())),
      z.record(z.string(), z.string()).transform((types) => Object.entries(types) as string[][]),
    ],
    {
      error: 'expected [[name, type], …] or { name: type }',
    },
  )
  .pipe(
    z.array(
      z
        .tuple([z.string(), typeArgument], { error: 'expected [name, type]' })
        .transform(([name, type]): Column => ({ name, type })),
    ) as z.ZodType<Column[], string[][]>,
  );

export const schemaArgument = typesArgument.refine(
  (columns) => columns.length > 0,
  'expected at least one column',
);
