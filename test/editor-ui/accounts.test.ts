import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { expectAccessible, expectRefusals } from '../support/browser.ts';
import { available } from '../support/programs.ts';
import { clientOf, logIn, PASSWORD } from '../support/server.ts';
import { useApp } from './app.ts';
import { answer, eventually, field, fill, openTab, pick, row } from './pages.ts';
import { button } from './workbench.ts';

const tabs = ['', '/runs', '/files', '/calendar', '/schedule', '/alerts', '/settings'];

async function hasFetchedMonaco(page: Page) {
  const fetched = await page.evaluate<string[]>(
    'performance.getEntriesByType("resource").map(({ name }) => name)',
  );
  const scripts = fetched.filter((url) => url.endsWith('.js'));
  const texts = await Promise.all(scripts.map(async (url) => (await fetch(url)).text()));
  return texts.some((text) => text.includes('MonacoEnvironment'));
}

describe.skipIf(!available('chromium'))('accounts', () => {
  const app = useApp({ 'in/a.csv': 'n\n1\n' });
  let runId: string;
  beforeAll(async () => {
    await app.must('POST /users', { name: 'vera', password: PASSWORD, role: 'viewer' });
    await app.must('POST /connections', { name: 'db', url: `sqlite:${app.root}/a.db` });
    const script = 'DatasetUtil.readFiles(FileUtils.newFiles("in/*", { settleSeconds: 0 }))';
    await app.dataset('sales', script, { schedule: { cron: '0 0 29 2 *' } });
    runId = (await app.run('sales')).id;
  });

  async function openWhole(path: string, user: string) {
    const page = await app.open(path, {}, user);
    await page.getByRole('heading', { level: 1 }).waitFor();
    await eventually(() => page.getByRole('status', { name: 'Loading' }).count()).toBe(0);
    return page;
  }

  test('a user is added with grants, disabled and deleted, all in the audit log', async () => {
    const page = await app.open('/admin');
    await button(page, 'New user').click();
    await fill(page, { 'User name': 'grace', Password: PASSWORD, Folders: `${app.root}/in` });
    await page.keyboard.press('Enter');
    await page.keyboard.press('Tab');
    await pick(page, 'Connections', 'db');
    await page.keyboard.press('Tab');
    await expectAccessible(page);
    await answer(page, 'Save');
    const grace = await logIn(new URL(page.url()).origin, 'grace');
    expect((await grace.must('GET /login')).user).toMatchObject({
      role: 'author',
      grants: { roots: [`${app.root}/in`], connections: ['db'] },
    });

    await button(page, 'Edit grace').click();
    await page.getByRole('switch', { name: 'Disabled' }).press('Space');
    await answer(page, 'Save');
    expect((await grace.call('GET /datasets')).status).toBe(401);
    await button(page, 'Delete grace').click();
    await answer(page, 'Delete');
    await row(page, 'grace').waitFor({ state: 'detached' });

    await openTab(page, 'Audit log');
    await page.getByLabel('Search the log').fill('grace');
    await eventually(() => page.locator('tbody code').allInnerTexts()).toEqual([
      'user.delete',
      'user.change',
      'login',
      'user.create',
    ]);
    await expectAccessible(page);
  });

  test('anyone makes a token, sees it once, revokes it and changes their password', async () => {
    await app.must('POST /users', { name: 'tom', password: PASSWORD, role: 'viewer' });
    const page = await app.open('/account', { colorScheme: 'dark' }, 'tom');
    const { origin } = new URL(page.url());
    expectRefusals(page, 400, 401, 403);
    await button(page, 'New token').click();
    await fill(page, { Name: 'dashboard' });
    await page.keyboard.press('Enter');
    const secret = await field(page, 'Token').inputValue();
    await expectAccessible(page);
    await answer(page, 'Done');
    expect(await page.content()).not.toContain(secret);
    const program = clientOf(origin, { authorization: `Bearer ${secret}` });
    expect((await program.call('GET /datasets')).status).toBe(200);
    await button(page, 'Revoke dashboard').click();
    await answer(page, 'Revoke');
    await page.getByText('No tokens yet').waitFor();
    expect((await program.call('GET /datasets')).status).toBe(401);

    await fill(page, { 'Current password': 'not this one', 'New password': 'a longer new one' });
    await page.keyboard.press('Enter');
    await page.getByRole('alert').waitFor();
    await fill(page, { 'Current password': PASSWORD });
    await page.keyboard.press('Enter');
    await page.getByText('Changed your password').waitFor();
    await logIn(origin, 'tom', 'a longer new one');
  });

  test.each(['/', '/runs', '/runs/ID', ...tabs.map((tab) => `/datasets/sales${tab}`)])(
    'on %s a viewer is refused no call, gets only controls that look, and no Monaco',
    async (path) => {
      const looks = /^(Filter|Download|Values|Earlier|Later|\d.*|n\s*INT|Profile of n.*)$/s;
      const page = await openWhole(path.replace('ID', runId), 'vera');
      const main = page.getByRole('main');
      const names = await main
        .getByRole('button')
        .evaluateAll((buttons) => buttons.map((each) => each.ariaLabel ?? each.textContent));
      expect(names.filter((name) => !looks.test(name))).toEqual([]);
      expect(await main.locator('form, a[href="/new-dataset"]').count()).toBe(0);
      expect(await hasFetchedMonaco(page)).toBe(false);
      await expectAccessible(page);
    },
  );

  test('a viewer who is sent a link to a page of others is told so', async () => {
    const page = await app.open('/connections', {}, 'vera');
    await page.getByText('This page is for authors').waitFor();
    await page.goto('/admin/audit');
    await page.getByText('This page is for administrators').waitFor();
  });

  test.each([
    ['/new-dataset?source=sales', false],
    ['/connections', false],
    ['/admin', false],
    ['/sources/sales', true],
  ])('%s loads Monaco: %s', async (path, expected) => {
    expect(await hasFetchedMonaco(await openWhole(path, 'ada'))).toBe(expected);
  });
});
