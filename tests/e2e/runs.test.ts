import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { withLock, WRITE_LOCK } from '../../src/main/engine/lake/lock.ts';
import { noBrowser, startApp } from '../support/app.ts';
import { salesCsv, SHOP, shopLake } from '../support/shop-lake.ts';

const GOOD = { 'till/april.csv': salesCsv('2026-04-29,tea,3.50', '2026-04-30,bun,2.00') };

describe.skipIf(noBrowser)('runs and files', () => {
  it('explains a run, rebuilds from it and filters the history', async () => {
    const app = await startApp({ lake: shopLake(GOOD).path });
    const { page } = app;
    await page.getByRole('link', { name: '2 new' }).click();
    const tables = page.getByRole('region', { name: 'Tables' });
    await tables.getByText('Written', { exact: true }).waitFor();
    await page.getByRole('log').getByText('sales').first().waitFor();
    await app.checkAccessibility();

    await page.getByRole('button', { name: 'Run again' }).click();
    await tables.getByText('Left alone').waitFor();
    await page.getByRole('button', { name: 'Rebuild' }).click();
    await tables.getByText('2 written').waitFor();

    await page.getByRole('navigation').getByRole('link', { name: 'Runs' }).click();
    const results = () => page.getByRole('table').getByRole('link').allTextContents();
    await expect.poll(results, { timeout: 30_000 }).toEqual(['2 written', 'Nothing new', '2 new']);
    await app.checkAccessibility();
    await page.getByRole('button', { name: 'Trigger' }).click();
    await page.getByRole('option', { name: 'By hand' }).click();
    await expect.poll(results, { timeout: 30_000 }).toEqual(['2 written', 'Nothing new']);
    await page.getByRole('button', { name: 'Status' }).click();
    await page.getByRole('option', { name: 'Failed' }).click();
    await page.getByRole('heading', { name: 'No run matches' }).waitFor();
  });

  it('shows a run while it is under way, and cancels it', async () => {
    const { page, lake } = await startApp({ lake: shopLake(GOOD).path });
    await page.getByText('Up to date').waitFor();

    // A run waits for as long as another writer has the lake.
    await withLock(lake, WRITE_LOCK, new AbortController().signal, async () => {
      await page.getByRole('button', { name: 'Run', exact: true }).click();
      await page.getByRole('link', { name: 'Running…' }).click();
      await page.getByRole('log').waitFor();
      await page.getByRole('progressbar').waitFor();
      await page.getByRole('button', { name: 'Cancel run' }).click();
      await page.getByRole('main').getByText('Cancelled', { exact: true }).waitFor();
    });
    expect(await page.getByRole('progressbar').count()).toBe(0);
  });

  it('leads from a problem to its line, and mends or skips the file', async () => {
    const rows = Array.from({ length: 700 }, (_, index) => `2026-05-01,item ${index},1.00`);
    const lake = shopLake({
      ...GOOD,
      'till/may.csv': salesCsv(...rows, '2026-05-02,<b>jam</b>,lots'),
      'till/june.csv': salesCsv('01/06/2026,fig,1.00'),
    }).path;
    const app = await startApp({ lake });
    const { page } = app;

    await page.getByRole('button', { name: 'Show line 702' }).click();
    const marked = page.getByRole('region', { name: 'Raw text' }).locator('[aria-current]');
    expect(await marked.textContent()).toBe('7022026-05-02,<b>jam</b>,lots');
    await page.getByText('Held back').waitFor();
    await app.checkAccessibility();
    await page.getByRole('button', { name: 'How to read…' }).click();
    await page.getByText('Skip this file').click();
    await page.getByRole('button', { name: 'Save and run' }).click();
    await page.getByText('Skipped').waitFor();

    await page.getByRole('navigation').getByRole('link', { name: 'Files' }).click();
    await page.getByRole('row', { name: /june.*Held back.*Shop/ }).click();
    await page.getByRole('button', { name: 'How to read…' }).click();
    await page.getByRole('button', { name: 'Dates' }).click();
    await page.getByRole('option', { name: 'Day first: 31/12/2026' }).click();
    await page.getByRole('button', { name: 'Save and run' }).click();
    await page.getByText('Read', { exact: true }).waitFor();

    const config = JSON.parse(readFileSync(join(lake, 'pipelines/shop/pipeline.json'), 'utf8'));
    expect(config.source_containers[0].files).toEqual({
      'may.csv': { skip: true },
      'june.csv': { date_format: '%d/%m/%Y' },
    });

    await page.getByRole('navigation').getByRole('link', { name: 'Files' }).click();
    await page.getByRole('searchbox').pressSequentially('APR');
    await expect
      .poll(() => page.getByRole('table').getByRole('link').allTextContents())
      .toEqual(['april.csv']);
    await app.checkAccessibility();
  });

  it('follows a config that is broken outside the app, leads to the place and guards an edit', async () => {
    const lake = shopLake(GOOD);
    const { page } = await startApp({ lake: lake.path });
    await page.getByText('Up to date').waitFor();

    const mappings = [{ ...SHOP.mappings[0], analytic_table_id: 'sails' }];
    lake.configure({ ...SHOP, mappings }, 'shop');

    await page.getByRole('main').getByText('Invalid config').waitFor();
    await page.getByRole('button', { name: 'Show in config' }).click();
    expect(decodeURIComponent(page.url())).toContain('pointer=/mappings/0/analytic_table_id');

    await page.getByRole('radio', { name: 'JSON' }).click();
    await page.locator('.cm-content').first().pressSequentially(' ');
    await page.goBack();
    await page.getByRole('dialog').getByRole('button', { name: 'Cancel' }).click();
    expect(page.url()).toContain('#/editor');
    await page.getByRole('navigation').getByRole('link', { name: 'Runs' }).click();
    await page.getByRole('button', { name: 'Discard changes' }).click();
    await page.getByRole('heading', { name: 'Runs' }).waitFor();

    lake.write('pipelines/shop/pipeline.json', '{ "version": 1,');
    await page.getByRole('navigation').getByRole('link', { name: /^shop/i }).click();
    await page.getByRole('tab', { name: 'Editor' }).click();
    await page.getByRole('heading', { name: 'The config cannot be read' }).waitFor();
  });
});
