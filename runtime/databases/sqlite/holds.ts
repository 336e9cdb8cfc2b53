import { type Holds, integerOf } from '../target.ts';

/** Follows SQLite's rules for a type's affinity, in their order, and then what its name says. */
export function holdsOf(declared: string): Holds {
  const type = declared.toUpperCase();
  const [, precision, scale] = /^DECIMAL_TEXT\((\d+),(\d+)\)$/.exec(type) ?? [];
  if (precision)
    return { kind: 'decimal', size: { precision: Number(precision), scale: Number(scale) } };
  if (type.includes('INT')) return integerOf(64);
  if (/CHAR|CLOB|TEXT/.test(type)) return { kind: 'text' };
  if (type === '' || type.includes('BLOB')) return { kind: 'any', convertsNumbers: false };
  if (/REAL|FLOA|DOUB/.test(type)) return { kind: 'float', special: 'infinity' };
  if (/^(DEC|NUM)/.test(type)) return { kind: 'number' };
  if (type.startsWith('BOOL')) return { kind: 'boolean' };
  if (type === 'DATE') return { kind: 'date' };
  if (/^(DATETIME|TIMESTAMP)/.test(type)) return { kind: 'timestamp', digits: 6 };
  return { kind: 'any', convertsNumbers: true };
}
