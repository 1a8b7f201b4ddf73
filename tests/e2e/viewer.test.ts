import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { writeParquet } from '../query/support/parquet.ts';
import { noBrowser, startApp } from '../support/app.ts';
import { mappedConfig } from '../support/configs.ts';
import { temporaryFolder } from '../support/folder.ts';
import { makeLake } from '../support/lake.ts';

const PAYEES = ['Corner Grocer', 'Metro Transit', 'Harbour Books', '<b>Blue</b> Café'];
const HEADER = 'id,day,payee,amount,note,year';

/** Sale `n` is on day `n` of 2026 and costs `n` + 0.25. */
function sale(n: number): string {
  const day = new Date(Date.UTC(2026, 0, n)).toISOString().slice(0, 10);
  return `${n},${day},${PAYEES[n % 4]},-${n}.25,${n % 3 ? '' : '=refund()'},2026`;
}

async function openApp(hash: string) {
  const config = mappedConfig('id int64, day date, payee, amount decimal, note, year int64', {
    table: { name: 'Sales', partition_keys: ['year'] },
  });
  const lake = makeLake(
    { ...config, name: 'Shop' },
    { 'in/sales.csv': [HEADER, ...Array.from({ length: 300 }, (_, n) => sale(n + 1))].join('\n') },
  );
  const app = await startApp({ lake: lake.path });
  await app.page.getByRole('link', { name: 'SQL console' }).waitFor();
  await app.page.evaluate((to) => (location.hash = to), hash);
  return { ...app, lake };
}

const cell = (page: Page, row: number, column: string) =>
  page.locator(`[row-index="${row}"] [col-id=":${column}"]`);
const header = (page: Page, name: string) => page.locator(`[role=columnheader][col-id=":${name}"]`);
const parquetRoute = (path: string) => `#/parquet?${new URLSearchParams({ path })}`;
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const shows = (locator, text: string) =>
  expect.poll(() => locator.textContent(), { timeout: 20_000 }).toBe(text);
const counts = (page: Page, text: string) => shows(page.getByLabel('Row count'), text);

async function choose(page: Page, select: string, option: string) {
  await page.getByRole('dialog').getByRole('button', { name: select }).click();
  await page.getByRole('option', { name: option, exact: true }).click();
}

async function fromHeaderMenu(page: Page, column: string, item: string) {
  await button(page, `Menu of ${column}`).click();
  await page.getByRole('menuitem', { name: item, exact: true }).click();
}

describe.skipIf(noBrowser)('the table viewer', () => {
  test('sorts, filters, totals, copies, exports and follows the table', async () => {
    const { page, lake, host, checkAccessibility, screenshot } = await openApp('#/table?slug=p&table=t');
    await counts(page, '300 rows');
    await shows(cell(page, 2, 'payee'), '<b>Blue</b> Café');
    await shows(cell(page, 0, 'day'), 'Jan 1, 2026');
    await shows(cell(page, 0, 'note'), 'null');
    await page.getByRole('gridcell', { name: '-45,225.00' }).waitFor();
    await checkAccessibility();

    await header(page, 'payee').click();
    await header(page, 'amount').focus();
    await page.keyboard.press('Shift+Enter');
    await shows(cell(page, 0, 'id'), '299');

    await page.getByRole('searchbox', { name: 'Search text' }).fill('metro');
    await counts(page, '75 of 300 rows');
    await fromHeaderMenu(page, 'amount', 'Filter…');
    await choose(page, 'Condition', '>');
    await page.getByRole('textbox', { name: 'Value' }).fill('-10');
    await screenshot('viewer-filter');
    await page.keyboard.press('Enter');
    await counts(page, '3 of 300 rows');
    await page.getByRole('gridcell', { name: '-15.75' }).waitFor();

    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await cell(page, 0, 'amount').click();
    for (const key of ['Shift+ArrowDown', 'Shift+ArrowRight', 'ControlOrMeta+c'])
      await page.keyboard.press(key);
    await page.getByText('Copied 4 cells').waitFor();
    expect((await page.evaluate(() => navigator.clipboard.readText())).split(/\r?\n/)).toEqual([
      "-9.2500\t'=refund()",
      '-5.2500\t',
    ]);

    await cell(page, 0, 'id').dblclick();
    await page.getByRole('link', { name: 'sales.csv, line 10' }).waitFor();
    await page.getByText(sale(9)).waitFor();
    await checkAccessibility();
    await screenshot('viewer-row', { dark: true });

    await fromHeaderMenu(page, 'note', 'Hide');
    await fromHeaderMenu(page, 'payee', 'Pin');
    if (host === 'browser') {
      await button(page, 'Export').click();
      const download = page.waitForEvent('download');
      await page.getByRole('menuitem', { name: 'Export as CSV' }).click();
      expect(
        readFileSync(await (await download).path(), 'utf8')
          .split('\n')
          .slice(0, 2),
      ).toEqual(['payee,id,day,amount,year', 'Metro Transit,9,2026-01-09,-9.2500,2026']);
    }

    lake.write('in/more.csv', `${HEADER}\n301,2026-12-01,Metro Transit,-9.75,,2026\n`);
    await counts(page, '4 of 301 rows');
    await shows(cell(page, 0, 'id'), '301');

    await page.getByRole('searchbox', { name: 'Search text' }).fill('no such payee');
    await page.getByText('No rows match').waitFor();
    await screenshot('viewer-no-match', { width: 720 });
    await button(page, 'Clear search and filters').click();
    await counts(page, '301 rows');
  });

  test('profiles, groups, pivots and inspects', async () => {
    const { page, checkAccessibility, screenshot } = await openApp('#/table?slug=p&table=t');
    await page.getByRole('gridcell', { name: '-45,225.00' }).waitFor();
    const { x, y, width } = await header(page, 'day').boundingBox();
    await page.mouse.move(x + width - 2, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + width + 78, y + 10, { steps: 3 });
    await page.mouse.up();
    await expect.poll(() => page.evaluate(() => localStorage.getItem('layout:p.t'))).toContain('"day"');
    await page.reload();
    expect((await header(page, 'day').boundingBox()).width).toBeGreaterThan(width + 60);

    await header(page, 'amount').focus();
    await page.keyboard.press('Alt+ArrowDown');
    await page.getByRole('menuitem', { name: 'Profile' }).press('Enter');
    await page.getByRole('figure', { name: 'Histogram' }).waitFor();
    await checkAccessibility();
    await screenshot('viewer-profile');
    await button(page, 'Close details').click();

    await fromHeaderMenu(page, 'day', 'Group by this column');
    await counts(page, '10 groups');
    await shows(cell(page, 0, 'amount (sum)'), '-503.75');
    await button(page, 'By day (month)').click();
    await choose(page, 'Add to Pivot into columns', 'payee');
    await shows(cell(page, 0, 'Corner Grocer'), '-113.75');
    await checkAccessibility();
    await screenshot('viewer-pivot');
    await page.getByRole('dialog', { name: 'Group and pivot' }).press('Escape');
    await cell(page, 1, 'All').dblclick();
    await counts(page, '28 of 300 rows');

    await cell(page, 0, 'payee').click({ button: 'right' });
    await screenshot('viewer-cell-menu');
    await page.getByRole('menuitem', { name: 'Keep rows with this value' }).click();
    await counts(page, '7 of 300 rows');

    await button(page, 'Inspect files').click();
    await button(page, 'year=2026/m.parquet').waitFor();
    await page.getByRole('table', { name: 'Row groups' }).waitFor();
    await checkAccessibility();
    await screenshot('viewer-files');
  });

  test('reaches the last row of a folder that is taller than a page can be', async () => {
    const folder = await writeParquet(
      join(temporaryFolder(), 'readings'),
      "SELECT 'r' || range AS name, range // 1000000 AS part FROM range(2000000) ORDER BY range",
      'part',
    );
    const { page, host, screenshot } = await openApp(parquetRoute(`${folder}-gone`));
    await page.getByText('There is no file or folder').waitFor();
    if (host === 'browser') {
      await page.keyboard.press('ControlOrMeta+k');
      await page.getByRole('menuitem', { name: 'Open a Parquet folder…' }).click();
      await page.getByRole('textbox', { name: 'Path of a file or a folder' }).fill(folder);
      await page.keyboard.press('Enter');
    } else {
      // The desktop's own folder chooser cannot be driven.
      await page.evaluate((to) => (location.hash = to), parquetRoute(folder));
    }
    await counts(page, '2,000,000 rows');
    await page.getByRole('textbox', { name: 'Go to row' }).fill('1,500,000');
    await page.keyboard.press('Enter');
    await shows(cell(page, 1_499_999, 'part'), '1');

    const top = async () => (await cell(page, 1_499_999, 'part').boundingBox()).y;
    const before = await top();
    await cell(page, 1_499_999, 'part').hover();
    await page.mouse.wheel(0, 112);
    await expect.poll(async () => Math.round((before - (await top())) / 28)).toBe(4);

    await page.keyboard.press('Control+End');
    await shows(cell(page, 1_999_999, 'part'), '1');
    await screenshot('viewer-last-row');

    const sorted = Array.from({ length: 2_000_000 }, (_, row) => `r${row}`)
      .sort()
      .reverse();
    await fromHeaderMenu(page, 'name', 'Sort descending');
    await shows(cell(page, 0, 'name'), sorted[0]);
    await page.getByRole('textbox', { name: 'Go to row' }).fill('700,000');
    await page.keyboard.press('Enter');
    await shows(cell(page, 699_999, 'name'), sorted[699_999]);
    await cell(page, 699_999, 'name').hover();
    await page.mouse.wheel(0, 28 * 50);
    await shows(cell(page, 700_049, 'name'), sorted[700_049]);
  });
});

describe.skipIf(noBrowser)('the SQL console', () => {
  test('completes, runs, saves, fails clearly and cancels', async () => {
    const { page, lake, checkAccessibility, screenshot } = await openApp('#/console');
    const editor = page.getByRole('textbox', { name: 'Query' });
    const run = async (sql: string) => {
      await editor.fill(sql);
      await page.keyboard.press('ControlOrMeta+Enter');
    };
    await button(page, 'p.t').click();
    await screenshot('console-empty', { dark: true });
    await editor.fill('FROM p.t SELECT sum(amount) AS spent, ');
    await editor.pressSequentially('paye');
    await page.getByRole('option', { name: 'payee' }).click();
    await page.keyboard.insertText(' GROUP BY ALL ORDER BY spent');
    await page.keyboard.press('ControlOrMeta+Enter');
    await shows(cell(page, 0, 'payee'), 'Corner Grocer');

    await page.keyboard.press('ControlOrMeta+s');
    await page.getByRole('textbox', { name: 'Name' }).fill('By payee');
    await page.keyboard.press('Enter');
    await button(page, 'By payee').waitFor();
    expect(readFileSync(join(lake.path, 'queries/By payee.sql'), 'utf8')).toContain('GROUP BY ALL');
    await checkAccessibility();
    await screenshot('console-result');

    await run('SELECT id,\n  amonut\nFROM t');
    await page.getByRole('alert').getByText('amonut').waitFor();
    await screenshot('console-failed', { width: 720 });
    await run('SELECT sum(a.range * b.range) FROM range(10000000) a, range(10000000) b');
    await button(page, 'Cancel').click();
    await page.getByRole('heading', { name: 'Cancelled' }).waitFor();

    await button(page, 'By payee').click();
    await button(page, 'Replace it').click();
    await counts(page, '4 rows');
  });
});
