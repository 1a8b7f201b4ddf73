import { copyFileSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import { dropFiles, noBrowser, startApp } from '../support/app.ts';
import { salesCsv, shopLake } from '../support/shop-lake.ts';

const sidebarLink = (page: Page, name: string | RegExp) =>
  page.getByRole('navigation').getByRole('link', { name, exact: true });
const heading = (page: Page, name: string | RegExp) => page.getByRole('heading', { name, exact: true });
const toast = (page: Page, text: string) => page.getByRole('alertdialog', { name: text, exact: true });

describe.skipIf(noBrowser)('the app', () => {
  it('shows the rows of a CSV copied into the watched folder, with no click', async () => {
    const app = await startApp();
    const { page, lake } = app;
    await sidebarLink(page, 'Spending').click();
    const folder = join(lake, 'pipelines/spending/transactions');
    await page.getByText(folder).waitFor();
    await app.checkAccessibility();
    await page.locator('nav a[href*="slug=spending&table=transactions"]').click();

    copyFileSync(
      packagePath('tests/fixtures/banks/layouts/us-chase-checking/export.csv'),
      join(folder, 'export.csv'),
    );

    await page
      .getByRole('gridcell', { name: /Orrery Fuel Stop/ })
      .first()
      .waitFor();
    await page.getByRole('alertdialog', { name: /^\d+ new$/ }).waitFor();
  });

  it('opens on a sample that has run, takes no dropped file into it, and removes it with one click', async () => {
    const { page, lake, host } = await startApp();
    await page.getByText('Up to date').waitFor();
    // A made-up drop has no path on the disk, which the desktop needs.
    if (host === 'browser') {
      await dropFiles(
        page,
        { 'may.csv': 'Date,Description,Amount\n2026-05-20,Tea,-3.50\n' },
        'Drop to add to Spending',
      );
      await toast(page, '1 new').waitFor();
      expect(readdirSync(join(lake, 'pipelines/spending/transactions'))).toContain('may.csv');
      await sidebarLink(page, /^Sample/).click();
    }

    await page.getByRole('button', { name: 'Remove sample' }).click();

    await heading(page, 'Spending').waitFor();
    expect(readdirSync(join(lake, 'pipelines'))).toEqual(['spending']);
  });

  it('says what became of added files, and asks before it deletes a pipeline', async () => {
    const { page, lake } = await startApp({
      lake: shopLake({ 'till/april.csv': salesCsv('2026-04-30,tea,3.50') }).path,
    });
    await page.getByRole('link', { name: /1 row$/ }).waitFor();
    const chosen = join(
      shopLake({ 'may.csv': salesCsv('2026-04-30,tea,3.50', '2026-05-01,bun,2', '2026-05-02,jam,4') }).path,
      'may.csv',
    );

    const chooser = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Add files' }).click();
    await (await chooser).setFiles(chosen);
    await toast(page, '2 new, 1 already there').waitFor();
    await page.getByRole('link', { name: /3 rows$/ }).waitFor();

    await page.getByRole('button', { name: 'Pipeline menu' }).click();
    await page.getByRole('menuitem', { name: 'Delete pipeline…' }).click();
    await page.getByRole('button', { name: 'Delete pipeline' }).click();
    await heading(page, 'This lake is empty').waitFor();
    expect(existsSync(join(lake, 'till/may.csv'))).toBe(true);
  });

  it('goes everywhere by keyboard, and back', async () => {
    const app = await startApp({ lake: shopLake().path });
    const { page } = app;
    await heading(page, 'Shop').waitFor();

    await page.keyboard.type('gf');
    await heading(page, 'No files yet').waitFor();
    await page.keyboard.press('ControlOrMeta+k');
    await page.getByRole('dialog', { name: 'Commands' }).waitFor();
    await app.checkAccessibility();
    await page.keyboard.type('sett');
    await page.locator('[role=menuitem][data-focused]', { hasText: 'Settings' }).waitFor();
    await page.keyboard.press('Enter');
    await heading(page, 'Settings').waitFor();
    await app.checkAccessibility();

    await page.keyboard.press('ControlOrMeta+[');
    await heading(page, 'Files').waitFor();
    await page.reload();
    await heading(page, 'Files').waitFor();

    await page.setViewportSize({ width: 600, height: 800 });
    await page.getByRole('button', { name: 'Show the sidebar' }).click();
    await sidebarLink(page, 'Shop').click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.keyboard.press('ControlOrMeta+Enter');
    await toast(page, 'Nothing new').waitFor();
  });

  it('keeps the window working when one pane fails', async () => {
    const { page } = await startApp({ lake: shopLake().path });
    // React logs the failure that this test brings about.
    page.removeAllListeners('console');
    await page.route('**/files-screen-*.js', (route) => route.abort());

    await sidebarLink(page, 'Files').click();
    expect(await page.getByRole('alert').textContent()).toContain('This pane could not be shown.');
    await sidebarLink(page, 'Shop').click();
    await heading(page, 'Drop files here').waitFor();
  });

  it('moves to another lake', async ({ skip }) => {
    const { page, host } = await startApp({ lake: shopLake().path });
    skip(host === 'desktop', 'The desktop asks with a native dialog.');
    const other = shopLake({ 'till/june.csv': salesCsv('2026-06-01,fig,1', '2026-06-02,nut,2') }).path;

    await sidebarLink(page, 'Settings').click();
    await page.getByRole('button', { name: 'Choose another lake…' }).click();
    await page.getByRole('textbox', { name: 'Folder' }).fill(other);
    await page.keyboard.press('Enter');

    await page.getByRole('link', { name: /2 rows$/ }).waitFor();
  });
});
