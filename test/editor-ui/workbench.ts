// What a person does in the editor, for the tests that drive it.
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

/** Asks until the matcher holds, with the patience that a busy machine needs. */
export function eventually<Value>(ask: () => Value) {
  return expect.poll(ask, { timeout: 45_000 });
}

export function button(page: Page, name: string | RegExp) {
  return page.getByRole('button', { name, exact: true });
}

export function tab(page: Page, name: string) {
  return page.getByRole('tab', { name: new RegExp(`^${name}`) });
}

/** Replaces the script through the clipboard, so that nothing is indented or closed on the way. */
export async function paste(page: Page, script: string) {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.locator('.view-lines').click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), script);
  await page.keyboard.press('Control+a');
  await page.keyboard.press('Control+v');
  const lastLine = script.trimEnd().split('\n').at(-1)!;
  await eventually(() => shownScript(page)).toContain(lastLine);
}

/** The script's lines that are in view. */
export function shownScript(page: Page) {
  return page.locator('.view-line').evaluateAll((lines) =>
    lines
      .toSorted((a, b) => a.offsetTop - b.offsetTop)
      .map((line) => line.textContent.replaceAll('\u00a0', ' '))
      .join('\n'),
  );
}

export function status(page: Page, name: string) {
  return page.getByRole('status', { name: 'Status' }).filter({ hasText: name });
}

export async function preview(page: Page, expected = 'Succeeded') {
  const answered = page.waitForResponse('**/api/previews/stream');
  await page.keyboard.press('Control+Enter');
  await answered;
  await status(page, expected).waitFor();
}

/** The text of the cells in one row of the grid, counted from 1, once they have come. */
export async function gridRow(page: Page, row: number) {
  const cells = page.locator(`[aria-rowindex="${row + 1}"] [role=gridcell]`);
  await cells.filter({ hasText: /./ }).first().waitFor();
  return cells.allTextContents();
}

export async function chooseFromMenu(page: Page, item: string) {
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name: item }).click();
}
