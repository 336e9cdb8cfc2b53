import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { expectAccessible } from '../support/browser.ts';
import { addFiles } from '../support/folders.ts';
import { available } from '../support/programs.ts';
import { workbookOf } from '../support/workbooks.ts';
import { useApp } from './app.ts';
import { button, eventually, gridRow, preview, shownScript } from './workbench.ts';

const stock = (name: string) => [
  ['place', 'qty'],
  [`in ${name}`, 1],
];
const order = (day: string, kg: string) => `<order><day>${day}</day><kg>${kg}</kg></order>`;

describe.skipIf(!available('chromium'))('the dialog that reads a file', () => {
  const app = useApp({
    'orders.xml': `<orders>${order('18/09/2024', '2,5')}${order('19/09/2024', '3')}</orders>`,
    'open.csv': 'day,kg\n06/09/2024,"1,234"\n',
    'report.csv': 'shop,item,n\nA,nut,1\nA,pin,2\nA Total,,3\nB,nut,5\nB Total,,5\n',
    'stores.xlsx': workbookOf({ North: stock('North'), '007': stock('007') }),
  });

  async function sampling(name: string) {
    const page = await app.open('/new-source?open=files');
    await page.getByTitle(app.root, { exact: true }).click();
    await button(page, new RegExp(`^${name}`)).click();
    return page;
  }

  const field = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true });

  test("a call made from today's file reads tomorrow's, which settles nothing", async () => {
    const page = await sampling('orders.xml');
    expect(await gridRow(page, 1)).toEqual(['2024-09-18', '2.5']);
    const kept = [
      'documentPath: "orders.order"',
      'dateFormat: "dd/MM/yyyy"',
      'decimalSeparator: ","',
    ];
    const detected = page.getByRole('group', { name: 'Detected' });
    for (const option of kept) await detected.getByText(option).waitFor();
    expect(await button(page, 'Options').getAttribute('aria-expanded')).toBe('false');
    await button(page, 'Insert the readFile call').click();
    for (const option of kept) await eventually(() => shownScript(page)).toContain(option);

    addFiles(app.root, { 'orders.xml': `<orders>${order('06/09/2024', '1,234')}</orders>` });
    await preview(page);
    expect(await gridRow(page, 1)).toEqual(['2024-09-06', '1.234']);
  });

  test('warnings stand beside the table and the options, until those settle them', async () => {
    const page = await sampling('open.csv');
    expect(await gridRow(page, 1)).toEqual(['06/09/2024', '1,234']);
    const warnings = page.getByRole('group', { name: 'Warnings' });
    await warnings.getByText('Give dateFormat').waitFor();
    await warnings.getByText('Give decimalSeparator').waitFor();
    await field(page, 'dateFormat').waitFor();
    await expectAccessible(page);

    await field(page, 'dateFormat').fill('MM/dd/yyyy');
    await field(page, 'decimalSeparator').fill('.');
    await eventually(() => gridRow(page, 1)).toEqual(['2024-06-09', '1234']);
    expect(await warnings.count()).toBe(0);
  });

  test("a report's subtotals are left out, also by the inserted call", async () => {
    const page = await sampling('report.csv');
    await page.getByText('are totals of other rows').waitFor();
    await field(page, 'totalRows').fill('skip');
    await eventually(() => gridRow(page, 3)).toEqual(['B', 'nut', '5']);
    await button(page, 'Insert the readFile call').click();
    await eventually(() => shownScript(page)).toContain('totalRows: "skip"');
  });

  test("the sheet field offers a workbook's sheets, also once one is chosen", async () => {
    const page = await sampling('stores.xlsx');
    for (const name of ['007', 'North']) {
      await field(page, 'sheet').click();
      await page.getByRole('option', { name }).waitFor();
      await page.getByRole('option', { name }).click();
      await eventually(() => gridRow(page, 1)).toEqual([`in ${name}`, '1']);
    }
  });
});
