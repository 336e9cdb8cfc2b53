import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { millrace } from '../support/command-line.ts';
import { addFiles, folder } from '../support/folders.ts';
import { serve, type TestServer } from '../support/server.ts';

let server: TestServer;
beforeAll(async () => void (server = await serve()));
afterAll(() => server.stop());

const variables = [{ name: 'KEY', type: 'secret' }];
const rowsAt = async (path: string) => (await server.must(`GET ${path}/rows`)).rows;

test('a secret that a script returns is not stored, so nothing shows it later', async () => {
  const script = '[{ n: 1, url: "?key=" + encodeURIComponent(KEY), text: KEY, other: "kept" }]';
  const masked = [[1, '?key=***', '***', 'kept']];
  await server.dataset('careless', script, { variables, values: { KEY: "it's open/71" } });
  const run = await server.run('careless');
  expect(run.result.rows).toEqual(masked);
  expect(run.log.at(-1).message).toMatch(/column "text" holds a secret/);
  const preview = await server.must('POST /previews', { dataset: 'careless' });
  expect(await rowsAt(`/previews/${preview.id}`)).toEqual(masked);

  await server.must('PATCH /datasets/careless', { values: { KEY: 'kept' } });
  expect(await rowsAt('/datasets/careless')).toEqual(masked);
  expect(await rowsAt(`/runs/${run.id}`)).toEqual(masked);
  const eve = await server.user('eve', 'author');
  const read = await eve.must('POST /previews', { script: 'DatasetUtil.getDataset("careless")' });
  expect(read.result.rows).toEqual(masked);
});

test.each(['1', '2024', 'sales', 'postgres'])(
  'the password %s garbles no row, column or path, and is still masked in the log',
  async (KEY) => {
    const path = `${server.root}/sales_2024_1_postgres.csv`;
    addFiles(server.root, {
      'sales_2024_1_postgres.csv': 'sales,day\nwholesales 1,2024-09-01\nsales,\npostgres,\n1,\n',
    });
    await server.must('POST /connections', {
      name: `c${KEY}`,
      url: `mysql://u:${KEY}@127.0.0.1/d`,
    });
    const script = `console.log(KEY); DatasetUtil.readFile('${path}')`;
    await server.dataset(`d${KEY}`, script, { variables, values: { KEY } });
    const { result, files, log } = await server.run(`d${KEY}`);
    const rows = [
      ['wholesales 1', '2024-09-01'],
      ...['sales', 'postgres', '1'].map((text) => [text, null]),
    ];
    expect(result).toMatchObject({ rows, columns: [{ name: 'sales' }, { name: 'day' }] });
    expect(await rowsAt(`/datasets/d${KEY}`)).toEqual(rows);
    expect([files[0].path, log[0].message]).toEqual([path, '***']);
  },
);

test("a connection's password, which no script knows, is not looked for in rows", async () => {
  await server.must('POST /connections', { name: 'db', url: 'mysql://u:order-1234@127.0.0.1/d' });
  await server.dataset('orders', '[{ id: "order-1234" }]');
  expect((await server.run('orders')).result.rows).toEqual([['order-1234']]);
  expect(await rowsAt('/datasets/orders')).toEqual([['order-1234']]);
});

test("the command line's --out has what the script returned", async () => {
  const cwd = folder({ 'a.js': '[{ API_KEY }]' });
  await millrace(
    ['run', 'a.js', '--var', 'API_KEY=open-71', '--out', 'a.csv', '--data', folder()],
    { cwd },
  );
  expect(readFileSync(`${cwd}/a.csv`, 'utf8')).toBe('API_KEY\nopen-71\n');
});
