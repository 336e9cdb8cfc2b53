// Callbacks and verbs on a table that is already read, beside the same step in pandas.
import { folder } from '../support/folders.ts';
import { compare, pandas, runCommand } from './measure.ts';

const ROWS = 2_000_000;
const regions = ['North', 'Nord-Est', 'Süd', 'Westmoreland and Furness', '東部', 'Isles'];
const lines = Array.from({ length: ROWS }, (_, n) => {
  const time = new Date(1.7e12 + ((n * 7919) % 31_536_000) * 1000).toISOString().slice(0, 19);
  return `${(n * 31) % 50_021},${regions[n % 6]},${time},${((n * 37) % 9973) / 100}\n`;
});
const root = folder({
  'meters.csv': `meter,region,taken,kwh\n${lines.join('')}`,
  'owners.csv': `meter,owner\n${Array.from({ length: 50_021 }, (_, n) => `${n},o${n}\n`).join('')}`,
});

const cases = {
  addColumn: [
    't.addColumn("cost", (r) => r.region.startsWith("N") && r.taken.getHours() < 7 ? r.kwh * 0.2 : r.kwh * 0.3)',
    "t['cost'] = [r.kwh * 0.2 if r.region.startswith('N') and r.taken.hour < 7 else r.kwh * 0.3 for r in t.itertuples()]",
  ],
  filter: [
    't.filter((r) => r.region.length * 9 > r.kwh)',
    't[[len(r.region) * 9 > r.kwh for r in t.itertuples()]]',
  ],
  map: [
    't.map((r) => ({ key: r.region + r.meter, taken: r.taken, wh: r.kwh * 1000 }))',
    'pd.DataFrame([(r.region + str(r.meter), r.taken, r.kwh * 1000) for r in t.itertuples()])',
  ],
  sort: ['t.sort(["region", "taken"])', "t.sort_values(['region', 'taken'], kind='stable')"],
  distinct: ['t.distinct(["meter", "region"])', "t.drop_duplicates(['meter', 'region'])"],
  groupBy: [
    't.groupBy(["meter", "region"], { kwh: ["sum", "kwh"] })',
    "t.groupby(['meter', 'region'], sort=False).kwh.sum()",
  ],
  join: ['t.join(owners, "meter", "left")', "t.merge(owners, on='meter', how='left')"],
};

for (const [verb, [script, python]] of Object.entries(cases)) {
  await compare({
    name: `${verb}, 2M rows`,
    peer: 'pandas',
    target: 0.5,
    async ours() {
      const report = await runCommand(
        `const t = DatasetUtil.readFile("meters.csv"), owners = DatasetUtil.readFile("owners.csv");
        const start = Date.now();
        ${script}.rowCount();
        [{ seconds: (Date.now() - start) / 1000 }]`,
        root,
      );
      return report.result.rows[0][0];
    },
    async theirs() {
      const read =
        "t = pd.read_csv('meters.csv', parse_dates=['taken']); owners = pd.read_csv('owners.csv')";
      return Number(
        pandas(
          `import time\n${read}\nstart = time.time()\n${python}\nprint(time.time() - start)`,
          root,
        ),
      );
    },
  });
}
