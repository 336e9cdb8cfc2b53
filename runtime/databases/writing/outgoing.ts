import { open, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { DuckDBBlobValue } from '@duckdb/node-api';
import { perRun } from '../../run/run.ts';
import { type ColumnType, familyOf, type TypeFamily } from '../../tables/column-type.ts';
import { engineOf, quoteText } from '../../tables/engine.ts';
import type { Outgoing, Value } from '../dialect.ts';
import type { Job } from './job.ts';

const PIECE_BYTES = 1 << 18;
const POLL_MS = 2;
const NEWLINE = 10;

export interface Watch {
  /** Aborts, with the reason, once the write is doomed. A failed export aborts it too. */
  doom: AbortController;
  /** DuckDB has done its part, or will take long over it. */
  exported(): void;
  sent(rows: number): void;
}

const exporterOf = perRun(async (run) => (await engineOf(run)).connect());

function escaped(text: string): string {
  const escapes = Object.entries({ '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r' });
  const needed = escapes.map(([from]) => `contains(${text}, '${from}')`).join(' OR ');
  const replaced = escapes.reduce((sql, [from, to]) => `replace(${sql}, '${from}', '${to}')`, text);
  return `CASE WHEN ${needed} THEN ${replaced} ELSE ${text} END`;
}

function asText(value: string, type: ColumnType, hexPrefix: string): string {
  if (type === 'STRING') return escaped(value);
  if (type === 'BINARY') return `${quoteText(hexPrefix)} || hex(${value})`;
  return type === 'BOOLEAN' ? `CAST(${value} AS TINYINT)` : value;
}

const valueTypes = {
  STRING: 'VARCHAR',
  INT: 'BIGINT',
  DOUBLE: 'DOUBLE',
  DECIMAL: 'VARCHAR',
  BOOLEAN: 'BIGINT',
  DATE: 'VARCHAR',
  TIMESTAMP: 'VARCHAR',
  BINARY: 'BLOB',
} satisfies Record<TypeFamily, string>;

export function outgoingOf(
  { run, table, into }: Job,
  small: boolean,
  { doom, exported, sent }: Watch,
): Outgoing {
  const columns = table.columns.map(({ type }, index) => ({ type, into: into[index]! }));

  /** Follows the file while DuckDB writes it, so that the database starts at once. */
  async function* throughFile(cells: string[]): AsyncGenerator<Buffer> {
    const path = run.scratchFile('tsv');
    await using file = await open(path, 'w+');
    let whole = false;
    const writing = (await exporterOf(run))
      .run(
        `COPY (SELECT ${cells.join(', ')} FROM ${table.sql}) TO ${quoteText(path)}
        (FORMAT csv, HEADER false, DELIMITER '\t', QUOTE '', ESCAPE '', NULLSTR '\\N', USE_TMP_FILE false)`,
      )
      .catch((error: unknown) => doom.abort(error))
      .then(() => {
        whole = true;
        exported();
      });
    try {
      for (let position = 0; !doom.signal.aborted;) {
        const last = whole;
        const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(PIECE_BYTES), {
          position,
        });
        // Should a later stretch be written first, the gap before it reads as NULs until the end.
        const gap = last ? -1 : buffer.subarray(0, bytesRead).indexOf(0);
        const piece = buffer.subarray(0, gap < 0 ? bytesRead : gap);
        position += piece.length;
        if (piece.length) {
          sent(linesIn(piece));
          yield piece;
        } else if (last) break;
        else await Promise.race([writing, sleep(POLL_MS)]);
      }
    } finally {
      await writing;
      await rm(path);
    }
  }

  async function* streamed(cells: string[]): AsyncGenerator<unknown[][]> {
    exported();
    const exporter = await exporterOf(run);
    for await (const chunk of await exporter.stream(
      `SELECT ${cells.join(', ')} FROM ${table.sql}`,
    )) {
      if (doom.signal.aborted) return;
      sent(chunk.rowCount);
      yield chunk.getRows();
    }
  }

  /** For a few rows, a file costs more than it saves. */
  async function* text(hexPrefix: string): AsyncGenerator<Buffer> {
    const cells = columns.map(({ type }, index) => asText(`c${index}`, type, hexPrefix));
    if (!small) return yield* throughFile(cells);
    for await (const rows of streamed(cells.map((cell) => `CAST(${cell} AS VARCHAR)`))) {
      yield Buffer.from(
        rows.map((row) => `${row.map((cell) => cell ?? '\\N').join('\t')}\n`).join(''),
      );
    }
  }

  async function* values(): AsyncGenerator<Value[][]> {
    const cells = columns.map(({ type, into: { holds } }, index) => {
      const exact = holds.kind === 'decimal';
      return `CAST(c${index} AS ${exact ? 'VARCHAR' : valueTypes[familyOf(type)]})`;
    });
    const binary = [...columns.keys()].filter((index) => columns[index]!.type === 'BINARY');
    for await (const rows of streamed(cells)) {
      for (const index of binary) {
        for (const row of rows) row[index] &&= Buffer.from((row[index] as DuckDBBlobValue).bytes);
      }
      yield rows as Value[][];
    }
  }

  /** A driver would take the error for the network's, or for the end of the rows. */
  async function* quietly<T>(source: AsyncIterable<T>): AsyncGenerator<T> {
    const pieces = source[Symbol.asyncIterator]();
    try {
      for (;;) {
        const next = await pieces.next().catch((error: unknown) => doom.abort(error));
        if (!next || next.done) return;
        yield next.value;
      }
    } finally {
      await pieces.return?.();
    }
  }

  return {
    columns,
    text: (hexPrefix) => quietly(text(hexPrefix)),
    values: () => quietly(values()),
  };
}

function linesIn(piece: Buffer): number {
  let lines = 0;
  for (let at = piece.indexOf(NEWLINE); at >= 0; at = piece.indexOf(NEWLINE, at + 1)) lines++;
  return lines;
}
