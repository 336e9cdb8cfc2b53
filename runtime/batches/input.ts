import type { DuckDBConnection } from '@duckdb/node-api';
import { type Column, decimalSize, familyOf, type TypeFamily } from '../tables/column-type.ts';
import type { InputBatch, Lanes } from './lanes.ts';

/** SQL for a cell in each lane; NULL where it isn't in that one. */
interface LaneSql {
  numbers?: string;
  texts?: string;
}

const SAFE = `BETWEEN ${Number.MIN_SAFE_INTEGER} AND ${Number.MAX_SAFE_INTEGER}`;

/** Every decimal of up to this many digits comes back from a double unchanged. */
const DOUBLE_DIGITS = 15;

const laneSql = {
  STRING: (cell) => ({ texts: cell }),
  INT: (cell) => ({
    numbers: `if(${cell} ${SAFE}, ${cell}, NULL)`,
    texts: `if(${cell} ${SAFE}, NULL, ${cell}::VARCHAR)`,
  }),
  DOUBLE: (cell) => ({ numbers: cell, texts: `if(isnan(${cell}), 'NaN', NULL)` }),
  DECIMAL: (cell, type) =>
    decimalSize(type)!.precision <= DOUBLE_DIGITS
      ? { numbers: cell }
      : { texts: `${cell}::VARCHAR` },
  BOOLEAN: (cell) => ({ numbers: cell }),
  DATE: (cell) => ({ numbers: `epoch_ms(${cell}::TIMESTAMP)` }),
  TIMESTAMP: (cell) => ({
    numbers: `(epoch_us(${cell}) - (epoch_us(${cell}) % 1000 + 1000) % 1000) // 1000`,
    texts: `if(epoch_us(${cell}) % 1000 = 0, NULL, ${cell}::VARCHAR)`,
  }),
  BINARY: (cell) => ({ texts: `hex(${cell})` }),
} satisfies Record<TypeFamily, (cell: string, type: string) => LaneSql>;

/** Reads rows of a stored table as lanes, with no JavaScript per cell. */
export async function readBatch(
  connection: DuckDBConnection,
  stored: string,
  columns: readonly Column[],
  used: readonly number[],
  { start, count }: { start: number; count: number },
): Promise<InputBatch> {
  const { default: raw } = await import('@duckdb/node-bindings');
  const lanes = used.map((index): LaneSql => {
    const { type } = columns[index]!;
    return laneSql[familyOf(type)](`c${index}`, type);
  });
  const items = lanes.flatMap(({ numbers, texts }) => [
    numbers ? `list(coalesce((${numbers})::DOUBLE, 'NaN'))` : 'NULL',
    texts ? `if(count(${texts}) > 0, to_json(list(${texts}))::VARCHAR, NULL)` : 'NULL',
  ]);
  // Lists of one aggregate share an order, but DuckDB doesn't promise which.
  const result = await connection.run(`
    SELECT ${[...items, `list((rowid - ${start})::DOUBLE)`].join(', ')}
    FROM ${stored} WHERE rowid >= ${start} AND rowid < ${start + count}`);
  const chunk = result.getChunk(0);

  function numbersAt(index: number): Float64Array {
    const list = raw.list_vector_get_child(raw.data_chunk_get_vector(chunk.chunk, index));
    return new Float64Array(new Uint8Array(raw.vector_get_data(list, count * 8)).buffer);
  }

  const order = new Int32Array(count);
  numbersAt(items.length).forEach((row, at) => (order[row] = at));
  return {
    order,
    columns: lanes.map(({ numbers }, index): Lanes => ({
      numbers: numbers ? numbersAt(2 * index) : undefined,
      texts: (chunk.getColumnVector(2 * index + 1).getItem(0) as string | null) ?? undefined,
    })),
  };
}
