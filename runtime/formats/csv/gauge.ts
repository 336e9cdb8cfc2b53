// Learns which columns have only plain numbers, and how long those get, while the rows are matched
// anyway. That spares DuckDB a look at each of their cells.
import type { ReadOptions } from '../../reading/format.ts';
import type { Plan } from './plan.ts';
import { anyField, regularRow } from './regular.ts';

/** Digits are counted in steps, so that the pattern seldom changes. */
const WHOLE_STEPS = [4, 8, 11, 18];
const FRACTION_STEPS = [0, 2, 5, 9];
/** After a row that outgrows the pattern, so many are measured cell by cell before it is remade. */
const MEASURED_ROWS = 64;
const MAX_PATTERNS = 32;
const MAX_COLUMNS = 512;

const NUMBER = /^(["']?)(-?)(0|[1-9]\d*)(?:([.,])(\d+))?\1$/;

/** Bounds on all of a column's values so far. */
interface Size {
  whole: number;
  fraction: number;
  point: string;
  quoted: boolean;
}

/** Matches the regular rows of files that share a plan. */
export class Gauge {
  readonly #plan: Plan;
  readonly #options: ReadOptions;
  readonly #anyRow: RegExp;
  readonly #field: RegExp;
  /** Null for a column that has something else than plain numbers. */
  readonly #sizes: (Size | null)[];
  #row: RegExp | null = null;
  #measured = 0;

  constructor(plan: Plan, options: ReadOptions) {
    this.#plan = plan;
    this.#options = options;
    this.#anyRow = regularRow(plan, options);
    this.#field = new RegExp(anyField(plan), 'y');
    const length = Math.min(plan.usual, plan.names.length);
    const least: Size = { whole: WHOLE_STEPS[0]!, fraction: 0, point: '', quoted: false };
    this.#sizes = Array.from({ length }, () => least);
    if (length > MAX_COLUMNS || !/[,;\t|]/.test(plan.dialect.delimiters[0]!)) this.#giveUp();
  }

  /** Where the regular row that starts at `at` ends, or 0 if there is none. */
  rowEnd(text: string, at: number): number {
    const row = this.#row;
    if (row) {
      row.lastIndex = at;
      if (row.test(text)) return row.lastIndex;
    }
    this.#anyRow.lastIndex = at;
    if (!this.#anyRow.test(text)) return 0;
    this.#measure(text, at);
    return this.#anyRow.lastIndex;
  }

  /** A column's `widest`, as a RawColumn has it. */
  widest(column: number): string | undefined {
    const size = this.#sizes[column];
    return size ? `-${'9'.repeat(size.whole)}${size.point}${'9'.repeat(size.fraction)}` : undefined;
  }

  #measure(text: string, start: number): void {
    let at = start;
    for (const [index, size] of this.#sizes.entries()) {
      this.#field.lastIndex = at;
      const [field] = this.#field.exec(text)!;
      if (size && field) this.#sizes[index] = this.#widened(size, field);
      at += field.length + 1;
    }
    this.#row = null;
    if (++this.#measured % MEASURED_ROWS) return;
    if (this.#measured > MAX_PATTERNS * MEASURED_ROWS) return this.#giveUp();
    const fields = this.#sizes.map((size) => this.#patternOf(size));
    this.#row = regularRow(this.#plan, this.#options, fields);
  }

  #widened(size: Size, field: string): Size | null {
    const { quote, delimiters } = this.#plan.dialect;
    if (field === quote + quote) return { ...size, quoted: true };
    const [, mark, sign, digits, point = size.point, decimals = ''] = NUMBER.exec(field) ?? [];
    if (!digits || (mark && mark !== quote) || (sign && digits === '0' && !decimals)) return null;
    if (point === delimiters[0] || (size.point && point !== size.point)) return null;
    const whole = WHOLE_STEPS.find((step) => step >= Math.max(size.whole, digits.length));
    const fraction = FRACTION_STEPS.find((n) => n >= Math.max(size.fraction, decimals.length));
    if (whole === undefined || fraction === undefined) return null;
    return { whole, fraction, point, quoted: size.quoted || !!mark };
  }

  #patternOf(size: Size | null): string {
    if (!size) return anyField(this.#plan);
    const { quote } = this.#plan.dialect;
    const whole = `[1-9]\\d{0,${size.whole - 1}}`;
    const number = size.fraction
      ? `-?(?:${whole}|0)(?:[${size.point}]\\d{1,${size.fraction}}|)|`
      : `${whole}||0|-${whole}`;
    return size.quoted ? `(?:${quote}(?:${number})${quote}|${number})` : `(?:${number})`;
  }

  #giveUp(): void {
    this.#sizes.fill(null);
    this.#row = this.#anyRow;
  }
}
