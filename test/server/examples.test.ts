import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packageFile } from '../../runtime/index.ts';
import { filesIn, folder } from '../support/folders.ts';
import { type Client, serve, type TestServer } from '../support/server.ts';

let server: TestServer;
let author: Client;
beforeAll(async () => {
  server = await serve({ root: folder({ 'in/sales_1.csv': 'not the example\n' }) });
  author = await server.user('ada', 'author');
});
afterAll(() => server.stop());

test('the first start has an example to preview and run, which leaves the roots alone', async () => {
  const { result } = await server.must('POST /previews', { source: 'daily-files' });
  expect(result.rowCount).toBeGreaterThan(0);
  expect(await server.run('daily-files')).toMatchObject({
    status: 'succeeded',
    filesLoaded: 3,
    rowsWritten: result.rowCount,
  });
  expect(filesIn(server.root)).toEqual(['in/sales_1.csv']);
});

test('once deleted, the example stays away', async () => {
  const data = folder();
  const first = await serve({ data });
  await first.must('DELETE /datasets/daily-files');
  await first.must('DELETE /sources/daily-files');
  await first.stop();
  await using second = await serve({ data });
  expect((await second.must('GET /sources')).total).toBe(0);
});

// An example must name its folders in `path` variables and its database in a `connection` one.
test.each(readdirSync(packageFile('scripts-examples')).filter((name) => !name.includes('.')))(
  'an author with no grants can preview %s',
  async (name) => {
    const { items } = await author.must('GET /examples');
    const { script, variables } = items.find((example) => example.name === name);
    const { values } = await author.must(`POST /examples/${name}/inputs`);
    expect((await author.must('POST /previews', { script, variables, values })).error).toBeNull();
  },
);
