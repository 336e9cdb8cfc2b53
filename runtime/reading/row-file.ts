import { appendFileSync } from 'node:fs';
import type { Run } from '../run/run.ts';
import { engineType } from '../tables/column-type.ts';
import { quoteText } from '../tables/engine.ts';
import { isUntyped, type RawColumn, type RowFile } from './format.ts';
import { assertColumnCount, assertLineLength } from './limits.ts';

const FLUSH_AT = 2 ** 18;
const MIN_BUFFER = 2 ** 21;

// With no quoting, DuckDB's parallel reader has no way to mistake where a row starts.
const SEPARATOR = '\x1f';
const ESCAPE = '\x1b';
const codes = { '\n': 'n', '\r': 'r', [SEPARATOR]: 's', '\ufeff': 'b', [ESCAPE]: 'e' };
const SPECIAL = new RegExp(`[${Object.keys(codes).join('')}]`);
const EVERY_SPECIAL = new RegExp(SPECIAL, 'g');
const EMPTY = `${ESCAPE}0`;

function unescaped(cell: string): string {
  return Object.entries({ '': '0', ...codes }).reduce(
    (sql, [text, code]) => `replace(${sql}, ${quoteText(ESCAPE + code)}, ${quoteText(text)})`,
    cell,
  );
}

export class ScratchRows implements RowFile {
  readonly #path: string;
  readonly #label: string;
  readonly #escaped = new Set<number>();
  #pending = '';
  #width = 0;
  #longest = 0;
  /** What `finish` gave. */
  from?: string;

  constructor(run: Run, label: string) {
    this.#path = run.scratchFile('rows');
    this.#label = label;
  }

  add(line: number, cells: readonly (string | null)[]): void {
    let row = String(line);
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index] ?? null;
      if (cell === null) row += SEPARATOR;
      else row += SEPARATOR + (cell && !SPECIAL.test(cell) ? cell : this.#escape(cell, index));
    }
    if (cells.length > this.#width) assertColumnCount(this.#label, (this.#width = cells.length));
    if (row.length > this.#longest) {
      // Escapes may double a row's length.
      assertLineLength(this.#label, line, (this.#longest = row.length) / 2 - cells.length);
    }
    this.#pending += `${row}\n`;
    if (this.#pending.length > FLUSH_AT) this.#flush();
  }

  async finish(columns: readonly RawColumn[]): Promise<string> {
    this.#flush();
    this.from = ScratchRows.select([this], columns);
    return this.from;
  }

  /** The rows of finished files, with each row's place in `files` as `source`. */
  static select(files: readonly ScratchRows[], columns: readonly RawColumn[]): string {
    const width = files.reduce((most, file) => Math.max(most, file.#width), columns.length);
    const longest = files.reduce((most, file) => Math.max(most, file.#longest), 0);
    const buffer = Math.max(MIN_BUFFER, longest * 4);
    const fields = Array.from({ length: width }, (_, index) => `, f${index}: 'VARCHAR'`);
    const cells = columns.map(({ holds, cell: given }, index) => {
      const cell = given ?? index;
      const escaped = files.some((file) => file.#escaped.has(cell));
      const text = escaped ? unescaped(`f${cell}`) : `f${cell}`;
      return `, ${typed(text, holds)} AS t${index}`;
    });
    return `(SELECT line, file_index::INTEGER AS source ${cells.join('')} FROM read_csv(
      [${files.map((file) => quoteText(file.#path)).join()}],
      columns = {line: 'BIGINT' ${fields.join('')}}, auto_detect = false, header = false,
      delim = '${SEPARATOR}', quote = '', escape = '', new_line = '\\n', null_padding = true,
      hive_partitioning = false, max_line_size = ${buffer}, buffer_size = ${buffer * 2}))`;
  }

  #escape(cell: string, index: number): string {
    this.#escaped.add(index);
    if (!cell) return EMPTY;
    return cell.replace(EVERY_SPECIAL, (found) => ESCAPE + codes[found as keyof typeof codes]);
  }

  #flush(): void {
    appendFileSync(this.#path, this.#pending);
    this.#pending = '';
  }
}

function typed(text: string, holds: RawColumn['holds']): string {
  if (isUntyped(holds)) return text;
  return holds === 'BINARY' ? `from_base64(${text})` : `CAST(${text} AS ${engineType(holds)})`;
}
