import type { Locator } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { ACCOUNTS, type Entry, exportOf, household, total } from '../spending/household.ts';
import { spendingLake } from '../spending/spending-lake.ts';
import { type App, dropFiles, noBrowser, startApp } from '../support/app.ts';
import { tarn } from '../support/cli.ts';
import { temporaryFolder } from '../support/folder.ts';

const dollars = (cents: number) =>
  (cents / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
const shows = (place: Locator, text: string) => place.getByText(text, { exact: true }).first().waitFor();

function screen(app: App) {
  const { page } = app;
  return {
    panel: (name: string) => page.getByRole('region', { name, exact: true }),
    press: (name: string | RegExp) => page.getByRole('button', { name, exact: true }).last().click(),
    tab: (name: string) => page.getByRole('tab', { name, exact: true }).click(),
    choose: async (select: RegExp, option: string) => {
      await page.getByRole('button', { name: select }).click();
      await page
        .getByRole('option', { name: option })
        .or(page.getByRole('menuitem', { name: option }))
        .click();
    },
    look: async (name: string) => {
      await app.checkAccessibility();
      await app.screenshot(`spending-${name}`);
      await app.screenshot(`spending-${name}-dark`, { dark: true, width: 700 });
    },
  };
}

/** Its dates can be read in two ways. Day first, they are in April and June. */
const WALLET =
  'Date,Description,Amount,Currency\n03/04/2026,KIOSK TAXI,-21.37,USD\n05/06/2026,ALDI 12,-8.05,USD\n';
const IN_WALLET = [
  { date: '2026-04-03', description: 'KIOSK TAXI', cents: -2137, kind: 'spending', category: 'Transport' },
  { date: '2026-06-05', description: 'ALDI 12', cents: -805, kind: 'spending', category: 'Groceries' },
] as Entry[];

describe.skipIf(noBrowser)('Spending', () => {
  test("goes from an empty lake, by files, a question and a rule, to the ledger's totals", async ({
    skip,
  }) => {
    const lake = temporaryFolder();
    await tarn(lake, ['init']);
    const app = await startApp({ lake });
    skip(app.host === 'desktop', 'A made-up drop has no path on the disk.');
    const { page } = app;
    const { panel, press, tab, choose, look } = screen(app);
    const banked = household();
    await shows(page.getByRole('main'), "Drop your bank's export here");

    const files = Object.fromEntries([
      ['wallet.csv', WALLET],
      ...ACCOUNTS.flatMap((account) => [
        [`${account} early.csv`, exportOf(banked, account, (date) => date < '2026-08')],
        [`${account} late.csv`, exportOf(banked, account, (date) => date >= '2026-06')],
      ]),
    ]);
    await dropFiles(page, files, 'Drop to add to Spending');
    await shows(panel('Net'), dollars(total(banked)));
    await page.getByRole('button', { name: 'Day first' }).waitFor();
    await look('question');
    await press('Day first');
    await shows(panel('Net'), dollars(total([...banked, ...IN_WALLET])));

    const isHerons = ({ description }: Entry) => description.includes('TWO HERONS');
    await tab('Review');
    await choose(/Choose the category of Two Herons/, 'Eating out');
    await shows(page.getByRole('dialog'), `Changes ${banked.filter(isHerons).length} transactions`);
    await look('rule');
    await press('Apply rule');
    await page
      .getByRole('button', { name: /Choose the category of Two Herons/ })
      .waitFor({ state: 'detached' });

    await tab('Spending');
    for (const [period, prefix] of [
      ['Last 12 months', '2026'],
      ['Apr 2026', '2026-04'],
    ]) {
      const ledger = [...banked, ...IN_WALLET].filter(({ date }) => date.startsWith(prefix));
      const spending = ledger.filter(({ kind }) => kind === 'spending');
      await choose(/Period$/, period);
      await shows(panel('Income'), dollars(total(ledger.filter(({ kind }) => kind === 'income'))));
      await shows(panel('Spending'), dollars(-total(spending)));
      const categories = Map.groupBy(spending, (entry) => (isHerons(entry) ? 'Eating out' : entry.category));
      expect((await panel('Categories').getByRole('listitem').allTextContents()).toSorted()).toEqual(
        [...categories].map(([name, rows]) => `${name} ${dollars(-total(rows))}`).toSorted(),
      );

      const meals = categories.get('Eating out');
      await panel('Categories').getByText('Eating out').click();
      await shows(page.getByRole('dialog'), `${meals.length} transactions · ${dollars(total(meals))}`);
      await shows(page.getByRole('dialog'), 'My rules: Two Herons');
      await press('Close');
    }
    await look('overview');
  });

  test('takes a note, an override, a pair and an undo, and leads from a bar to its rows', async () => {
    const payee = '<img src=x onerror=alert(1)>';
    const home = await spendingLake({
      'Checking/a.csv': [`2026-01-15,${payee},-30.00,USD`, '2026-01-23,ZELLE TO ME,-40.00,USD'],
      'Savings/a.csv': ['2026-01-23,ZELLE FROM ME,40.00,USD', '2026-01-28,WRENFOLD,-1.00,USD'],
    });
    const app = await startApp({ lake: home.path });
    const { page } = app;
    const { panel, press, tab, choose, look } = screen(app);
    await tab('Review');
    await shows(panel('Possible transfers'), 'ZELLE TO ME');
    await look('review');
    await press('Pair');
    await panel('Possible transfers').waitFor({ state: 'detached' });
    await choose(/Choose the category of Wrenfold/, 'Pets');
    await press('Apply rule');
    await page
      .getByRole('button', { name: /Choose the category of Wrenfold/ })
      .waitFor({ state: 'detached' });
    await press('Undo');
    await page.getByRole('button', { name: /Choose the category of Wrenfold/ }).waitFor();

    await tab('Transactions');
    await press(/onerror/i);
    await page.getByRole('textbox', { name: 'Note' }).fill('A present');
    await page.mouse.click(20, 700);
    await page.getByRole('combobox', { name: 'Category' }).fill(payee);
    await page.keyboard.press('Tab');
    await look('transaction');
    await press('Save');
    await shows(page.getByRole('row', { name: /A present/ }), 'Set by you');

    await tab('Spending');
    await shows(panel('Spending'), '$31.00');
    const bar = panel('Spending by month').locator('path[fill="#1391a5"]');
    await bar.hover();
    await panel('Spending by month').getByText(`Jan 2026 · ${payee}`).waitFor();
    expect(await page.getByRole('main').locator('img').count()).toBe(0);
    await page.mouse.down();
    await page.mouse.up();
    await shows(page.getByRole('dialog'), '1 transaction · -$30.00');
  });

  test('shows a rule where Review says that it is edited, and an empty table as empty', async () => {
    const home = await spendingLake({ 'Checking/a.csv': ['2026-01-28,WRENFOLD,-1.00,USD'] });
    const app = await startApp({ lake: home.path });
    const { page } = app;
    const { press, tab, choose } = screen(app);
    await tab('Review');
    await choose(/Choose the category of Wrenfold/, 'Pets');
    await press('Apply rule');
    await press('Edit my rules');
    await shows(page.getByRole('main'), 'Its rules are in its children, above.');
    await press('The merchant is');
    expect(await page.getByRole('textbox', { name: 'Output of rule 1' }).inputValue()).toBe('Pets');

    await page.getByRole('navigation').getByRole('link', { name: 'transfers' }).click();
    await shows(page.getByRole('main'), 'The pipeline has rows, but none for this table so far.');
  });

  test('finds a transaction by words in any order, and by its amount as it is shown', async () => {
    const home = await spendingLake({
      'Checking/a.csv': ['2026-01-05,CAFÉ WRENFOLD,-4.50,USD', '2026-01-15,LARCH COURT RENT,-1720.00,USD'],
      'Visa/a.csv': ['2026-01-28,CAFÉ WRENFOLD,-6.00,USD'],
    });
    const app = await startApp({ lake: home.path });
    await screen(app).tab('Transactions');
    for (const [search, found] of [
      ['wrenfold  cafe', '2 transactions · -$10.50'],
      ['visa cafe', '1 transaction · -$6.00'],
      ['$1,720.00', '1 transaction · -$1,720.00'],
      ['', '3 transactions · -$1,730.50'],
    ]) {
      await app.page.getByRole('searchbox').fill(search);
      await shows(app.page.getByRole('main'), found);
    }
  });

  test("keeps a payee's name text in the tooltip, legend and labels of every kind of chart", async () => {
    const payee = '<img src=x onerror=alert(1)>{a|b}';
    const home = await spendingLake({ 'Checking/a.csv': [`2026-01-15,${payee},-30.00,USD`] });
    const panels = [
      { type: 'bar', sql: 'SELECT description AS x, description, -amount FROM transactions' },
      { type: 'line', sql: 'SELECT description AS x, description, -amount FROM transactions' },
      { type: 'flow', sql: 'SELECT account, description, -amount FROM transactions' },
    ].map((panel) => ({ ...panel, title: panel.type, width: 12 }));
    home.write(
      'pipelines/spending/dashboards/payees.json',
      JSON.stringify({ version: 1, name: 'Payees', panels }),
    );
    const app = await startApp({ lake: home.path });
    const { panel, tab } = screen(app);
    await tab('Dashboards');

    for (const type of ['bar', 'line']) {
      await shows(panel(type).getByRole('listitem'), payee);
      await shows(panel(type).locator('svg'), payee);
      await panel(type).locator('[aria-hidden] path[fill^="#"]:visible').last().hover();
      await panel(type).getByText(`${payee} · ${payee}`).waitFor();
    }
    await shows(panel('flow').locator('svg'), `${payee.slice(0, 15)}…  30`);
    await panel('flow').locator('div > svg').hover();
    await panel('flow').getByText(`Checking → ${payee}`).waitFor();
    expect(await app.page.getByRole('main').locator('img').count()).toBe(0);
  });

  test('adds a console result to the retail dashboard, whose figures lead to their rows', async () => {
    const retail = await spendingLake({}, 'retail');
    await retail.run({ slug: 'retail_catalog' });
    await retail.run();
    const app = await startApp({ lake: retail.path });
    const { page } = app;
    const { panel, press, choose, look } = screen(app);

    await page.getByRole('link', { name: 'SQL console' }).click();
    await page
      .getByRole('textbox', { name: 'Query' })
      .fill('SELECT shop, count(*) FROM retail.sales GROUP BY 1');
    await press('Run');
    await press('Add to dashboard');
    await page.getByRole('textbox', { name: 'Title' }).fill('Sales by shop');
    await choose(/Show as/, 'Bars');
    await look('add-panel');
    await press('Add panel');
    await press('Show');
    await shows(panel('Sales by shop'), 'Market Hall');
    await look('retail');

    const [{ sales }] = await retail.query("SELECT count(*) AS sales FROM sales WHERE product = 'Down vest'");
    await panel('Products').getByText('Down vest').click();
    await page.getByLabel('Row count').getByText(JSON.stringify(sales)).waitFor();
    await app.screenshot('spending-retail-rows');
  });
});
