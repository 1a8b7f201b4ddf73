// The Spending screens on ten years of 50,000 transactions, timed in a browser from a click to the frame that shows
// its result. Run `npm run build`, then `npx node tests/bench/spending.ts`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Locator, type Page } from 'playwright-core';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import { ACCOUNTS, exportOf, household } from '../spending/household.ts';
import { browserPath } from '../support/app.ts';
import { median, report, scratch, tarn, writeOld } from './support/measure.ts';

const lake = scratch('lake');
const entries = household({ years: 10, appetite: 12.6 });

function fillLake(): void {
  tarn(lake, 'init');
  for (const account of ACCOUNTS) {
    for (const year of new Set(entries.map(({ date }) => date.slice(0, 4)))) {
      const text = exportOf(entries, account, (date) => date.startsWith(year));
      writeOld(join(lake, 'pipelines/spending/transactions', account, `${year}.csv`), text);
    }
  }
  report(`First build of ${entries.length} transactions`, tarn(lake, 'run').ms);
}

/** Milliseconds from a click on `target` until the page has `count` matches of `selector`, and has painted them. */
async function untilShown(page: Page, target: Locator, selector: string, count: number): Promise<number> {
  await sleep(1000);
  const watching = await page.evaluateHandle(
    (wanted) => ({
      shown: new Promise<number>((resolve) => {
        const look = (start: number) =>
          document.querySelectorAll(wanted.selector).length === wanted.count
            ? setTimeout(() => resolve(performance.now() - start))
            : requestAnimationFrame(() => look(start));
        const begin = (event: Event) => requestAnimationFrame(() => look(event.timeStamp));
        addEventListener('click', begin, { capture: true, once: true });
      }),
    }),
    { selector, count },
  );
  await target.click();
  return watching.evaluate(({ shown }) => shown);
}

async function measure(page: Page): Promise<void> {
  const tab = (name: string) => page.getByRole('tab', { name, exact: true });
  const openOverview = async () => {
    await tab('Runs').click();
    return untilShown(page, tab('Spending'), '[aria-busy=false] [aria-hidden] svg:has(text)', 3);
  };
  await page.getByRole('region', { name: 'Net' }).waitFor();
  report('Overview of the last year', await median(5, openOverview));
  await page.getByRole('button', { name: /Period$/ }).click();
  await page.getByRole('option', { name: 'All time' }).click();
  report('Overview of all ten years', await median(5, openOverview), undefined, 'the goal is 300 ms');

  await tab('Review').click();
  const addRule = async () => {
    await page.getByRole('button', { name: 'Category of Two Herons' }).click();
    await page.getByRole('option', { name: 'Eating out' }).click();
    await page.getByText(/^Changes [\d,]+ transactions/).waitFor();
    const apply = page.getByRole('button', { name: 'Apply rule' });
    const taken = await untilShown(page, apply, 'table[aria-label=Merchants] tbody tr', 1);
    await page.getByRole('button', { name: 'Undo' }).click();
    return taken;
  };
  report('A new rule, until the list shows it', await median(5, addRule), undefined, 'the goal is 1000 ms');
}

fillLake();
const server = spawn(process.execPath, [packagePath('bin/tarn.js'), 'serve', '--port', '0', '--lake', lake]);
const browser = await chromium.launch({ executablePath: browserPath, args: ['--disable-gpu'] });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' });
  await page.goto(/http:\S+/.exec(String(await once(server.stdout, 'data')))![0]);
  await measure(page);
} finally {
  await browser.close();
  server.kill();
  await once(server, 'exit');
}
