import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/browser.ts';
import { addFiles } from '../support/folders.ts';
import { available } from '../support/programs.ts';
import { useApp } from './app.ts';
import { answer, eventually, fill, link, listed, openTab, region, row } from './pages.ts';
import { button, chooseFromMenu, gridRow, status } from './workbench.ts';

const waiting = `console.log('<b>waiting</b>');
  FileUtils.waitForFiles(GATE + '/*', { timeoutSeconds: 100 });
  [{ done: true }]`;

describe.skipIf(!available('chromium'))('runs', () => {
  const app = useApp({ 'open/': '', 'shut/': '', 'mixed.csv': 'n\n1\nseven\n3\n' });

  function gated(name: string) {
    return app.dataset(name, waiting, {
      variables: [{ name: 'GATE', type: 'path', default: name }],
    });
  }

  async function loading(name: string, files: string) {
    await app.must('POST /connections', { name, url: `sqlite:${app.root}/${name}.db` });
    addFiles(app.root, { [`${name}/a.csv`]: 'n\n1\n' });
    const script = `for (const file of ${files}) DatasetUtil.readFile(file).writeTo('${name}', 't');
      DatasetUtil.query('${name}', 'select n from t order by n')`;
    await app.dataset(name, script);
    await app.run(name);
  }

  test('the log is live, and the result follows by itself', async () => {
    await gated('open');
    const page = await app.open('/datasets/open');
    await button(page, 'Run now').click();
    await link(page, 'Watch').click();
    await page.getByText('<b>waiting</b>').waitFor();
    await status(page, 'Running').waitFor();
    await expectAccessible(page);
    addFiles(app.root, { 'open/go': 'go' });
    expect(await gridRow(page, 1)).toEqual(['true']);
  });

  test('a run for a date is cancelled after a question, and run again for that date', async () => {
    await gated('shut');
    await app.must('PATCH /datasets/shut', { timezone: 'Asia/Tokyo' });
    const page = await app.open('/datasets/shut');
    await chooseFromMenu(page, 'Run for a date');
    await fill(page, { 'Run date': '2025-03-17' });
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: 'Run for 2025-03-17' }).waitFor();
    await page.getByText('<b>waiting</b>').waitFor();
    await button(page, 'Cancel run').click();
    await answer(page, 'Stop the run');
    await status(page, 'Cancelled').waitFor();

    addFiles(app.root, { 'shut/go': 'go' });
    await button(page, 'Run again').click();
    await status(page, 'Succeeded').waitFor();
    await link(page, 'shut').click();
    await eventually(() => listed(page, 'Runs')).toEqual(['2025-03-17', '2025-03-17']);
    const bars = region(page, 'Duration').locator('a span');
    expect(await bars.count()).toBe(2);
    await expectAccessible(page);
    await page.getByLabel('Show').getByText('Cancelled').click();
    await eventually(() => listed(page, 'Runs')).toHaveLength(1);
  });

  test('a degraded run opens on its rejected rows', async () => {
    const options = `{ schema: [['n', 'INT']], onBadRow: 'reject' }`;
    await app.dataset('mixed', `DatasetUtil.readFile('mixed.csv', ${options})`);
    await app.run('mixed');
    const page = await app.open('/runs?status=degraded', { colorScheme: 'dark' });
    await row(page, '1 row rejected').getByRole('link').click();
    await row(page, 'seven').waitFor();
    await expectAccessible(page);
    const downloaded = page.waitForEvent('download');
    await link(page, 'Download rejected rows').click();
    expect(readFileSync(await (await downloaded).path(), 'utf8')).toContain('seven');
  });

  test.each([
    ['Skip', [[1]]],
    ['Reload', [[1], [1], [2]]],
  ])('a conflict is settled from the files tab: %s', async (choice, rows) => {
    await loading(choice, `['${choice}/a.csv']`);
    addFiles(app.root, { [`${choice}/a.csv`]: 'n\n1\n2\n' });
    expect((await app.run(choice)).error.code).toBe('LOAD_CONFLICT');
    const page = await app.open(`/datasets/${choice}/files`);
    const conflict = row(page, 'In conflict');
    await conflict.waitFor();
    await expectAccessible(page);
    await conflict.getByRole('button', { name: choice }).click();
    if (choice === 'Reload') await answer(page, 'Reload');
    await page.getByText('Healthy').waitFor();
    await conflict.waitFor({ state: 'detached' });
    expect((await app.must(`GET /datasets/${choice}/rows`)).rows).toEqual(rows);
  });

  test('a file that is offered again is read by the next run, and not loaded twice', async () => {
    await loading('offered', `FileUtils.newFiles('offered/*.csv', { settleSeconds: 0 })`);
    expect((await app.run('offered')).files).toEqual([]);
    const page = await app.open('/datasets/offered');
    await openTab(page, 'Files');
    await button(page, 'Offer again').click();
    await button(page, 'Offer again').waitFor({ state: 'detached' });
    const again = await app.run('offered');
    expect(again.files).toMatchObject([{ status: 'skipped' }]);
    expect(again.result.rows).toEqual([[1]]);
  });

  test('the earlier attempts of a retried run can be read', async () => {
    await app.dataset('away', 'console.log("looking"); FileUtils.listFiles("unmounted/*")');
    await app.must('PUT /datasets/away/retries', { times: 1, delaySeconds: 0 });
    await app.must('POST /datasets/away/backfills', { from: '2025-03-01', to: '2025-03-01' });
    const page = await app.open('/datasets/away/runs');
    await row(page, /Failed.*attempt 2/)
      .getByRole('link')
      .click();
    await page.getByText('Attempt 1', { exact: true }).click();
    await page.waitForURL(/attempt=1/);
    await page.getByRole('alert').getByText('FOLDER_NOT_FOUND').waitFor();
    await expectAccessible(page);
  });

  test('a long history is paged', async () => {
    await app.dataset('often', '[{ n: 1 }]');
    for (let count = 0; count < 51; count += 1) await app.run('often');
    const page = await app.open('/datasets/often/runs');
    await button(page, 'Next page').click();
    await page.getByText('51–51 of 51').waitFor();
    await eventually(() => listed(page, 'Runs')).toHaveLength(1);
    await page.getByLabel('Show').getByText('Succeeded').click();
    await page.getByText('1–50 of 51').waitFor();
  });
});
