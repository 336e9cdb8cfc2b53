// Reading and writing each format, beside pandas. Both sides time only the call, and ours then uses
// every value, as its typing is lazy. Parquet needs a Python with pyarrow, and is left out without.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { folder } from '../support/folders.ts';
import { compare, pandas, runCommand } from './measure.ts';

const root = folder();
const towns = ['Leeds', 'Köln', 'Saint-Étienne', 'Newcastle upon Tyne', '東京', 'Cork'];

const order = (n: number) => ({
  id: n,
  sku: `K${(n * 7919) % 100_000}`,
  town: towns[n % 6],
  qty: n % 11 ? n % 50 : null,
  price: ((n * 37) % 99_731) / 100,
  day: new Date(1.7e12 + (n % 365) * 86_400_000).toISOString().slice(0, 10),
  paid: n % 3 === 0,
});

const nested = (n: number) => {
  const { town, sku, ...plain } = order(n);
  return { ...plain, to: { town, note: `Door "${n % 90}"` }, lines: [{ sku, qty: n % 4 }] };
};

const wide = (n: number) =>
  Object.fromEntries(
    Array.from({ length: 200 }, (_, at) => [
      `f${at}`,
      at % 2 ? n + at : towns[(n + at) % 6],
    ]).filter((_, at) => (n * 31 + at * at) % 7 > 1),
  );

const many = <T>(length: number, row: (n: number) => T) => Array.from({ length }, (_, n) => row(n));
const jsonLines = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const element = (row: object) =>
  `<order>${Object.entries(row)
    .map(([name, value]) => `<${name}>${value ?? ''}</${name}>`)
    .join('')}</order>\n`;

const inRoot = (name: string) => path.join(root, name);
writeFileSync(inRoot('a.jsonl'), jsonLines(many(1e6, order)));
writeFileSync(inRoot('a.jsonl.gz'), gzipSync(readFileSync(inRoot('a.jsonl')), { level: 1 }));
writeFileSync(inRoot('a.json'), JSON.stringify(many(1e6, order)));
writeFileSync(
  inRoot('nested.json'),
  JSON.stringify({ orders: many(3e5, nested), page: 1 }, null, 1),
);
writeFileSync(inRoot('wide.jsonl'), jsonLines(many(3e4, wide)));
writeFileSync(inRoot('a.xml'), `<orders>\n${many(3e5, order).map(element).join('')}</orders>`);
await runCommand(
  `const t = DatasetUtil.readFile("a.jsonl");
  t.writeToFile("a.parquet");
  t.head(100000).writeToFile("a.xlsx");`,
  root,
);

interface Step {
  before?: string;
  timed: string;
}

async function beside(name: string, script: Step, python: Step) {
  if (name.includes('Parquet') && !hasPyarrow) return;
  await compare({
    name,
    peer: 'pandas',
    target: 0.5,
    async ours() {
      const { result } = await runCommand(
        `${script.before ?? ''}; const start = Date.now(); ${script.timed};
        [{ seconds: (Date.now() - start) / 1000 }]`,
        root,
      );
      return result.rows[0][0];
    },
    async theirs() {
      const lines = ['import json, time', python.before ?? '', 'start = time.time()', python.timed];
      return Number(pandas([...lines, 'print(time.time() - start)'].join('\n'), root));
    },
  });
}

const hasPyarrow =
  pandas("import importlib.util as u; print(u.find_spec('pyarrow'))").trim() !== 'None';

const reads = [
  ['JSON Lines, 1M rows', 'a.jsonl', "pd.read_json('a.jsonl', lines=True)"],
  ['JSON Lines in gzip, 1M rows', 'a.jsonl.gz', "pd.read_json('a.jsonl.gz', lines=True)"],
  ['JSON Lines, 200 sparse columns', 'wide.jsonl', "pd.read_json('wide.jsonl', lines=True)"],
  ['JSON, 1M rows', 'a.json', "pd.read_json('a.json')"],
  [
    'nested JSON, 300k rows',
    'nested.json',
    "pd.json_normalize(json.load(open('nested.json'))['orders'])",
  ],
  ['XML, 300k rows', 'a.xml', "pd.read_xml('a.xml')"],
  ['Excel, 100k rows', 'a.xlsx', "pd.read_excel('a.xlsx')"],
  ['Parquet, 1M rows', 'a.parquet', "pd.read_parquet('a.parquet')"],
] as const;

for (const [name, file, python] of reads) {
  const timed = `DatasetUtil.sql("select count(columns(*)) from t", { t: DatasetUtil.readFile("${file}") })`;
  await beside(`read ${name}`, { timed }, { timed: python });
}

const writes = [
  ['CSV, 1M rows', 'b.csv', 1e6, "to_csv('c.csv', index=False)"],
  ['JSON Lines, 1M rows', 'b.jsonl', 1e6, "to_json('c.jsonl', orient='records', lines=True)"],
  ['Excel, 100k rows', 'b.xlsx', 1e5, "to_excel('c.xlsx', index=False)"],
  ['Parquet, 1M rows', 'b.parquet', 1e6, "to_parquet('c.parquet')"],
] as const;

for (const [name, file, rows, python] of writes) {
  await beside(
    `write ${name}`,
    {
      before: `const t = DatasetUtil.readFile("a.parquet").head(${rows})`,
      timed: `t.writeToFile("${file}")`,
    },
    { before: `t = pd.read_json('a.jsonl', lines=True, nrows=${rows})`, timed: `t.${python}` },
  );
}
