import { describe, test } from 'vitest';
import { available, until } from '../support/programs.ts';
import { useApp } from './app.ts';
import { button, eventually, paste, preview, shownScript, tab } from './workbench.ts';

const underlines = (page) => page.locator('.squiggly-error');

async function offered(page, typed: string, expected: string) {
  await page.keyboard.press('Control+End');
  await page.keyboard.type(`\n${typed}`);
  await until(`${expected} to be offered`, async () => {
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+Space');
    await page
      .locator('.suggest-widget .label-name', { hasText: expected })
      .first()
      .waitFor({ timeout: 3000 });
    return true;
  });
  await page.keyboard.press('Escape');
}

describe.skipIf(!available('chromium'))('what the editor knows about a script', () => {
  const app = useApp();

  test('ordinary JavaScript is not underlined, and each real mistake is', async () => {
    const page = await app.open('/new-source', { viewport: { width: 1280, height: 1200 } });
    const fine = [
      'var name = "stock", status = 0, top = 5, table = null;',
      'status = "done";',
      'TOTAL = 0; TOTAL += 1;',
      'var age = DateUtil.getCurrentDate() - new Date(2024, 0, 1);',
      'var options = { mode: "upsert", keys: ["sku"] }, sums = { all: ["sum", "qty"] };',
      'var schema = [["sku", "STRING"], ["qty", "INT"]], taken = "rename";',
      'const rows = DatasetUtil.readFile("a.csv", { schema });',
      'rows.groupBy("sku", sums).rename({ all: "qty" }).writeTo("shop", "stock", options);',
      'try { FileUtils.moveFile("a.csv", "done", taken); } catch (error) { console.log(error.code); }',
      'for (var i = 0; i < 2; i++) table = table === null ? rows : table.union(rows);',
      'if (i > 0) table.rowCount();',
      'const failure = new Error("x"); failure.line = 3;',
      'Object.groupBy([1], (n) => n); [2, 1].toSorted().at(-1);',
    ];
    // The last name shows that the check has run.
    await paste(page, [...fine, 'LAST_NAME;'].join('\n'));
    await button(page, 'Declare 1 variable').waitFor();
    await eventually(() => underlines(page).count()).toBe(1);

    const mistakes = [
      'fetch("/");',
      'document.title;',
      'FileUtils.moveFiles("a", "b");',
      'DatasetUtil.readFile("a.csv", { delimitter: ";" });',
      'DatasetUtil.readFile("a.csv").writeTo("shop", "stock", { mode: "apend" });',
      'DateUtil.addIntervalToDate("today", "d", 1);',
      'LAST_NAME; OTHER_NAME;',
    ];
    await paste(page, mistakes.join('\n'));
    await button(page, 'Declare 2 variables').waitFor();
    await eventually(() => underlines(page).count()).toBe(8);
  });

  test('variables, columns and connections complete', async () => {
    await app.must('POST /connections', { name: 'warehouse', url: `sqlite:${app.root}/w.db` });
    await app.must('POST /sources', {
      name: 'completing',
      script: 'const t = DatasetUtil.fromRows([{ quantity: 1, "unit price": 2 }]);\nt;',
      variables: [{ name: 'SINCE', type: 'date' }],
    });
    const page = await app.open('/sources/completing');
    await page.locator('.view-lines').click();
    await preview(page);
    await offered(page, 'SINCE.getFullY', 'getFullYear');
    await offered(page, 't.filter((row) => row.qu', 'quantity');
    await offered(page, 't.select(["un', 'unit price');
    await offered(page, 't.writeTo("wa', 'warehouse');
  });

  test('the reference is searched, and an example is inserted', async () => {
    const page = await app.open('/new-source');
    await tab(page, 'Reference').click();
    await page.getByLabel('Search the script API').fill('FileUtils.deleteFile');
    await button(page, 'Insert the example').click();
    await eventually(() => shownScript(page)).toMatch(/^FileUtils\.deleteFile\(.*\);\n$/);
  });
});
