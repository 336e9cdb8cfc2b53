import { describe, expect, test } from 'vitest';
import { expectAccessible, openPage } from '../support/browser.ts';
import { filesIn, folder } from '../support/folders.ts';
import { available, until } from '../support/programs.ts';
import { PASSWORD, serveProcess } from '../support/server.ts';
import { answer, eventually, field, fill, link, openTab, pick, row } from './pages.ts';
import { button, gridRow, paste, preview, status, tab } from './workbench.ts';

const script = `var readings = null;
var files = FileUtils.listFiles(INBOX_FOLDER + 'meters_*.csv');
if (files.length > 0) {
  readings = DatasetUtil.readFiles(files);
  if (!ispreview) {
    readings.writeTo(DB_CONNECTION, TABLE_NAME);
    files.forEach((file) => FileUtils.moveFile(file, DONE_FOLDER));
  }
}
readings;
`;

describe.skipIf(!available('chromium'))('a new user', () => {
  test('gets from the set-up link to a data set with rows', async () => {
    const root = folder({
      'in/meters_0301.csv': 'meter,kwh\nnorth,12\n<b>south</b>,7\n',
      'in/meters_0302.csv': 'meter,kwh\neast,31\n',
      'done/': '',
    });
    await using server = await serveProcess({ root, env: { MILLRACE_ADMIN_TOKEN: undefined } });
    const printedLink = () => /\S+\/setup#token=\S+/.exec(Object.values(server.printed).join('\n'));
    await until('the set-up link', printedLink);
    const page = await openPage(server.url);
    await page.goto(printedLink()![0]);
    await fill(page, { Password: PASSWORD });
    await button(page, 'Create account').click();

    await link(page, 'Connections').click();
    await button(page, 'New connection').click();
    await page.getByRole('radio', { name: 'SQLite' }).click();
    await fill(page, { Name: 'grid', File: `${root}/grid.db` });
    await answer(page, 'Save');

    await link(page, 'Sources').click();
    await button(page, 'New source').click();
    await paste(page, script);
    await button(page, 'Declare 4 variables').click();
    await fill(page, {
      INBOX_FOLDER: `${root}/in/`,
      DONE_FOLDER: `${root}/done/`,
      TABLE_NAME: 'readings',
    });
    await pick(page, 'DB_CONNECTION', 'grid');
    await preview(page);
    expect(await gridRow(page, 1)).toEqual(['north', '12']);
    await button(page, 'Save').click();
    await fill(page, { Name: 'meters' });
    await answer(page, 'Save');

    await button(page, 'Create data set').click();
    await page.getByRole('heading', { name: 'New data set' }).waitFor();
    expect(await field(page, 'TABLE_NAME').inputValue()).toBe('readings');
    await button(page, 'Preview').click();
    await status(page, 'Succeeded').waitFor();
    await tab(page, 'Plan').click();
    await page.getByText('Would append 3 rows to readings').waitFor();
    await expectAccessible(page);
    expect(filesIn(root)).toEqual(['in/meters_0301.csv', 'in/meters_0302.csv']);

    await button(page, 'Create data set').click();
    await page.getByText('No rows yet').waitFor();
    await button(page, 'Run now').click();
    await page.getByText('The run succeeded. Wrote 3 rows from 2 files.').waitFor();
    expect(await gridRow(page, 2)).toEqual(['<b>south</b>', '7']);
    await expectAccessible(page);
    expect(filesIn(`${root}/done`)).toEqual(['meters_0301.csv', 'meters_0302.csv']);

    await openTab(page, 'Files');
    await eventually(() => row(page, 'Into readings').count()).toBe(2);
    await link(page, 'Millrace').click();
    await row(page, 'meters').getByText('Healthy').waitFor();
    await expectAccessible(page);
  });
});
