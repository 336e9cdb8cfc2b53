// What a person does on the pages around the editor, for the tests that drive them.
import type { Page } from 'playwright-core';
import { expect } from 'vitest';

export function link(page: Page, name: string | RegExp) {
  return page.getByRole('link', { name, exact: true });
}

/** A field by its label, which has a star if it is required. */
export function field(page: Page, label: string) {
  const name = new RegExp(`^${RegExp.escape(label)}( \\*)?$`);
  return page.getByLabel(name).and(page.locator('input, select, textarea'));
}

export async function fill(page: Page, entries: Record<string, string>) {
  for (const [label, text] of Object.entries(entries)) await field(page, label).fill(text);
}

export async function pick(page: Page, label: string, option: string) {
  await field(page, label).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

export function row(page: Page, text: string | RegExp) {
  return page.getByRole('row').filter({ hasText: text });
}

export function region(page: Page, name: string) {
  return page.getByRole('region', { name, exact: true });
}

export function openTab(page: Page, name: string) {
  return page.getByRole('main').getByRole('navigation').getByRole('link', { name }).click();
}

/** Presses a button of the open dialog, and waits for that to close. */
export async function answer(page: Page, name: string) {
  const pressed = page.getByRole('dialog').getByRole('button', { name, exact: true });
  await pressed.click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

export function eventually<Value>(read: () => Value) {
  return expect.poll(read, { timeout: 45_000 });
}

/** The first line of the first cell in each row of a list. */
export async function listed(page: Page, table: string) {
  const cells = page.getByRole('table', { name: table }).locator('tbody td:first-child');
  return (await cells.allInnerTexts()).map((text) => text.split('\n')[0]);
}
