import type { Lanes } from '../../batches/lanes.ts';
import { ScriptError } from '../../errors.ts';
import { rowPrototype } from './spelling.ts';
import { dateOfCell } from './wall-clock.ts';

type Decode = (number: number, text: string | null) => unknown;

/** A DECIMAL that no number holds. Only a script that reads the cell gets the error. */
class TooPrecise {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

const significant = (text: string): string => text.replace(/e.*|[-.]/g, '').replace(/^0+|0+$/g, '');

function decimalOf(text: string): number | TooPrecise {
  const number = Number(text);
  return significant(String(number)) === significant(text) ? number : new TooPrecise(text);
}

function bytesOf(hex: string): Uint8Array {
  return Uint8Array.from({ length: hex.length / 2 }, (_, at) =>
    parseInt(hex.slice(2 * at, 2 * at + 2), 16),
  );
}

const { isNaN } = Number;

const decoders: Record<string, Decode> = {
  STRING: (_, text) => text,
  INT: (number, text) => (!isNaN(number) ? number : text === null ? null : BigInt(text)),
  DOUBLE: (number, text) => (isNaN(number) && text === null ? null : number),
  DECIMAL: (number, text) => (!isNaN(number) ? number : text === null ? null : decimalOf(text)),
  BOOLEAN: (number) => (isNaN(number) ? null : number !== 0),
  DATE: (number) => (isNaN(number) ? null : dateOfCell(number, true, null)),
  TIMESTAMP: (number, text) => (isNaN(number) ? null : dateOfCell(number, false, text)),
  BINARY: (_, text) => (text === null ? null : bytesOf(text)),
};

interface Batch {
  numbers: Float64Array;
  texts: (string | null)[];
}

type Build = (batches: Batch[], at: number, textAt: number) => Millrace.Row;

/** Makes row objects from batches of lanes. */
export class RowReader {
  readonly #build: Build;
  readonly #decimals: string[];
  #batches: Batch[] = [];

  constructor(columns: Millrace.Column[]) {
    // One class for the table: V8 fills its fields ten times as fast as it adds properties.
    const fields = columns.map(({ name }, index) => {
      const key = JSON.stringify(name);
      const cell = `decode${index}(b[${index}].numbers[at], b[${index}].texts[textAt])`;
      return `${name === 'constructor' ? `[${key}]` : key} = ${cell};`;
    });
    const names = columns.map((_, index) => `decode${index}`);
    const decodes = columns.map(({ type }) => decoders[type.replace(/\(.*/, '')]);
    this.#build = new Function(
      'fallback',
      ...names,
      `var b, at, textAt;
      class Row { ${fields.join('')} }
      Object.setPrototypeOf(Row.prototype, fallback);
      return (batches, i, j) => { b = batches; at = i; textAt = j; return new Row(); }`,
    )(rowPrototype(columns.map(({ name }) => name)), ...decodes) as Build;
    this.#decimals = columns
      .filter(({ type }) => type.startsWith('DECIMAL'))
      .map(({ name }) => name);
  }

  load(columns: Lanes[], count: number): void {
    const noNumbers = new Float64Array(count).fill(NaN);
    const noTexts = Array<string | null>(count).fill(null);
    this.#batches = columns.map(({ numbers, texts }) => ({
      numbers: numbers ?? noNumbers,
      texts: texts === undefined ? noTexts : (JSON.parse(texts) as (string | null)[]),
    }));
  }

  row(at: number, textAt: number): Millrace.Row {
    const row = this.#build(this.#batches, at, textAt);
    for (const name of this.#decimals) {
      if (row[name] instanceof TooPrecise) refuseReading(row, name, row[name].text);
    }
    return row;
  }
}

function refuseReading(row: Millrace.Row, name: string, text: string): void {
  Object.defineProperty(row, name, {
    get() {
      throw new ScriptError(
        'BAD_VALUE',
        `A JavaScript number can't hold ${text} in "${name}". Cast the column to STRING, or use sql().`,
      );
    },
    set(value: unknown) {
      Object.defineProperty(row, name, { value, writable: true });
    },
  });
}
