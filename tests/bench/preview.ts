// How quickly the editor answers, through a browser, over one large CSV file and a lookup of 1,000 rules.
// Run `npm run build`, then `npx node tests/bench/preview.ts [ROWS]`.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { quoteText } from '../../src/main/engine/compile/quote.ts';
import { SHOP } from '../editor/shop.ts';
import { outsideSql } from '../query/support/parquet.ts';
import { configure, report, reportTurns, scratch, tarn } from './support/measure.ts';
import { withServedPage } from './support/served-page.ts';

const ROWS = Number(process.argv[2] ?? 10_000_000);
const TURNS = 9;

const lake = scratch('lake');

async function fillLake(): Promise<void> {
  const folder = join(lake, 'pipelines/shop/orders');
  mkdirSync(folder, { recursive: true });
  const rows = Array.from({ length: 1000 }, (_, rule) => ({
    input_patterns: [`item ${rule} `],
    output: `kind ${rule}`,
  }));
  configure(lake, { ...SHOP, lookup_mappings: [{ ...SHOP.lookup_mappings[0], rows }] }, 'shop');
  await outsideSql(`
    COPY (SELECT 'item ' || range % 1000 || ' of ' || range AS item, (400 + range % 9973) * 0.01 AS price, range % 7 AS "Units Sold"
          FROM range(${ROWS})) TO ${quoteText(join(folder, 'orders.csv'))}`);
  tarn(lake, 'run');
}

/** Milliseconds in the page, from the last input or click of `act` to the frame in which `selector` holds `text`. */
async function timeUntil(
  page: Page,
  selector: string,
  text: string,
  act: () => Promise<unknown>,
): Promise<number> {
  const watch = await page.evaluateHandle(
    ([within, wanted]) => ({
      done: new Promise<number>((resolve, reject) => {
        setTimeout(reject, 20_000, new Error(`"${wanted}" never showed.`));
        let start = Number.NaN;
        for (const type of ['beforeinput', 'click'])
          addEventListener(type, ({ timeStamp }) => (start = timeStamp), true);
        const look = () =>
          start && document.querySelector(within)?.textContent.includes(wanted)
            ? resolve(performance.now() - start)
            : requestAnimationFrame(look);
        look();
      }),
    }),
    [selector, text],
  );
  await act();
  return watch.evaluate(({ done }) => done);
}

async function measure(page: Page): Promise<void> {
  const preview = (text: string, act: () => Promise<unknown>) =>
    timeUntil(page, '[aria-label="Live preview"]', text, act);
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });
  const click = (name: RegExp) => page.getByRole('button', { name }).click();

  const opening = await preview('item 0 of 0', () => page.getByRole('tab', { name: 'Editor' }).click());
  report('Opening the editor, to the first rows', opening);
  await reportTurns('A formula, to its rows', TURNS, (turn) =>
    preview(`item 0 of 0 #${turn}`, () => field('Formula of item').fill(`concat(item, " #${turn}")`)),
  );

  await click(/^Lookup kinds/);
  await reportTurns("A rule's output, to its rows", TURNS, (turn) =>
    preview(`other ${turn}`, () => field('Output of rule 1').fill(`other ${turn}`)),
  );
  await reportTurns('A tried value, to its answer', TURNS, (turn) =>
    timeUntil(page, '[aria-label="Result"]', `kind ${turn + 1},`, () =>
      field('Try a value').fill(`item ${turn + 1} x`),
    ),
  );
  await reportTurns('A key in a form, to the next frame', TURNS, (turn) =>
    timeUntil(page, '[aria-label="Form"] h2', `name ${turn}`, () => field('Name').fill(`name ${turn}`)),
  );

  await click(/^Promotion big/);
  await click(/^1 Filter/);
  await reportTurns("A step's condition, to its rows", TURNS, (turn) =>
    preview(`of ${200 * (turn + 1)}`, () => field('Condition').fill(`price >= ${4 + 2 * (turn + 1)}`)),
  );
}

await fillLake();
console.log(`${ROWS.toLocaleString('en')} rows`);
await withServedPage(lake, measure, ['--disable-gpu']);
