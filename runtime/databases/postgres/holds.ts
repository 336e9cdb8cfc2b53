import { type Holds, integerOf, type Shape, timeShape } from '../target.ts';

const noNul: Shape = {
  pattern: String.raw`[^\x00]*`,
  otherwise: "has a NUL character, which PostgreSQL can't store",
};

/** Reads a type as `format_type` spells it, such as `timestamp(3) with time zone`. */
export function holdsOf(declared: string, choices?: string[]): Holds {
  if (choices) return { kind: 'text', choices };
  const [sizes = '', first, second] = /\((\d+)(?:,(-?\d+))?\)/.exec(declared) ?? [];
  const length = first === undefined ? undefined : Number(first);
  const type = declared.replace(sizes, '');

  switch (type) {
    case 'smallint':
      return integerOf(16);
    case 'integer':
      return integerOf(32);
    case 'bigint':
      return integerOf(64);
    case 'numeric':
      return {
        kind: 'decimal',
        size: length ? { precision: length, scale: Number(second ?? 0) } : null,
      };
    case 'money':
      return { kind: 'decimal', size: { precision: 19, scale: 2 } };
    case 'real':
    case 'double precision':
      return { kind: 'float', single: type === 'real', special: 'all' };
    case 'boolean':
      return { kind: 'boolean' };
    case 'date':
      return { kind: 'date' };
    case 'timestamp without time zone':
    case 'timestamp with time zone':
      return { kind: 'timestamp', digits: length ?? 6, zoned: type === 'timestamp with time zone' };
    case 'time without time zone':
      return { kind: 'text', shapes: [timeShape(length ?? 6)] };
    case 'bytea':
      return { kind: 'binary' };
    case 'character':
    case 'character varying':
      return { kind: 'text', characters: length, shapes: [noNul] };
    case 'name':
      return { kind: 'text', bytes: 63, shapes: [noNul] };
    case '"char"':
      return { kind: 'text', bytes: 1, shapes: [noNul] };
    default:
      return { kind: 'text', shapes: [noNul] };
  }
}
