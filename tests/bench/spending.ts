// The Spending screens, timed in a browser from the action to the frame that shows its result: on ten years of
// 50,000 transactions, and on a household's 120 files. Run `npm run build`, then `npx node tests/bench/spending.ts`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator, Page } from 'playwright-core';
import { ACCOUNTS, type Entry, exportOf, household } from '../spending/household.ts';
import { report, reportTurns, scratch, tarn, writeOld } from './support/measure.ts';
import { clock, type Sight, timesOf, untilShown, withServedPage } from './support/served-page.ts';

const TURNS = 5;
const CHARTS = { selector: '[aria-busy=false] [aria-hidden] svg:has(text)', count: 3 };

/** The years or months of some entries. */
const periodsOf = (entries: Entry[], length: number) => [
  ...new Set(entries.map(({ date }) => date.slice(0, length))),
];

function statement(lake: string, entries: Entry[], account: Entry['account'], period: string) {
  const path = join(lake, 'pipelines/spending/transactions', account, `${period}.csv`);
  return [path, exportOf(entries, account, (date) => date.startsWith(period))] as const;
}

function fillLake(lake: string, entries: Entry[], periods: string[]): void {
  tarn(lake, 'init');
  for (const account of ACCOUNTS)
    for (const period of periods) writeOld(...statement(lake, entries, account, period));
  const { ms } = tarn(lake, 'run');
  const rows = entries.filter(({ date }) => periods.some((period) => date.startsWith(period))).length;
  report(`First build of ${rows} transactions in ${periods.length * ACCOUNTS.length} files`, ms);
}

async function browse(page: Page): Promise<void> {
  const tab = (name: string) => page.getByRole('tab', { name, exact: true });
  const click = (target: Locator, sight: Sight) =>
    sleep(1000).then(() => untilShown(page, sight, () => target.click()));
  const openOverview = async () => {
    await tab('Runs').click();
    return click(tab('Spending'), CHARTS);
  };
  await timesOf(page, CHARTS);
  await reportTurns('Overview of the last year', TURNS, openOverview);
  await page.getByRole('button', { name: /Period$/ }).click();
  await page.getByRole('option', { name: 'All time' }).click();
  await reportTurns('Overview of all ten years', TURNS, openOverview);

  await tab('Review').click();
  await reportTurns('A new rule, until the list shows it', TURNS, async () => {
    await page.getByRole('button', { name: 'Choose the category of Two Herons' }).click();
    await page.getByRole('menuitem', { name: 'Eating out' }).click();
    await page.getByText(/^Changes [\d,]+ transactions/).waitFor();
    const apply = page.getByRole('button', { name: 'Apply rule' });
    const taken = await click(apply, {
      selector: '[aria-label="Choose the category of Two Herons"]',
      count: 0,
    });
    await page.getByRole('button', { name: 'Undo' }).click();
    return taken;
  });
}

async function tenYears(): Promise<void> {
  const lake = scratch('ten-years');
  // As in a real ledger, there are more unknown merchants than the review lists at once.
  const entries = household({ years: 10, appetite: 12.6 }).map((entry, index) => ({
    ...entry,
    description: entry.description.replace('MARLOW', `MARLOW${index % 99}A${index % 4}`),
  }));
  fillLake(lake, entries, periodsOf(entries, 4));
  await withServedPage(lake, browse);
}

async function monthlyFiles(): Promise<void> {
  const lake = scratch('household');
  // Purchases are spread over the accounts, so that a month of each has some 150 rows.
  const entries = household({ years: 4, appetite: 13.2 }).map((entry, index) =>
    entry.kind === 'spending' ? { ...entry, account: ACCOUNTS[index % ACCOUNTS.length] } : entry,
  );
  const months = periodsOf(entries, 7);
  const [held, further] = [months.slice(0, 40), months.slice(40)];
  fillLake(lake, entries, held);

  const start = (sight: Sight, route?: string) =>
    withServedPage(
      lake,
      async (page, started) => {
        const { painted } = await timesOf(page, sight);
        return painted - started;
      },
      route,
    );
  await reportTurns('From `tarn serve` to the overview and its charts', 3, () => start(CHARTS));
  const firstCell = { selector: '[row-index="0"] [col-id=":id"]' };
  await reportTurns('From `tarn serve` to a table', 3, () =>
    start(firstCell, '#/table?slug=spending&table=transactions'),
  );

  await withServedPage(lake, async (page) => {
    await timesOf(page, CHARTS);
    await sleep(2000);
    await reportTurns('A further file, until the overview counts it', 7, async (turn) => {
      await sleep(1500);
      const selector = 'section[aria-label=Spending]';
      const unlike = (await page.locator(selector).textContent())!;
      const [path, text] = statement(lake, entries, ACCOUNTS[turn % 3], further[Math.floor(turn / 3)]);
      let arrived = 0;
      const { painted } = await timesOf(page, { selector, unlike }, () => {
        arrived = clock();
        writeFileSync(path, text);
      });
      return painted - arrived;
    });
  });
}

await tenYears();
await monthlyFiles();
