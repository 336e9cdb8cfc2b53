import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible, expectRefusals } from '../support/browser.ts';
import { available } from '../support/programs.ts';
import { useApp } from './app.ts';
import { answer, eventually, field, fill, link, listed, openTab, pick, row } from './pages.ts';
import { button, chooseFromMenu, gridRow, status } from './workbench.ts';

const numbers = `Array.from({ length: 1000 }, (_, n) => ({ n, kind: n % 2 ? 'odd' : 'even' }))`;

describe.skipIf(!available('chromium'))('data sets', () => {
  const app = useApp();
  beforeAll(async () => {
    await app.dataset('numbers', numbers);
    await app.run('numbers');
    await app.dataset('broken', 'throw new Error("<i>no luck</i>")');
    await app.run('broken');
  });

  test('the home page says what is wrong, and narrows by standing and by text', async () => {
    const page = await app.open('/', { colorScheme: 'dark' });
    await row(page, 'broken').getByText('<i>no luck</i>').waitFor();
    await row(page, 'numbers').getByText('1,000').waitFor();
    await expectAccessible(page);

    await button(page, '1 Failing').click();
    await eventually(() => listed(page, 'Data sets')).toEqual(['broken']);
    await page.reload();
    await eventually(() => listed(page, 'Data sets')).toEqual(['broken']);
    await page.keyboard.press('/');
    await page.keyboard.type('NUMB');
    await page.getByText('No data set matches').waitFor();
    await button(page, '1 Failing').click();
    await eventually(() => listed(page, 'Data sets')).toEqual(['numbers']);
  });

  test('a page that is left open says when it can no longer be refreshed', async () => {
    const page = await app.open('/');
    expectRefusals(page, 502);
    await row(page, 'numbers').waitFor();
    await page.route('**/api/datasets?*', (route) => route.fulfill({ status: 502 }));
    await page.evaluate('document.dispatchEvent(new Event("visibilitychange", { bubbles: true }))');
    await page.getByText('This is how things were at').waitFor();
    await page.reload();
    await page.getByText('This could not be loaded').waitFor();
    await page.unrouteAll();
    await button(page, 'Try again').click();
    await row(page, 'numbers').waitFor();
  });

  test('rows are sorted, filtered and downloaded as the address says', async () => {
    const page = await app.open('/datasets/numbers');
    expectRefusals(page, 400, 422);
    const addFilter = async (column: string, condition: string, value: string) => {
      await button(page, 'Filter').click();
      await field(page, 'Column').selectOption(column);
      await field(page, 'Condition').selectOption({ label: condition });
      await fill(page, { Value: value });
      await answer(page, 'Add filter');
    };
    await page.getByLabel('Search the rows').fill('odd');
    await page.getByText('500 of 1,000 rows').waitFor();
    await addFilter('n', 'is below', '6');
    await button(page, /^n\s*INT/).click();
    await page.locator('[aria-sort=ascending]').waitFor();
    await button(page, /^n\s*INT/).click();
    await page.waitForURL(/order=desc/);
    await page.reload();
    expect(await gridRow(page, 1)).toEqual(['5', 'odd']);
    await expectAccessible(page);

    const downloaded = page.waitForEvent('download');
    await button(page, 'Download').click();
    await page.getByRole('menuitem', { name: 'CSV' }).click();
    const text = readFileSync(await (await downloaded).path(), 'utf8');
    expect(text.trim().split(/\r?\n/)).toEqual(['n,kind', '5,odd', '3,odd', '1,odd']);

    await addFilter('n', 'is', 'many');
    await page.getByRole('alert').getByText(/many/).waitFor();
    await button(page, 'Remove the filter n is many').click();
    await addFilter('kind', 'is', 'even');
    await link(page, 'Show all rows').click();
    await eventually(() => gridRow(page, 1)).toEqual(['0', 'even']);
    expect(await page.getByLabel('Search the rows').inputValue()).toBe('');
  });

  test('a new one is refused with the missing value named, and keeps what was typed', async () => {
    const variables = [{ name: 'REGION', type: 'string', required: true }];
    await app.must('POST /sources', { name: 'regional', script: '[{ REGION }]', variables });
    const page = await app.open('/new-dataset');
    expectRefusals(page, 409, 422);
    await pick(page, 'Source', 'regional');
    await fill(page, { Name: 'numbers' });
    await button(page, 'Preview').click();
    await page.getByText('REGION needs a value').waitFor();
    await fill(page, { REGION: 'north' });
    await button(page, 'Create data set').click();
    await page
      .locator('form')
      .getByRole('alert')
      .getByText(/numbers/)
      .waitFor();
    await fill(page, { Name: 'far north' });
    await page.keyboard.press('Enter');
    await page.waitForURL('**/datasets/far-north');
    expect((await app.must('GET /datasets/far-north')).values).toEqual({ REGION: 'north' });
  });

  test('a newer version is previewed before it is taken, and a secret is kept', async () => {
    const variables = [{ name: 'KEY', type: 'secret' }];
    await app.dataset('keyed', '[{ v: 1 }]', { variables, values: { KEY: 'hunter2-hunter2' } });
    await app.must('PUT /sources/keyed', {
      baseVersion: 1,
      script: '[{ label: LABEL, length: KEY.length }]',
      variables: [...variables, { name: 'LABEL', type: 'string', required: true }],
    });
    const page = await app.open('/datasets/keyed');
    await link(page, 'Try version 2').click();
    await fill(page, { LABEL: 'second' });
    await page.keyboard.press('Control+Enter');
    await status(page, 'Succeeded').waitFor();
    expect(await gridRow(page, 1)).toEqual(['second', '15']);
    expect((await app.must('GET /datasets/keyed')).version).toBe(1);
    expect(await page.content()).not.toContain('hunter2');
    await expectAccessible(page);

    await openTab(page, 'Rows');
    await answer(page, 'Cancel');
    await button(page, 'Save').click();
    await page.getByText('Saved', { exact: true }).waitFor();
    expect((await app.run('keyed')).result.rows).toEqual([['second', 15]]);
    await openTab(page, 'Runs');
    await page.getByRole('table', { name: 'Runs' }).waitFor();
    expect(await link(page, 'Try version 2').count()).toBe(0);
  });

  test('deleting asks first', async () => {
    await app.dataset('doomed', '1');
    const page = await app.open('/datasets/doomed');
    await chooseFromMenu(page, 'Delete');
    await answer(page, 'Cancel');
    await app.must('GET /datasets/doomed');
    await chooseFromMenu(page, 'Delete');
    await answer(page, 'Delete');
    await row(page, 'numbers').waitFor();
    expect(await listed(page, 'Data sets')).not.toContain('doomed');
  });
});
