import { decimalSize, familyOf, MAX_PRECISION, type ColumnType } from '../tables/column-type.ts';
import { kinds } from './conversion.ts';

const INT_SIZE = { precision: 19, scale: 0 };

/** The type for values of both types. Where that is DOUBLE or DECIMAL, some may still not fit. */
export function widen(a: ColumnType, b: ColumnType): ColumnType {
  if (a === b) return a;
  const kind = kinds[familyOf(a)];
  if (kind !== kinds[familyOf(b)]) return a === 'BINARY' || b === 'BINARY' ? 'BINARY' : 'STRING';
  if (kind === 'date') return 'TIMESTAMP';
  if (a === 'DOUBLE' || b === 'DOUBLE') return 'DOUBLE';
  const sizes = [a, b].map((type) => decimalSize(type) ?? INT_SIZE);
  const scale = Math.max(...sizes.map((size) => size.scale));
  const whole = Math.max(...sizes.map((size) => size.precision - size.scale));
  return `DECIMAL(${Math.min(whole + scale, MAX_PRECISION)},${scale})`;
}

/** What to try when some value doesn't fit the type that `widen` gave. */
export function widenFurther(type: ColumnType): ColumnType {
  return type === 'DOUBLE' ? 'DECIMAL(38,18)' : 'STRING';
}
