// One table of orders as a file of each text format, and the timing of a read.
import { runCommand } from './measure.ts';

export const towns = ['Leeds', 'Köln', 'Saint-Étienne', 'Newcastle upon Tyne', '東京', 'Cork'];

export const order = (n: number) => ({
  id: n,
  sku: `K${(n * 7919) % 100_000}`,
  town: towns[n % 6],
  qty: n % 11 ? n % 50 : null,
  price: ((n * 37) % 99_731) / 100,
  day: new Date(1.7e12 + (n % 365) * 86_400_000).toISOString().slice(0, 10),
  paid: n % 3 === 0,
});

export const many = <T>(length: number, row: (n: number) => T) =>
  Array.from({ length }, (_, n) => row(n));

const names = Object.keys(order(0));
const padded = (cells: unknown[]) =>
  `${cells.map((cell, at) => String(cell ?? '').padEnd(at === 2 ? 22 : 11)).join('')}\n`;
const element = ([name, value]) => `<${name}>${value ?? ''}</${name}>`;

/** A file is its head, its rows with a joint between them, and its tail. */
export const layouts = {
  csv: { head: `${names}\n`, row: (row) => `${Object.values(row)}\n` },
  fwf: { head: padded(names), row: (row) => padded(Object.values(row)) },
  jsonl: { row: (row) => `${JSON.stringify(row)}\n` },
  json: { head: '[', row: (row) => JSON.stringify(row), joint: ',', tail: ']' },
  xml: {
    head: '<orders>\n',
    row: (row) => `<order>${Object.entries(row).map(element).join('')}</order>\n`,
    tail: '</orders>',
  },
};

/** The pieces of a file that has these rows so many times over. */
export function piecesOf(ending: keyof typeof layouts, rows: object[], times = 1) {
  const { head = '', row, joint = '', tail = '' } = layouts[ending];
  const body = Buffer.from(rows.map(row).join(joint));
  return [head, body, ...many(times - 1, () => [joint, body]).flat(), tail];
}

/** The seconds that some statements take within a run. */
export async function secondsInRun(root: string, timed: string, before = '') {
  const { result } = await runCommand(
    `${before}; const start = Date.now(); ${timed}; [{ seconds: (Date.now() - start) / 1000 }]`,
    root,
  );
  return result.rows[0][0];
}

/**
 * Values are converted when they are used, so a read counts only with a use of every one. To count
 * a Parquet file's values, DuckDB would not decode them.
 */
export const readAndUse = (files: string, options = {}) =>
  `DatasetUtil.sql("select last(columns(*)) from t", {
    t: DatasetUtil.readFiles("${files}", ${JSON.stringify(options)}) })`;
