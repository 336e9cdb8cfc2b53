import type { Value } from '../dialect.ts';

/** Regroups rows into batches of at most `maxRows` rows and, but for a single row, `maxBytes`. */
export async function* batchesOf(
  source: AsyncIterable<Value[][]>,
  maxRows: number,
  maxBytes: number,
): AsyncGenerator<Value[][]> {
  let batch: Value[][] = [];
  let bytes = 0;
  for await (const rows of source) {
    for (const row of rows) {
      const size = row.reduce<number>((sum, cell) => sum + sizeOf(cell), 0);
      if (batch.length && (batch.length === maxRows || bytes + size > maxBytes)) {
        yield batch;
        [batch, bytes] = [[], 0];
      }
      batch.push(row);
      bytes += size;
    }
  }
  if (batch.length) yield batch;
}

/** An upper bound, with room for the value's type and length. */
function sizeOf(cell: Value): number {
  if (typeof cell === 'string') return 12 + 3 * cell.length;
  return cell instanceof Uint8Array ? 12 + cell.length : 24;
}
