// How quickly the editor answers, through a browser, over one large CSV file and a lookup of 1,000 rules.
// Run `npm run build`, then `npx node tests/bench/preview.ts [ROWS]`.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { chromium, type Page } from 'playwright-core';
import { quoteText } from '../../src/main/engine/compile/quote.ts';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import { SHOP } from '../editor/shop.ts';
import { browserPath } from '../support/app.ts';

const ROWS = Number(process.argv[2] ?? 10_000_000);
const TURNS = 9;

const lake = mkdtempSync(join(tmpdir(), 'tarn-bench-'));
const command = (...args: string[]) => [packagePath('bin/tarn.js'), ...args, '--lake', lake];

async function fillLake(): Promise<void> {
  const folder = join(lake, 'pipelines/shop/orders');
  mkdirSync(folder, { recursive: true });
  const rows = Array.from({ length: 1000 }, (_, rule) => ({
    input_patterns: [`item ${rule} `],
    output: `kind ${rule}`,
  }));
  const config = { ...SHOP, lookup_mappings: [{ ...SHOP.lookup_mappings[0], rows }] };
  writeFileSync(join(folder, '../pipeline.json'), JSON.stringify(config, null, 2));
  const duck = await DuckDBInstance.create();
  await (
    await duck.connect()
  ).run(`
    COPY (SELECT 'item ' || range % 1000 || ' of ' || range AS item, (400 + range % 9973) * 0.01 AS price, range % 7 AS "Units Sold"
          FROM range(${ROWS})) TO ${quoteText(join(folder, 'orders.csv'))}`);
  duck.closeSync();
  spawnSync(process.execPath, command('run'), { stdio: ['ignore', 'ignore', 'inherit'] });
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

async function report(what: string, measure: (turn: number) => Promise<number>): Promise<void> {
  const taken = [];
  for (let turn = 0; turn < TURNS; turn++) taken.push(Math.round(await measure(turn)));
  taken.sort((a, b) => a - b);
  console.log(`${what}: median ${taken[TURNS >> 1]} ms, worst ${taken.at(-1)} ms of ${TURNS}`);
}

async function measure(page: Page): Promise<void> {
  const preview = (text: string, act: () => Promise<unknown>) =>
    timeUntil(page, '[aria-label="Live preview"]', text, act);
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });
  const click = (name: RegExp) => page.getByRole('button', { name }).click();

  const opening = await preview('item 0 of 0', () => page.getByRole('tab', { name: 'Editor' }).click());
  console.log(`Opening the editor, to the first rows: ${Math.round(opening)} ms`);
  await report('A formula, to its rows', (turn) =>
    preview(`item 0 of 0 #${turn}`, () => field('Formula of item').fill(`concat(item, " #${turn}")`)),
  );

  await click(/^Lookup kinds/);
  await report("A rule's output, to its rows", (turn) =>
    preview(`other ${turn}`, () => field('Output of rule 1').fill(`other ${turn}`)),
  );
  await report('A tried value, to its answer', (turn) =>
    timeUntil(page, '[aria-label="Result"]', `kind ${turn + 1},`, () =>
      field('Try a value').fill(`item ${turn + 1} x`),
    ),
  );
  await report('A key in a form, to the next frame', (turn) =>
    timeUntil(page, '[aria-label="Form"] h2', `name ${turn}`, () => field('Name').fill(`name ${turn}`)),
  );

  await click(/^Promotion big/);
  await click(/^1 Filter/);
  await report("A step's condition, to its rows", (turn) =>
    preview(`of ${200 * (turn + 1)}`, () => field('Condition').fill(`price >= ${4 + 2 * (turn + 1)}`)),
  );
}

try {
  await fillLake();
  const server = spawn(process.execPath, command('serve', '--port', '0'));
  const browser = await chromium.launch({ executablePath: browserPath, args: ['--disable-gpu'] });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    await page.goto(/http:\S+/.exec(String(await once(server.stdout, 'data')))![0]);
    console.log(`${ROWS.toLocaleString('en')} rows`);
    await measure(page);
  } finally {
    await browser.close();
    server.kill();
    await once(server, 'exit');
  }
} finally {
  rmSync(lake, { recursive: true, force: true });
}
