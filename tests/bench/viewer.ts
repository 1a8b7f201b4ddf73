// The table viewer on ten million rows, timed in a browser from the action to the frame that shows its rows.
// Run `npm run build`, then `npx node tests/bench/viewer.ts [FOLDER]`. A lake in FOLDER is kept and used again.
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { outsideSql } from '../query/support/parquet.ts';
import { mappedConfig } from '../support/configs.ts';
import { configure, report, reportTurns, scratch, tarn } from './support/measure.ts';
import { untilShown, withServedPage } from './support/served-page.ts';

const ROWS = 10_000_000;
const COLUMNS = 'id int64, date date, description, merchant, amount decimal, category, year int64';

const lake = process.argv[2] ?? scratch('lake');

/** Ten years of invented card payments in date order, nearly each with a description of its own. */
async function fillLake(): Promise<void> {
  mkdirSync(join(lake, 'in'), { recursive: true });
  await outsideSql(`
    COPY (
      SELECT i AS id, DATE '2016-01-01' + (i // 2740)::INT AS date,
        'CARD PAYMENT ' || hash(i) % 5000 || ' REF ' || hash(i, 1) % 1000000 AS description,
        'Merchant ' || hash(i) % 5000 AS merchant, ((hash(i, 2) % 2000000)::INT - 1500000) * 0.01 AS amount,
        'Category ' || hash(i, 3) % 20 AS category, year(date) AS year
      FROM range(${ROWS}) AS t(i)
    ) TO '${join(lake, 'in/payments.csv')}'`);
  configure(lake, mappedConfig(COLUMNS, { table: { partition_keys: ['year'] } }), 'p');
  tarn(lake, 'run');
}

async function measure(page: Page): Promise<void> {
  await sleep(3000);
  const goTo = page.getByRole('textbox', { name: 'Go to row' });
  const search = page.getByRole('searchbox', { name: 'Search text' });
  const enter = () => page.keyboard.press('Enter');
  const timed = async (row: number, act: () => Promise<unknown>) => {
    const selector = `[row-index="${row}"] [col-id=":id"]`;
    const [unlike] = await page.locator(selector).allTextContents();
    const taken = await untilShown(page, { selector, unlike }, act);
    await sleep(1000);
    return taken;
  };
  const jump = (row: number) => timed(row - 1, () => goTo.fill(String(row)).then(enter));
  const reportJumps = (what: string, rows: number[]) =>
    reportTurns(what, rows.length, (turn) => jump(rows[turn]));
  const sortBy = (column: string, direction: string) =>
    timed(0, async () => {
      await page.getByRole('button', { name: `Menu of ${column}` }).click();
      await page.getByRole('menuitem', { name: `Sort ${direction}` }).click();
    });
  const open = async () => {
    await page.getByRole('link', { name: 'Runs' }).first().click();
    await sleep(1000);
    return timed(0, () => page.locator('a[href^="#/table"]').first().click());
  };

  report('First rows, first time', await open());
  await reportTurns('First rows, again', 3, open);
  await reportJumps('Jump', [5e6, 1_234_567, ROWS, 7_777_777, 3e6]);

  const cdp = await page.context().newCDPSession(page);
  const heaps = [];
  await page.getByRole('grid').hover();
  for (let round = 0; round < 4; round++) {
    for (let turn = 0; turn < 50; turn++) await page.mouse.wheel(0, 30_000).then(() => sleep(60));
    await cdp.send('HeapProfiler.collectGarbage');
    heaps.push(((await cdp.send('Runtime.getHeapUsage')).usedSize / 1e6).toFixed(1));
  }
  console.log(`Renderer heap after each 50 turns of 1,000 rows: ${heaps.join(', ')} MB`);

  report('Sort by date', await sortBy('date', 'descending'));
  report('Sort by text, few values', await sortBy('merchant', 'ascending'));
  report('Sort by text, all different', await sortBy('description', 'descending'));
  report('Sort by amount', await sortBy('amount', 'descending'));
  report('Sorted: jump to the end', await jump(ROWS));
  await sleep(5000);
  await reportJumps('Sorted: jump to the middle', [5e6, 2_345_678, 8_765_432]);

  await open();
  await page.getByRole('button', { name: 'Menu of amount' }).click();
  await page.getByRole('menuitem', { name: 'Filter…' }).click();
  await page.getByRole('textbox', { name: 'Value' }).fill('-12.34');
  report('Filter on amount, 1 row in 2 million', await timed(0, enter));
  await open();
  report('Search, 1 row in 5,000', await timed(0, () => search.fill('merchant 4321').then(enter)));
  report('Search, 1 row in 100,000', await timed(0, () => search.fill('ref 12345').then(enter)));
  await open();
  const nothing = { selector: 'main', text: 'No rows match' };
  report('Search, no row at all', await untilShown(page, nothing, () => search.fill('zebra').then(enter)));
}

if (!existsSync(join(lake, 'warehouse/p/t'))) await fillLake();
await withServedPage(lake, measure);
