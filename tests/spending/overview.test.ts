import { describe, expect, test } from 'vitest';
import { resolvePeriod } from '../../src/shared/period.ts';
import { ACCOUNTS, closingCents, household, total } from './household.ts';
import { spendingLake } from './spending-lake.ts';

const cents = (amount: number) => Math.round(amount * 100);

describe('the sample', () => {
  const entries = household();

  test('has the figures of the ledger behind its files', async () => {
    const sample = await spendingLake({}, 'sample');
    expect(sample.firstRun).toMatchObject({
      status: 'completed',
      counts: { files_read: 3, rows_in: entries.length, rows_out: entries.length },
    });
    expect(await sample.pairs()).toHaveLength(entries.filter(({ kind }) => kind === 'transfer').length / 2);

    const shown = await sample.overview({ period: '6m' });
    const halves = [
      entries.filter(({ date }) => date >= '2026-07'),
      entries.filter(({ date }) => date < '2026-07'),
    ];
    const sums = (kind: string) => halves.map((half) => total(half.filter((entry) => entry.kind === kind)));
    expect(shown.Income[0].map(cents)).toEqual(sums('income'));
    expect(shown.Spending[0].map((amount) => -cents(amount))).toEqual(sums('spending'));

    const spent = Map.groupBy(
      halves[0].filter(({ kind }) => kind === 'spending'),
      ({ category }) => category,
    );
    expect(new Map(shown.Categories.map(([name, amount]) => [name, -cents(amount)]))).toEqual(
      new Map([...spent].map(([name, rows]) => [name, total(rows)])),
    );
    expect(shown['Balance by account'].map(([, , balance]) => cents(balance))).toEqual(
      ACCOUNTS.flatMap((account) =>
        ['07', '08', '09', '10', '11', '12'].map((month) =>
          closingCents(
            entries.filter(({ date }) => date <= `2026-${month}-31`),
            account,
          ),
        ),
      ),
    );
    expect(shown['Recurring payments']).toHaveLength(8);
    expect(shown['Recurring payments'].filter((row) => row[4] !== null)).toEqual([
      ['Larch Court Rent', 'Monthly', '2027-01-02', 1795, 75],
      ['Netflix', 'Monthly', '2027-01-05', 17.99, 2.5],
    ]);
  });
});

const AWKWARD = {
  'Checking/a.csv': [
    '2026-01-20,TESCO STORES 2041,-80.00,GBP',
    '2026-01-25,ACME PAYROLL,100.10,GBP',
    '2026-02-14,TESCO STORES 2041,12.50,GBP',
    '2026-02-15,ZARA 0021,30.00,GBP',
    '2026-02-16,WRENFOLD,-200.00,GBP',
    '2026-02-17,WRENFOLD,50.00,GBP',
    '2026-02-18,AUNT MAUD,25.00,GBP',
    '2026-02-19,INTEREST,-0.10,GBP',
    '2026-02-20,INTEREST,0.20,GBP',
    ...['RENT', 'GYM', 'VET', 'TAXI', 'HOTEL', 'CINEMA', 'BARBER', 'PUB'].map(
      (text) => `2026-02-21,${text},-1.01,GBP`,
    ),
  ],
  'Euro/a.csv': ['2026-02-22,LIDL 77,-33.33,EUR'],
};

test('money in is not a refund of what was paid in another currency', async () => {
  const home = await spendingLake({
    'Euro/a.csv': ['2026-01-05,WRENFOLD,-20.00,EUR'],
    'Checking/a.csv': ['2026-01-09,WRENFOLD,15.00,USD'],
  });
  const { Income, Spending } = await home.overview({ currency: 'USD' });
  expect([Income, Spending]).toEqual([[[15, null]], [[0, null]]]);
});

test('refunds reduce their category, and currencies stay apart', async () => {
  const home = await spendingLake(AWKWARD);
  const shown = await home.overview();
  expect([shown.Income, shown.Spending, shown.Net]).toEqual([
    [[125.3, null]],
    [[195.68, null]],
    [[-70.38, null]],
  ]);
  expect(shown.Categories).toEqual(
    expect.arrayContaining([
      ['Groceries', 67.5],
      ['Uncategorised', 150],
      ['Shopping', -30],
    ]),
  );
  expect((await home.overview({ currency: 'EUR' })).Spending).toEqual([[33.33, null]]);
  expect((await home.call('spending.transactions')).sums).toEqual([
    { currency: 'GBP', amount: -70.38 },
    { currency: 'EUR', amount: -33.33 },
  ]);
});

test.for([{}, { period: '2026-02', category: 'Groceries', account: 'Checking' }])(
  'every figure is the sum of the transactions that it leads to, with filters %j',
  async (chosen) => {
    const home = await spendingLake(AWKWARD);
    const { panels, params } = await home.call('dashboards.run', { id: 'overview', chosen });
    for (const [panel, { type, title, columns, rows, problem }] of panels.entries()) {
      expect(problem).toBeUndefined();
      for (const row of rows.length > 6 ? [...rows.slice(0, 3), ...rows.slice(-3)] : rows) {
        const picked = Object.fromEntries(columns.map(({ name }, index) => [name, row[index]]));
        const { sums } = await home.call('spending.transactions', {
          figure: { panel, params: { ...params, ...picked } },
        });
        const figure = type === 'number' ? row[0] : row.at(-1);
        expect(Math.abs(sums[0]?.amount ?? 0), `${title}: ${row}`).toBe(Math.abs(figure));
      }
    }
    const flows = panels.find(({ type }) => type === 'flow').rows;
    expect(
      flows.map(([source]) => source).filter((name) => flows.some(([, target]) => target === name)),
    ).toEqual(flows.flatMap(([source]) => (source === 'Money in' ? source : [])));
  },
);

test('what stopped, or comes at no steady price, is not recurring', async () => {
  const monthly = (text: string, ...amounts: number[]) =>
    amounts.map((amount, month) => `2026-0${month + 1}-28,${text},-${amount}.00`);
  const home = await spendingLake({
    'a.csv': [
      ...monthly('HULU', 8, 8, 8),
      ...monthly('ALDI', 20, 95, 41, 130, 60, 18),
      ...monthly('ADOBE', 9, 9, 9, 9, 9, 14),
    ],
  });
  expect((await home.overview())['Recurring payments']).toEqual([['Adobe', 'Monthly', '2026-07-28', 14, 5]]);
});

test.for([
  ['3m', '2024-01-01', '2024-03-31', { from: '2023-10-01', to: '2023-12-31' }],
  ['2024-03', '2024-03-01', '2024-03-31', { from: '2024-02-01', to: '2024-02-29' }],
  ['2024', '2024-01-01', '2024-12-31', null],
  ['2024-02-10..2024-02-19', '2024-02-10', '2024-02-19', { from: '2024-01-31', to: '2024-02-09' }],
  ['all', '2023-06-20', '2024-03-15', null],
  ['2024-02-30..2024-03-01', '2023-04-01', '2024-03-31', null],
])('the period %s', ([id, from, to, previous]) => {
  expect(resolvePeriod(id, { from: '2023-06-20', to: '2024-03-15' })).toMatchObject({ from, to, previous });
});
