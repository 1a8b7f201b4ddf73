import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CreateBucketCommand, PutObjectCommand } from '@aws-sdk/client-s3';
import type { Page } from 'playwright-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { holdConnections } from '../../src/main/connectors/consent.ts';
import { feedLake } from '../imports/support/feed.ts';
import { keyringPath, S3_KEY, startKeychain, startS3 } from '../imports/support/servers.ts';
import { serve } from '../imports/support/web.ts';
import { type App, noBrowser, startApp } from '../support/app.ts';
import { temporaryFolder } from '../support/folder.ts';
import { makeLake } from '../support/lake.ts';
import { isMissing } from '../support/programs.ts';

const ORDERS = [
  { id: 1, customer: 'Harbour Books', total: 129.5, status: 'paid' },
  { id: 2, customer: '<b>Fjord</b> Coffee', total: 18, status: 'open' },
  { id: 3, customer: 'Moss & Stone', total: 64.25, status: 'paid' },
];

const press = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();
const open = (page: Page, route: string) => page.evaluate(`location.hash = '#/${route}'`);

async function look({ checkAccessibility, screenshot }: App, name: string) {
  await checkAccessibility();
  await screenshot(`imports-${name}`);
  await screenshot(`imports-${name}-dark`, { dark: true, width: 760 });
}

describe.skipIf(noBrowser)('imports in the app', () => {
  it('are set up, tested, scheduled and fetched', async () => {
    const site = await serve(() => ({ data: ORDERS }));
    const lake = makeLake({ version: 1, name: 'Shop' });
    const app = await startApp({ lake: lake.path });
    const { page } = app;
    await page.getByRole('tab', { name: 'Imports' }).click();
    await page.getByText('Bring in data from elsewhere').waitFor();
    await look(app, 'empty');

    await press(page, 'New import');
    await page.getByLabel('Name', { exact: true }).fill('Orders');
    await page.getByRole('button', { name: /Connector/ }).click();
    await page.getByRole('option', { name: 'JSON' }).click();
    await page.getByLabel('URL', { exact: true }).fill(site.url);
    await page.getByLabel('JSON path').fill('date');
    await press(page, 'Test connection');
    await page.getByText('Did you mean "data"?').waitFor();
    await page.getByLabel('JSON path').fill('data');
    await press(page, 'Test connection');
    await page.getByRole('gridcell', { name: '<b>Fjord</b> Coffee' }).waitFor();
    await look(app, 'form');

    await page.locator('summary', { hasText: 'Schedule' }).click();
    await page.getByLabel('Cron').fill('0 7 1 1 *');
    await page.getByText('Next run:').waitFor();
    await look(app, 'schedule');
    await press(page, 'Save import');
    await press(page, 'Fetch now');
    await page.getByRole('cell', { name: 'Written' }).waitFor();
    expect(await lake.query('SELECT count(*) AS n FROM imported')).toEqual([{ n: 3 }]);

    site.answer = () => '<html>Sign in</html>';
    await press(page, 'Fetch now');
    await page.getByRole('alert').getByText('in place of data').waitFor();
    await look(app, 'list');
  });

  it('wait for the hosts of a bundle to be accepted', async () => {
    const lake = await feedLake({ schedule: { interval_minutes: 60 } });
    holdConnections(lake.path, 'p');
    const app = await startApp({ lake: lake.path });
    await open(app.page, 'imports?slug=p');
    await app.page.getByRole('listitem').getByText(lake.site.host).waitFor();
    await look(app, 'hosts');
    expect(lake.site.seen).toEqual([]);
    await press(app.page, 'Accept hosts');
    await app.page.getByRole('cell', { name: 'Written' }).waitFor();
  });

  const noKeychain = process.platform !== 'linux' || isMissing('GNOME Keyring', keyringPath);

  it.skipIf(noKeychain)('have settings for the mirror, whose key goes to the keychain', async () => {
    const [keychain, s3] = await Promise.all([startKeychain(temporaryFolder()), startS3(temporaryFolder())]);
    onTestFinished(() => Promise.all([keychain.stop(), s3.stop()]));
    await s3.client.send(new CreateBucketCommand({ Bucket: 'exports' }));
    await s3.client.send(new PutObjectCommand({ Bucket: 'exports', Key: 'may.csv', Body: 'n\n1\n' }));
    const app = await startApp({ lake: makeLake({ version: 1 }).path, env: keychain.env });
    const { page } = app;
    await open(page, 'settings');

    await press(page, 'Set up mirror');
    const fields = {
      Bucket: 'exports',
      Endpoint: s3.endpoint,
      'Access key id': S3_KEY,
      'Secret key': 'typed-key',
    };
    for (const [label, text] of Object.entries(fields))
      await page.getByLabel(label, { exact: true }).fill(text);
    await press(page, 'Test connection');
    await page.getByRole('cell', { name: 'may.csv' }).waitFor();
    await look(app, 'mirror');
    await press(page, 'Save');
    await press(page, 'Sync now');
    await page.getByText('1 downloaded').waitFor();
    await page.getByRole('row', { name: /S3_EXPORTS_KEY In the keychain/ }).waitFor();
    expect(readFileSync(join(app.lake, 'mirror.json'), 'utf8')).not.toContain('typed-key');
    await look(app, 'settings');
  });
});
