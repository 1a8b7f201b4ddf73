import { describe, expect, test } from 'vitest';
import { LAYOUTS } from '../bank/support.ts';
import { bankLake, withBalances } from '../statements/bank-lake.ts';
import { noBrowser, startApp } from '../support/app.ts';

const layout = (name: string) => LAYOUTS.find((each) => each.name === name).bytes;

describe.skipIf(noBrowser)('the Statements tab', () => {
  test('answers a question, accounts for lines, corrects a reading, and reshapes accounts', async () => {
    const bank = bankLake();
    const app = await startApp({ lake: bank.path });
    const { page } = app;
    const look = async (name: string) => {
      await app.checkAccessibility();
      await app.screenshot(`statements-${name}`);
      await app.screenshot(`statements-${name}-dark`, { dark: true, width: 760 });
    };
    const press = (name: string) => page.getByRole('button', { name, exact: true }).click();
    const choose = async (account: string, item: string) => {
      await press(`Menu of ${account}`);
      await page.getByRole('menuitem', { name: item }).click();
    };
    await page.getByRole('tab', { name: 'Statements' }).click();
    await page.getByText("Drop your bank's export here").waitFor();

    bank.put('hsbc/export.csv', layout('ask-headerless'));
    bank.put('nationwide.csv', layout('uk-nationwide'));
    bank.put('jan.csv', withBalances('2025-01-03,Rent,-900.00,100.00', '2025-01-28,Pay,2100.00,2200.00'));
    bank.put(
      'jan-feb.csv',
      withBalances('2025-01-28,Pay,2100.00,2200.00', '2025-02-23,<b>Cafe</b>,-3.80,2196.20'),
    );
    bank.put('apr.csv', withBalances('2025-04-03,Rent,-900.00,3700.50', '2025-04-28,Pay,2100.00,5800.50'));
    await page.getByText(/Gap, Feb 23, 2025 – Apr 3, 2025.*\+2,404\.30/).waitFor();
    await page.getByRole('button', { name: 'Day first' }).waitFor();
    await look('question');
    await press('Day first');
    await page.getByText('9 new').waitFor();

    await page.getByRole('link', { name: 'jan.csv' }).click();
    await page.getByText('line 2 of jan-feb.csv').waitFor();
    await press('All statements');
    await page.getByRole('link', { name: 'nationwide.csv' }).click();
    await page.getByText('The transactions add up').waitFor();
    await look('file');
    await press('Forget…');
    await press('Forget');
    await press('Count again');

    await page.getByRole('link', { name: 'export.csv' }).click();
    await press('Correct reading…');
    await page.getByRole('button', { name: /Dates/ }).click();
    await page.getByRole('option', { name: 'Month first' }).click();
    await page.getByRole('table', { name: 'Preview' }).getByText('Feb 1, 2025').waitFor();
    await look('correct');
    await press('Save');
    await page.getByRole('table', { name: 'Lines' }).getByText('Feb 1, 2025').waitFor();
    await press('All statements');

    await choose('Account 1', 'Rename…');
    await page.getByLabel('Name', { exact: true }).fill('Joint');
    await page.keyboard.press('Enter');
    await choose('Joint', 'Split…');
    await page.getByRole('dialog').getByText('apr.csv').click();
    await page.getByRole('combobox', { name: 'Move to' }).fill('Savings');
    await look('split');
    await press('Move');
    await page.getByText('Moved to Savings').waitFor();
    expect(await bank.accounts()).toEqual(expect.arrayContaining(['Joint', 'Savings']));
    await choose('Savings', 'Merge into…');
    await press('Merge');
    await page.getByText(/Merged into/).waitFor();
    expect(await bank.accounts()).not.toContain('Savings');
  });

  test('leads from the problem of a held file to the correction of its reading', async () => {
    const bank = bankLake();
    bank.put(
      'card.csv',
      'Date,Description,Amount\n2025-01-03,Rent,-900.00\n2025-01-05,Bus,-2.00\n2025-01-06,Tea,n.n.\n',
    );
    const { page } = await startApp({ lake: bank.path });
    await page.getByRole('button', { name: 'Fix or skip…' }).click();
    await page.getByRole('button', { name: 'Correct reading…' }).click();
    await page.getByRole('heading', { name: 'Correct the reading of card.csv' }).waitFor();
    expect(await page.getByRole('dialog').count()).toBe(1);
  });
});
