import { describe, expect, it } from 'vitest';
import { noBrowser, startApp } from '../support/app.ts';
import { salesCsv, shopLake } from '../support/shop-lake.ts';

describe.skipIf(noBrowser)('versions', () => {
  it('shows what each changed, restores one, shows the pause and resumes', async () => {
    const lake = shopLake();
    for (const [month, rows] of Object.entries({
      april: ['2026-04-29,tea,3.50', '2026-04-30,bun,2.00'],
      may: ['2026-05-02,jam,4.25'],
      june: ['2026-06-01,mistake,999.00'],
    })) {
      lake.write(`till/${month}.csv`, salesCsv(...rows));
      await lake.run({ slug: 'shop' });
    }
    const app = await startApp({ lake: lake.path });
    const { page } = app;
    const sidebar = page.getByRole('navigation');
    const mistake = page.getByRole('gridcell', { name: 'mistake' });
    await sidebar.getByRole('link', { name: 'Sales' }).click();
    await mistake.waitFor();

    await page.getByRole('button', { name: 'Versions' }).click();
    await page.getByRole('row', { name: /^3 .* 4 \+1 +added june\.csv Current$/ }).waitFor();
    await app.checkAccessibility();
    await app.screenshot('versions');
    await app.screenshot('versions-narrow', { dark: true, width: 720 });
    await page.getByRole('button', { name: 'Restore version 2' }).click();
    await page.getByRole('button', { name: 'Restore and pause' }).click();

    const notice = page.getByText('This pipeline is paused, because sales was restored to version 2.');
    await notice.waitFor();
    await mistake.waitFor({ state: 'detached' });
    await sidebar.getByLabel('Paused').click();
    await page.getByRole('main').getByText('Paused', { exact: true }).waitFor();
    await page.getByRole('link', { name: 'Restored sales' }).waitFor();
    await app.screenshot('paused');

    lake.remove('till/june.csv');
    await page.getByRole('button', { name: 'Resume' }).click();
    await page.getByText('Up to date').waitFor();
    expect([await notice.count(), await lake.query('FROM sales')]).toMatchObject([0, { length: 3 }]);
  });
});
