import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { ORDERS, SHOP } from '../editor/shop.ts';
import { noBrowser, startApp } from '../support/app.ts';
import { temporaryFolder } from '../support/folder.ts';
import { makeLake } from '../support/lake.ts';

const PATIENCE = { timeout: 30_000 };

function fileOf(name: string, content: string): string {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, content);
  return path;
}

async function openEditor(config: object = SHOP) {
  const lake = makeLake(undefined, { 'pipelines/shop/orders/may.csv': ORDERS });
  lake.configure(config, 'shop');
  const app = await startApp({ lake: lake.path });
  const { page } = app;
  const path = join(lake.path, 'pipelines/shop/pipeline.json');
  const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true });
  const field = (name: string) => page.getByRole('textbox', { name, exact: true });
  const preview = page.getByRole('region', { name: 'Live preview' });
  await page.getByRole('tab', { name: 'Editor' }).click();
  return {
    page,
    host: app.host,
    checkAccessibility: () => app.checkAccessibility(),
    button,
    field,
    preview,
    text: () => readFileSync(path, 'utf8'),
    editOutside: (from: string, to: string) =>
      writeFileSync(path, readFileSync(path, 'utf8').replace(from, to)),
    select: (node: string) => button(new RegExp(`^${node} `)).click(),
    shows: (value: string) => preview.getByText(value, { exact: true }).first().waitFor(),
    holds: (input: Locator, value: string) => expect.poll(() => input.inputValue(), PATIENCE).toBe(value),
    choose: async (trigger: Locator, option: string | RegExp) => {
      await trigger.click();
      await page
        .getByRole('option', { name: option })
        .or(page.getByRole('menuitem', { name: option }))
        .click();
    },
    save: async () => {
      await page.keyboard.press('ControlOrMeta+S');
      await page.getByText('Saved', { exact: true }).waitFor();
      return JSON.parse(readFileSync(path, 'utf8'));
    },
  };
}

describe.skipIf(noBrowser)('the pipeline editor', { timeout: 120_000 }, () => {
  test('a formula is typed, previewed and saved, and the table follows', async () => {
    const { page, button, field, shows, choose, select, text, save, checkAccessibility } = await openEditor();
    const before = text();
    await shows('Green tea');
    await button(/^Table orders 4 rows/).waitFor();

    await field('Formula of item').fill('upper(item');
    await page.getByText('This ( is never closed.').waitFor();
    await checkAccessibility();
    await select('Source raw');
    await button('Cancel').click();
    await field('Formula of item').fill('upper(item)');
    await shows('GREEN TEA');
    expect(text()).toBe(before);

    await choose(button('Add a column'), 'A new formula');
    await field('Name of column 4').fill('total');
    await field('Formula of total').fill('');
    await page.keyboard.type('price * Uni');
    await page.getByRole('option', { name: /Units Sold/ }).click();
    await button(/decimal Type of total/).waitFor();
    await shows('24.00');

    await button(/^Move total/).press('ArrowUp');
    await button('Move total, 3 of 4').waitFor();
    await button('Undo').click();
    await button('Move total, 4 of 4').waitFor();
    const saved = await save();
    expect(saved.analytic_tables[0].schema.at(-1)).toMatchObject({ name: 'total', type: 'decimal' });
    expect(text().split('"mappings"')[0]).toBe(before.split('"mappings"')[0]);
  });

  test('a thousand rules are pasted, tried and edited', async () => {
    const { page, field, shows, select, holds, save, checkAccessibility } = await openEditor();
    await select('Lookup kinds');
    const rows = Array.from({ length: 1000 }, (_, index) =>
      index === 900 ? 'soap, gel\tBath' : `item ${index}!\tOther`,
    );
    await field('Patterns of rule 2').evaluate((input, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', pasted);
      input.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    }, rows.join('\r\n'));
    await shows('Bath');

    await field('Try a value').fill('Shower GEL');
    await page.getByText('Gives Bath, by rule 903.').waitFor();
    expect(await page.getByRole('group', { name: 'Rules' }).getByRole('textbox').count()).toBeLessThan(100);
    await field('Output of rule 903').fill('Washing');
    await shows('Washing');
    await checkAccessibility();
    await page.keyboard.press('Alt+ArrowUp');
    await holds(field('Patterns of rule 902'), 'soap, gel');

    await field('Id').fill('groups');
    const saved = await save();
    expect(saved.lookup_mappings[0].rows[901]).toEqual({
      input_patterns: ['soap', 'gel'],
      output: 'Washing',
    });
    expect(saved.mappings[0].columns[2].expr.lookup_id).toBe('groups');
  });

  test('steps are added, previewed one by one and reordered; nodes come, move and go', async () => {
    const { page, button, field, preview, shows, choose, select, save, checkAccessibility } =
      await openEditor();
    await button(/^Table orders 4 rows/).waitFor();
    await select('Promotion big');
    await choose(button(/Add a step/), /^Add column/);
    await page.getByRole('combobox', { name: 'Column', exact: true }).fill('loud');
    await field('Expression').fill("concat(item, '!')");
    await shows('Rye bread!');
    await checkAccessibility();

    await button(/^Move Add column/).dragTo(button(/^Move Filter/));
    await preview.getByText('4 rows of the promotion big, after step 1').waitFor();
    await button(/^2 Filter/).click();
    await preview.getByText('3 rows of the promotion big, after step 2').waitFor();

    const keys = page.getByRole('combobox', { name: 'Merge keys' });
    const loud = page.getByRole('option', { name: 'loud' });
    // The new column is offered a moment after the step that makes it.
    await expect.poll(() => keys.click().then(() => loud.count()), PATIENCE).toBe(1);
    await loud.click();
    await keys.fill('item');
    await keys.press('Enter');
    await keys.press('Escape');

    await choose(button('Add node'), 'Source');
    await page.locator('input[type=file]').setInputFiles(fileOf('shelves.csv', 'Shelf,Depth\nA,3\n'));
    await button('Remove Shelf').waitFor();
    await choose(button('Add node'), 'Mapping');
    await field('Formula of Shelf').waitFor();
    await button('Remove this mapping').click();
    await select('Table new_table');
    await button('Remove this table').click();
    await select('Source new_source');
    await button('Remove this source').click();
    await button(/^Source raw/).hover();
    await page.mouse.down();
    await page.mouse.move(300, 200, { steps: 4 });
    await page.mouse.up();

    const saved = await save();
    expect(saved.promotions[0]).toMatchObject({
      merge_keys: ['loud', 'item'],
      steps: [{ column: 'loud' }, { type: 'filter' }],
    });
    expect(Object.keys(saved.layout).sort()).toEqual([
      'big',
      'big_orders',
      'clean',
      'kinds',
      'orders',
      'raw',
    ]);
  });

  test('a problem leads to its field, and the JSON has completion, help and marks', async () => {
    const mappings = [{ ...SHOP.mappings[0], source_container_id: 'rae' }];
    const { page, button, field, save, checkAccessibility } = await openEditor({ ...SHOP, mappings });
    await page.getByRole('tab', { name: 'Overview' }).click();
    await button('Show in config').first().click();
    await page.locator('[data-pointer="/mappings/0/source_container_id"] input:focus').waitFor();

    await page.getByRole('radio', { name: 'JSON' }).click();
    const mark = page.locator('.cm-lintRange-error');
    await mark.getByText('"rae"').hover();
    await page.locator('.cm-tooltip').getByText('Did you mean "raw"?').waitFor();
    await page.locator('.cm-tooltip').getByText('The source to read.').waitFor();
    await checkAccessibility();

    await page.keyboard.press('Shift+End');
    await page.keyboard.type('"source_con');
    await page.getByText('Mend the JSON to use the forms').waitFor();
    await page.getByRole('option', { name: 'source_container_id' }).click();
    await page.keyboard.type('raw');
    await expect.poll(() => page.getByRole('list', { name: 'Problems' }).count(), PATIENCE).toBe(0);
    await page.getByRole('radio', { name: 'Forms' }).click();
    await field('Formula of kind').waitFor();
    expect(await save()).toEqual(SHOP);
  });

  test('outside edits are picked up and never overwritten, and an earlier version comes back', async () => {
    const { page, button, field, holds, text, editOutside, save, checkAccessibility } = await openEditor();
    await field('Name').fill('Mine');
    editOutside('"name": "Shop"', '"name": "Corner shop"');
    await page.getByRole('heading', { name: 'Corner shop' }).waitFor();
    await page.getByRole('tab', { name: 'Runs' }).click();
    await button('Cancel').click();
    expect(await save()).toMatchObject({ name: 'Corner shop', mappings: [{ name: 'Mine' }] });

    await field('Name').fill('Mine again');
    editOutside('"Mine"', '"Theirs"');
    await button('Compare').waitFor();
    await button('Save').click();
    await page.getByText('First choose between your edits').waitFor();
    expect(text()).toContain('"Theirs"');
    await button('Keep mine').click();
    expect((await save()).mappings[0].name).toBe('Mine again');

    await button('Earlier versions').click();
    await page.locator('.cm-changedLine').getByText('Theirs').waitFor();
    await checkAccessibility();
    await button('Restore this version').click();
    await holds(field('Name'), 'Theirs');
    await save();
  });

  test('a pipeline is made from a file, renamed, duplicated, exported and imported', async () => {
    const feed = {
      id: 'rates',
      connector: { type: 'json', config: { url: 'https://rates.example/' } },
      targetStore: 'rates',
    };
    const { page, host, button, field, shows, choose, checkAccessibility } = await openEditor();
    const dialog = page.getByRole('dialog');
    const heading = (name: string) => page.getByRole('heading', { name, level: 1, exact: true }).waitFor();
    const give = (name: string, content: string) =>
      dialog.locator('input[type=file]').setInputFiles(fileOf(name, content));
    const menu = button('Pipeline menu');

    await button('New pipeline').click();
    await give('export.csv', readFileSync('tests/fixtures/banks/layouts/uk-monzo/export.csv', 'utf8'));
    await dialog.getByRole('radio', { name: /^The file as it is/ }).waitFor();
    expect(await dialog.getByRole('radio', { name: /^Spending/ }).isChecked()).toBe(true);
    await give('stock.csv', 'Part,Unit Price\n00123,4.5\n');
    await dialog.getByRole('row', { name: 'unit_price decimal 4.5' }).waitFor();
    await checkAccessibility();
    await button('Create').click();
    await shows('00123');

    await choose(menu, 'Rename…');
    await dialog.getByRole('textbox').fill('Parts');
    await page.keyboard.press('Enter');
    await heading('Parts');
    await choose(menu, 'Duplicate…');
    await button('Duplicate').click();
    await heading('Parts copy');

    // The desktop app asks where to keep the file in a native dialog, which a test cannot answer.
    if (host === 'browser') {
      const [download] = await Promise.all([
        page.waitForEvent('download'),
        choose(menu, 'Export as a file…'),
      ]);
      expect(JSON.parse(readFileSync(await download.path(), 'utf8')).config.name).toBe('Parts copy');
    }
    await button('New pipeline').click();
    await button('Import a pipeline…').click();
    await page.getByRole('heading', { name: 'Import a pipeline' }).waitFor();
    await give(
      'rates.tarn.json',
      JSON.stringify({ tarn_pipeline: 1, slug: 'rates', config: { version: 1, imports: [feed] } }),
    );
    await dialog.getByText('rates.example').waitFor();
    await checkAccessibility();
    await field('Name').fill('Rates');
    await button('Import').click();
    await heading('Rates');
  });
});
