import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadPipeline } from '../../src/main/engine/lake/pipelines.ts';
import { spendingLake } from './spending-lake.ts';

const CLEANED = [
  ['SQ *BLUE HERON COFFEE Oakland CA', 'Blue Heron Coffee', 'Eating out'],
  ['PURCHASE AUTHORIZED ON 03/14 WRENFOLD SUPPLY S384073 CARD 4412', 'Wrenfold Supply', 'Uncategorised'],
  ['CHECKCARD 0314 MARLOWBY DELI #0042 DENVER CO', 'Marlowby Deli', 'Eating out'],
  ['PAYPAL *TINDLEWICK 4029357733', 'Tindlewick', 'Uncategorised'],
  ['CARD PAYMENT TO THE OAK & IVY LTD ON 14-03-2026', 'The Oak & Ivy', 'Uncategorised'],
  ['Zettle_*Fennel Kitchen', 'Fennel Kitchen', 'Uncategorised'],
  ['Kartenzahlung Bäckerei Sonnfeld//Berlin/DE', 'Bäckerei Sonnfeld', 'Groceries'],
  ['CB PHARMACIE DU LAC 14/03', 'Pharmacie Du Lac', 'Health'],
  ['BEA NR:ZQ4417 24.08.25/10.13 Groente Knolrijk', 'Groente Knolrijk', 'Uncategorised'],
  ['/TRTP/SEPA INCASSO/NAME/Huize Elzenkade/EREF/886107457', 'Huize Elzenkade', 'Uncategorised'],
  ['Compra com Cartão - 26/08 07:21 Casa Açucenal', 'Casa Açucenal', 'Uncategorised'],
  ['Tankhof Ölbrück LASTSCHRIFT Kartenzahlung REF 8224', 'Tankhof Ölbrück', 'Uncategorised'],
  ['Tankhof Ölbrück Gutschrift Erstattung', 'Tankhof Ölbrück', 'Uncategorised'],
  ['PRELEVEMENT POUR: Régie Beauchêne SAS', 'Régie Beauchêne', 'Uncategorised'],
  ['Pagamento Visa Debit Calamaretto Rif. 542690263', 'Calamaretto', 'Uncategorised'],
  ['POS21FEB VIRIDIAN WORKS A/C12345', 'Viridian Works', 'Uncategorised'],
  ['VIRIDIAN WORKS/20417', 'Viridian Works', 'Uncategorised'],
  ['XXXX1234 QUILLON BOOKS', 'Quillon Books', 'Shopping'],
  ['AMZN Mktp UK*2K4LQ93Q0', 'Amazon', 'Shopping'],
  ['UBER *EATS PENDING', 'Uber Eats', 'Eating out'],
  ["SAINSBURY'S S/MKT", "Sainsbury's", 'Groceries'],
  ['TESCO PAYROLL', 'Tesco', 'Salary'],
  ['CURRENT AFFAIRS SHELLFISH', 'Current Affairs Shellfish', 'Uncategorised'],
  ['#1042', '#1042', 'Uncategorised'],
];

test('merchants are cleaned and categorised from the start, and the text stays', async () => {
  const home = await spendingLake({
    'a.csv': CLEANED.map(([text], year) => `${2000 + year}-03-14,${text},-5.00`),
  });
  const rows = await home.query('SELECT description, merchant, category FROM transactions ORDER BY date');
  expect(rows.map(Object.values)).toEqual(CLEANED);
});

const HERONS = [
  '2026-01-15,SQ *TWO HERONS 0041,-10.00',
  '2026-02-15,TWO HERONS,-20.00',
  '2026-02-16,TWO HERONS ANNEX,-45.00',
  '2026-02-17,STARBUCKS 114,-4.00',
];

test('a rule is previewed, applied, explained, suggested from and undone', async () => {
  const home = await spendingLake({ 'a.csv': HERONS });
  const config = () => readFileSync(join(home.path, 'pipelines/spending/pipeline.json'), 'utf8');
  const unknown = async () =>
    (await home.call('spending.review')).merchants.map(({ merchant, spent, suggestions }) => [
      merchant,
      spent,
      ...suggestions,
    ]);
  const before = loadPipeline(home.path, 'spending').config;
  expect(await unknown()).toEqual([
    ['Two Herons Annex', 45],
    ['Two Herons', 30],
  ]);

  const rule = { match: 'merchants', pattern: 'Two Herons', category: 'Birds "&" <more>' };
  expect((await home.call('spending.previewRule', rule)).total).toBe(2);
  expect(
    (await home.call('spending.previewRule', { ...rule, match: 'words', pattern: 'herons' })).total,
  ).toBe(3);
  expect(config()).not.toContain('Herons');

  const { previous } = await home.call('spending.setRule', rule);
  expect(await unknown()).toEqual([['Two Herons Annex', 45, rule.category]]);
  expect(await home.find('0041')).toMatchObject({
    category: rule.category,
    reason: { lookup: 'my_rules', pattern: 'Two Herons' },
  });
  expect(await home.call('spending.categories')).toContain(rule.category);

  await home.call('spending.setRule', { ...rule, category: previous });
  expect(await unknown()).toHaveLength(2);
  expect(loadPipeline(home.path, 'spending').config).toEqual(before);
});

test("an override beats the user's rule, which beats a starter rule", async () => {
  const home = await spendingLake({ 'a.csv': HERONS });
  const { id, reason } = await home.find('starbucks');
  expect(reason).toMatchObject({ lookup: 'starter_rules', pattern: 'STARBUCKS' });

  const rule = { match: 'merchants', pattern: 'starbucks', category: 'Coffee' };
  await home.call('spending.setRule', rule);
  expect((await home.find('starbucks')).category).toBe('Coffee');
  await home.call('spending.annotate', { id, category: 'Work' });
  expect(await home.find('starbucks')).toMatchObject({ category: 'Work', reason: { lookup: 'overrides' } });
  expect((await home.call('spending.previewRule', { ...rule, category: 'Treats' })).total).toBe(0);
  await home.call('spending.annotate', { id, category: null });
  expect((await home.find('starbucks')).category).toBe('Coffee');
});

test('an override and a note outlast a new export, a renamed account and a rebuild', async () => {
  const home = await spendingLake({ 'Card/b.csv': HERONS });
  const { id } = await home.find('annex');
  await home.call('spending.annotate', { id, category: 'Gifts', note: 'For "Mum"\nthanks' });
  expect(JSON.parse(readFileSync(join(home.path, 'pipelines/spending/overrides.json'), 'utf8'))).toEqual({
    [id]: 'Gifts',
  });

  home.put('Card/a.csv', [...HERONS.slice(1), '2026-03-20,ALDI,-7.00']);
  expect((await home.run()).counts).toMatchObject({
    files_read: 1,
    rows_in: 4,
    rows_out: 1,
    rows_deduped: 3,
  });
  const config = JSON.parse(readFileSync(join(home.path, 'pipelines/spending/pipeline.json'), 'utf8'));
  config.source_containers[0].accounts = { Card: 'Visa' };
  home.configure(config, 'spending');
  home.remove('warehouse');
  await home.run({ full: true });

  expect(
    await home.query('SELECT id, account, category, note FROM transactions WHERE note IS NOT NULL'),
  ).toEqual([{ id, account: 'Visa', category: 'Gifts', note: 'For "Mum"\nthanks' }]);
});

test('a rows file may be typed by hand, and one that cannot be read is named and kept', async () => {
  const home = await spendingLake({ 'a.csv': HERONS });
  const { id } = await home.find('annex');
  home.write('pipelines/spending/notes.json', `\uFEFF{ // mine\r\n "${id}": "Typed", }`);
  await home.run();
  expect((await home.find('annex')).note).toBe('Typed');

  home.write('pipelines/spending/notes.json', `{"${id}": 4}`);
  const problem = { code: 'config-rows-file', file: 'pipelines/spending/notes.json' };
  expect((await home.run()).problems).toMatchObject([problem]);
  await expect(home.call('spending.annotate', { id, note: 'New' })).rejects.toMatchObject({ problem });
});

test("a bank's file finds its folder though the pipeline has another source", async () => {
  const home = await spendingLake();
  const config = JSON.parse(readFileSync(join(home.path, 'pipelines/spending/pipeline.json'), 'utf8'));
  config.source_containers.unshift({
    id: 'budgets',
    path_prefix: 'budgets/',
    schema: [{ name: 'a', type: 'string' }],
  });
  home.configure(config, 'spending');
  home.write('may.csv', 'Date,Description,Amount\n2026-05-20,Tea,-3.50\n');
  const { files } = await home.call('files.add', { paths: [join(home.path, 'may.csv')] });
  expect(files).toEqual(['pipelines/spending/transactions/may.csv']);
});
