import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectAccessible, expectRefusals } from '../support/browser.ts';
import { available } from '../support/programs.ts';
import { PASSWORD } from '../support/server.ts';
import { useApp } from './app.ts';
import {
  button,
  chooseFromMenu,
  eventually,
  gridRow,
  paste,
  preview,
  shownScript,
  tab,
} from './workbench.ts';

describe.skipIf(!available('chromium'))('drafts, saves and versions', () => {
  const app = useApp();
  const saved = (name: string) => app.must(`GET /sources/${name}`);

  test('a draft and its values survive a reload, and no secret is stored', async () => {
    const variables = [
      { name: 'TOWN', type: 'string' },
      { name: 'PIN', type: 'secret' },
      { name: 'FTP_PASSWORD', type: 'string' },
    ];
    await app.must('POST /sources', { name: 'drafted', script: '1', variables });
    const page = await app.open('/sources/drafted');
    await paste(page, '[{ town: TOWN }]');
    await page.getByLabel('PIN').fill('hush-one');
    await page.getByLabel('FTP_PASSWORD').fill('hush-two');
    await page.getByLabel('TOWN').fill('Oslo');
    expect(await page.getByLabel('PIN').getAttribute('type')).toBe('password');

    // Nor once the variable is no longer a secret.
    await tab(page, 'Variables').click();
    await button(page, /^PIN/).click();
    await page.getByRole('combobox', { name: 'Type' }).click();
    await page.getByRole('option', { name: 'string' }).click();
    await tab(page, 'Values').click();

    const stored = await page.evaluate(() =>
      JSON.stringify([localStorage, sessionStorage, history.state, location.href]),
    );
    expect(stored).toContain('Oslo');
    expect(stored).not.toContain('hush');

    await page.reload();
    await eventually(() => shownScript(page)).toBe('[{ town: TOWN }]');
    expect(await page.getByLabel('TOWN').inputValue()).toBe('Oslo');
    await chooseFromMenu(page, 'Discard the draft');
    await button(page, 'Discard').click();
    await eventually(() => shownScript(page)).toBe('1');
  });

  test('a syntax error is not saved, and its line is marked', async () => {
    await app.must('POST /sources', { name: 'sound', script: '1' });
    const page = await app.open('/sources/sound');
    expectRefusals(page, 400, 422);
    await paste(page, '1;\nif (');
    await page.keyboard.press('Control+s');
    await page.locator('[class*=failedLine]').waitFor();
    expect(await saved('sound')).toMatchObject({ version: 1 });
  });

  test("a stale save loses neither person's work", async () => {
    await app.must('POST /sources', { name: 'shared', script: '"first"' });
    const page = await app.open('/sources/shared');
    expectRefusals(page, 409);
    await paste(page, '"mine"');
    await app.must('PUT /sources/shared', { script: '"theirs"', baseVersion: 1 });
    await page.keyboard.press('Control+s');

    const dialog = page.getByRole('dialog', { name: 'A newer version was saved' });
    await dialog.getByText('"theirs"').waitFor();
    await dialog.getByText('"mine"').waitFor();
    expect(await saved('shared')).toMatchObject({ version: 2, script: '"theirs"' });
    await button(page, 'Save mine as version 3').click();
    await page.getByText('Saved version 3').waitFor();
    expect(await saved('shared')).toMatchObject({ version: 3, script: '"mine"' });
  });

  test('a comparison may be closed before it has been worked out', async () => {
    await app.must('POST /sources', { name: 'hasty', script: '"first"' });
    const page = await app.open('/sources');
    expectRefusals(page, 409);
    const held = Promise.withResolvers<void>();
    await page.route('**/editor.worker-*.js', (route) => held.promise.then(() => route.continue()));
    await page.goto('/sources/hasty');
    await paste(page, '"mine"');
    await app.must('PUT /sources/hasty', { script: '"theirs"', baseVersion: 1 });
    await page.keyboard.press('Control+s');
    await page.getByRole('dialog').getByText('"theirs"').waitFor();
    // Monaco starts comparing once the texts have stood for 200 ms.
    await page.waitForTimeout(500);
    await page.keyboard.press('Escape');
    await page.locator('.original').waitFor({ state: 'detached' });

    held.resolve();
    await page.keyboard.press('Control+s');
    await page.locator('.original .line-delete').first().waitFor();
  });

  test('an old version is compared and restored', async () => {
    await app.must('POST /sources', { name: 'aged', script: '"old"' });
    await app.must('PUT /sources/aged', { script: '"new"', baseVersion: 1, note: 'Say new' });
    const page = await app.open('/sources/aged/versions');
    await page.getByText('Say new').waitFor();
    await page.locator('.original .line-delete').first().waitFor();
    await expectAccessible(page);
    await button(page, /^Version 1/).click();
    await button(page, 'Restore version 1').click();
    await button(page, 'Restore').click();
    await page.waitForURL('/sources/aged');
    await eventually(() => shownScript(page)).toBe('"old"');
    expect(await saved('aged')).toMatchObject({ version: 3, script: '"old"' });
  });

  test('an export imports as the same source, and a broken file is named', async () => {
    const variables = [{ name: 'SIZE', type: 'choice', choices: ['S', 'L'], default: 'L' }];
    const content = { description: 'Sizes', script: '[{ größe: SIZE }]\n', variables };
    await app.must('POST /sources', { name: 'sizes', ...content });
    const page = await app.open('/sources/sizes');
    const downloads = [];
    page.on('download', (download) => downloads.push(download));
    await chooseFromMenu(page, 'Export');
    await eventually(() => downloads.length).toBe(2);
    const files = await Promise.all(
      downloads.map(async (each) => ({
        name: each.suggestedFilename(),
        mimeType: 'text/plain',
        buffer: readFileSync(await each.path()),
      })),
    );
    expect(files.map(({ name }) => name).sort()).toEqual(['sizes.js', 'sizes.source.json']);

    await page.goto('/sources');
    const input = page.locator('input[type=file]');
    await input.setInputFiles({
      name: 'bad.source.json',
      mimeType: 'text/plain',
      buffer: Buffer.from('{"variables":[7]}'),
    });
    await page.getByText("bad.source.json can't be imported. Each variable needs a name").waitFor();
    await input.setInputFiles(files);
    await button(page, 'Save').click();
    await page.getByRole('dialog').getByLabel('Name').fill('sizes-again');
    await page.keyboard.press('Enter');
    await page.waitForURL('/sources/sizes-again');
    // The address changes before the saved source's page, with its own menu, is drawn.
    await page.getByText('v1', { exact: true }).waitFor();
    expect(await saved('sizes-again')).toMatchObject(content);

    await chooseFromMenu(page, 'Delete the source');
    await button(page, 'Delete').click();
    await page.getByRole('link', { name: 'sizes', exact: true }).waitFor();
    await page.getByRole('link', { name: 'sizes-again' }).waitFor({ state: 'detached' });
    expect(await page.getByText('You began a new source').count()).toBe(0);
  });

  test('an example can be previewed at once, and the list loads no editor', async () => {
    const page = await app.open('/sources');
    await button(page, /^daily-files/).waitFor();
    await expectAccessible(page);
    const scriptBytes = await page.evaluate(() =>
      performance.getEntriesByType('resource').reduce((sum, each) => sum + each.decodedBodySize, 0),
    );
    expect(scriptBytes).toBeLessThan(2_000_000);
    await button(page, /^daily-files/).click();
    await page.locator('.view-lines').waitFor();
    await preview(page);
    expect((await gridRow(page, 1)).length).toBeGreaterThan(1);
  });

  test('a viewer can read a script but not change or preview it', async () => {
    await app.must('POST /sources', { name: 'public', script: '"look"' });
    await app.must('POST /users', { name: 'vera', password: PASSWORD, role: 'viewer' });
    const page = await app.open('/sources/public', {}, 'vera');
    await page.locator('.view-lines').click();
    await page.keyboard.type('x');
    expect(await shownScript(page)).toBe('"look"');
    expect(await page.getByRole('button', { name: /^(Preview|Save)$/ }).count()).toBe(0);
  });
});
