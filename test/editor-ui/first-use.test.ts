import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { expectAccessible, expectRefusals, openPage } from '../support/browser.ts';
import { filesIn, folder } from '../support/folders.ts';
import { available } from '../support/programs.ts';
import { PASSWORD, serve } from '../support/server.ts';
import { button, gridRow, paste, preview, tab } from './workbench.ts';

const script = `var all = null, taken = [];
for (var back = 0; back < WINDOW_DAYS; back++) {
  var day = DateUtil.addIntervalToDate(LAST_DATE, "d", -back);
  var file = INBOX_FOLDER + "meters_" + DateUtil.dateToString(day, "yyyyMMdd") + ".csv";
  if (!FileUtils.fileExists(file)) continue;
  var readings = DatasetUtil.readFile(file);
  all = all === null ? readings : all.union(readings);
  taken.push(file);
}
if (!ispreview) {
  all.writeToDatabase("sqlite", null, null, "meters.db", null, DB_PASSWORD, "readings", null, 1);
  for (var path of taken) FileUtils.moveFile(path, "done");
}
all;
`;

test.skipIf(!available('chromium'))('from the set-up link to a loaded data set', async () => {
  const root = folder({
    'in/meters_20250301.csv': 'meter,kwh\n001,4.5\n',
    'in/meters_20250228.csv': 'meter,kwh\n002,7.25\n003,1\n',
    'done/': '',
  });
  const untouched = filesIn(root);
  await using server = await serve({ root });
  const page = await openPage(server.url);
  expectRefusals(page, 422);

  await page.goto(server.setupUrl!);
  await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await page.getByRole('navigation').getByRole('link', { name: 'Sources' }).click();
  await button(page, 'New source').click();

  await paste(page, script);
  await button(page, 'Declare 4 variables').click();
  await page.locator('.squiggly-error').first().waitFor({ state: 'detached' });

  // Every missing value is marked, and not only the one that the server names.
  await preview(page, 'Failed');
  expect(await page.locator('input[aria-invalid=true]').count()).toBe(4);

  await page.getByLabel('WINDOW_DAYS').fill('3');
  await page.getByLabel('LAST_DATE').fill('2025-03-09');
  await button(page, 'Pick a date').last().click();
  await button(page, '2 March 2025').click();
  await page.getByLabel('DB_PASSWORD').fill('never-shown');
  await button(page, 'Browse').click();
  await page.getByTitle(root, { exact: true }).click();
  await button(page, 'in').click();
  await button(page, 'Use this folder').click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await preview(page);
  expect(await gridRow(page, 2)).toEqual(['002', '7.25']);
  await button(page, /^Profile of kwh/).waitFor();
  await expectAccessible(page);

  await tab(page, 'Plan').click();
  await page.getByText('Nothing would change').waitFor();
  await page.getByRole('switch', { name: 'Rehearsal' }).check();
  await page.getByText('Would append 3 rows to readings').waitFor();
  await page.getByText(`Would move 2 files to ${root}/done`).waitFor();
  await expectAccessible(page);
  expect(filesIn(root)).toEqual(untouched);

  await page.keyboard.press('Control+s');
  await page.getByRole('dialog').getByLabel('Name').fill('meters');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'meters' }).waitFor();
  await page.getByText('Would append 3 rows to readings').waitFor();
  const { variables } = await server.must('GET /sources/meters');
  expect(variables.map(({ type }) => type)).toEqual(['number', 'date', 'path', 'secret']);

  // The trial values, the secret too, carry over to the data set's form.
  await button(page, 'Create data set').click();
  await page.getByRole('heading', { name: 'New data set' }).waitFor();
  await button(page, 'Create data set').click();
  await button(page, 'Run now').click();
  expect(await gridRow(page, 3)).toEqual(['003', '1']);

  const database = new Database(`${root}/meters.db`, { readonly: true });
  expect(database.prepare('select sum(kwh) from readings').pluck().get()).toBe(12.75);
  database.close();
  expect(filesIn(`${root}/done`)).toHaveLength(2);
});
