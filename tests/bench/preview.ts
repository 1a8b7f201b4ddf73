// How quickly the editor answers, through a browser, over one large CSV file and a lookup of 1,000 rules.
// Run `npm run build`, then `npx node tests/bench/preview.ts [FOLDER]`. A lake in FOLDER is kept and used again.
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { quoteText } from '../../src/main/engine/compile/quote.ts';
import { SHOP } from '../editor/shop.ts';
import { outsideSql } from '../query/support/parquet.ts';
import { configure, report, reportTurns, scratch, tarn } from './support/measure.ts';
import { untilShown, withServedPage } from './support/served-page.ts';

const ROWS = 10_000_000;
const TURNS = 9;

const lake = process.argv[2] ?? scratch('lake');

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

async function measure(page: Page): Promise<void> {
  const timeUntil = (selector: string, text: string, act: () => Promise<unknown>) =>
    untilShown(page, { selector, text }, act);
  const preview = (text: string, act: () => Promise<unknown>) =>
    timeUntil('[aria-label="Live preview"]', text, act);
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });
  const click = (name: RegExp) => page.getByRole('button', { name }).click();

  await sleep(3000);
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
    timeUntil('[aria-label="Result"]', `kind ${turn + 1},`, () =>
      field('Try a value').fill(`item ${turn + 1} x`),
    ),
  );
  await reportTurns('A key in a form, to the next frame', TURNS, (turn) =>
    timeUntil('[aria-label="Form"] h2', `name ${turn}`, () => field('Name').fill(`name ${turn}`)),
  );

  await click(/^Promotion big/);
  await click(/^1 Filter/);
  await reportTurns("A step's condition, to its rows", TURNS, (turn) =>
    preview(`of ${200 * (turn + 1)}`, () => field('Condition').fill(`price >= ${4 + 2 * (turn + 1)}`)),
  );
}

if (!existsSync(join(lake, 'warehouse'))) await fillLake();
await withServedPage(lake, measure);
