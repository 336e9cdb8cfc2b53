import type { Column } from '../../server/api-types.ts';

/**
 * The detected options that a later file may not show: its values may fill the gaps between columns,
 * suit either order of day and month or either decimal mark, or be a single record.
 */
export function worthKeeping(detected: Millrace.ReadOptions): Millrace.ReadOptions {
  const { widths, documentPath, dateFormat, decimalSeparator } = detected;
  return { widths, documentPath, dateFormat, decimalSeparator };
}

/** The `readFile` call for a file, laid out as a person would write it. */
export function readCall(path: string, options: object, columns: Column[] = []): string {
  const quote = (value: unknown): string => JSON.stringify(value);
  const lines = Object.entries(options)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `  ${name}: ${quote(value)},`);
  if (columns.length > 0) {
    const pairs = columns.map(({ name, type }) => `    [${quote(name)}, ${quote(type)}],`);
    lines.push('  schema: [', ...pairs, '  ],');
  }
  if (lines.length === 0) return `DatasetUtil.readFile(${quote(path)})`;
  return [`DatasetUtil.readFile(${quote(path)}, {`, ...lines, '})'].join('\n');
}
