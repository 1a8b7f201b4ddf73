import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { makeLake } from '../support/lake.ts';
import { spendingLake } from './spending-lake.ts';

const BANKS = {
  'Checking/a.csv': [
    '2026-01-14,TRANSFER A,-500.00',
    '2026-01-15,TRANSFER B,-500.00',
    '2026-01-15,TRANSFER C,-500.00',
    '2026-01-20,CHASE CREDIT CRD AUTOPAY,-321.09',
    '2026-01-21,SAFEWAY 12,-60.00',
    '2026-01-22,WRENFOLD SUPPLY,-75.00',
    '2026-01-23,ZELLE TO SAM,-40.00',
    '2026-01-24,TRANSFER ABROAD,-90.00',
    '2026-01-25,TRANSFER LATE,-11.00',
    '2026-01-26,TRANSFER OUT,-13.00',
    '2026-01-27,TRANSFER BACK,13.00',
  ],
  'Savings/a.csv': [
    '2026-01-15,TRANSFER X,500.00',
    '2026-01-16,TRANSFER Y,500.00',
    '2026-01-21,TRANSFER FROM AUNT MAUD,60.00',
    '2026-01-23,ZELLE FROM KIM,40.00',
    '2026-02-25,TRANSFER LATER,11.00',
  ],
  'Visa/a.csv': ['2026-01-19,Payment Thank You,321.09', '2026-01-22,QUILLON REFUND,75.00'],
  'Euro/a.csv': ['2026-01-24,TRANSFER IN,90.00,EUR'],
};

test('only sure transfers are paired, each row once; doubtful ones are offered', async () => {
  const home = await spendingLake(BANKS);
  expect(home.firstRun.problems).toEqual([]);
  const pairs = await home.pairs();
  expect(pairs[0]).toBe('CHASE CREDIT CRD AUTOPAY > Payment Thank You');
  expect(
    pairs
      .slice(1)
      .join(' ')
      .match(/\b[A-Z]\b/g)
      .toSorted()
      .join(''),
  ).toBe('BCXY');
  const { doubtful } = await home.call('spending.review');
  expect(doubtful.map(({ sent, received }) => [sent.description, received.description])).toEqual([
    ['ZELLE TO SAM', 'ZELLE FROM KIM'],
  ]);
  const shown = await home.overview();
  expect([shown.Income[0][0], shown.Spending[0][0]]).toEqual([199, 789]);
});

test('the user pairs, refuses and unpairs, and a rebuild remembers', async () => {
  const home = await spendingLake(BANKS);
  const set = async (sent: string, received: string, paired: boolean) =>
    home.call('spending.setPair', {
      sent: (await home.find(sent)).id,
      received: (await home.find(received)).id,
      paired,
    });
  const late = await home.find('2026-01-25');
  expect(await home.call('spending.partners', { id: late.id })).toMatchObject([
    { description: 'TRANSFER LATER' },
  ]);

  await set('2026-01-25', 'TRANSFER LATER', true);
  await set('2026-01-14', '2026-01-16', true);
  await set('AUTOPAY', 'Thank You', false);
  await set('ZELLE TO', 'ZELLE FROM', false);
  await home.run({ full: true });

  expect(await home.pairs()).toEqual([
    'TRANSFER A > TRANSFER Y',
    expect.stringMatching(/^TRANSFER [BC] > TRANSFER X$/),
    'TRANSFER LATE > TRANSFER LATER',
  ]);
  expect((await home.call('spending.review')).doubtful).toEqual([]);
  expect((await home.find('2026-01-16')).partner).toMatchObject({ account: 'Checking', date: '2026-01-14' });
});

test('the last pair can be undone, which leaves the table empty', async () => {
  const home = await spendingLake({
    'Checking/a.csv': ['2026-01-14,TO SAVINGS,-5.00'],
    'Savings/a.csv': ['2026-01-14,DEPOSIT,5.00'],
  });
  const { id, partner } = await home.find('TO SAVINGS');
  await home.call('spending.setPair', { sent: id, received: partner.id, paired: false });
  expect(await home.pairs()).toEqual([]);
  expect((await home.overview()).Spending).toEqual([[5, null]]);
});

test('pair_off keeps the rows that a walk in order would', async () => {
  const side = fc.option(fc.nat(400), { freq: 30 });
  const [rows] = await fc.sample(
    fc.array(fc.tuple(side, side, fc.nat(9)), { minLength: 1500, maxLength: 1500 }),
    {
      seed: 7,
      numRuns: 1,
    },
  );
  const schema = ['a', 'b', 'cost'].map((name) => ({ name, type: 'int64' }));
  const steps = [
    { type: 'pair_off', left_column: 'a', right_column: 'b', order_by: ['cost'], order_desc: true },
  ];
  const lake = makeLake(
    {
      version: 1,
      source_containers: [{ id: 'offers', path_prefix: 'in/', schema }],
      promotions: [{ dataset_id: 'd', conformed_table: 'pairs', source_table: 'offers', steps }],
    },
    { 'in/a.csv': ['a,b,cost', ...rows.map(String)].join('\n') },
  );
  const kept = [];
  for (const [a, b, cost] of rows.toSorted((one, other) => other[2] - one[2]))
    if (a !== null && b !== null && !kept.some((row) => row.a === a || row.b === b))
      kept.push({ a, b, cost });

  expect((await lake.run()).nodes[0].steps).toEqual([
    { type: 'pair_off', rows_in: 1500, rows_out: kept.length },
  ]);
  expect(await lake.query('FROM pairs')).toEqual(kept);
});
