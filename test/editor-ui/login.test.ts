import { describe, expect, test } from 'vitest';
import { expectAccessible, expectRefusals } from '../support/browser.ts';
import { available } from '../support/programs.ts';
import { PASSWORD } from '../support/server.ts';
import { useApp } from './app.ts';
import { button, eventually, paste, shownScript } from './workbench.ts';

describe.skipIf(!available('chromium'))('logging in', () => {
  const app = useApp();

  test('a login that ends in mid-edit leads back to the same page and draft', async () => {
    await app.must('POST /sources', { name: 'late', script: '1' });
    const page = await app.open('/sources/late', { colorScheme: 'dark' });
    expectRefusals(page, 401);
    await paste(page, '"unsaved"');
    await page.context().clearCookies();
    await page.keyboard.press('Control+Enter');

    await page.getByLabel('User name').fill('ada');
    await page.getByLabel('Password', { exact: true }).fill('not the password');
    await page.keyboard.press('Enter');
    await page
      .getByRole('alert')
      .getByText(/password/)
      .waitFor();
    await expectAccessible(page);

    await page.getByLabel('Password', { exact: true }).fill(PASSWORD);
    await page.keyboard.press('Enter');
    await eventually(() => shownScript(page)).toBe('"unsaved"');
    await expectAccessible(page);

    await button(page, 'ada').click();
    await page.getByRole('menuitem', { name: 'Log out' }).click();
    await button(page, 'Log in').waitFor();
    expect((await page.request.get('/api/sources')).status()).toBe(401);
  });
});
