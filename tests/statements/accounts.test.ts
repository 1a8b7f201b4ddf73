import { describe, expect, test } from 'vitest';
import { bankLake, csv, withBalances } from './bank-lake.ts';

const FEE = '2026-03-15,MONTHLY FEE,-12.00';
const VISA = [
  '2026-03-02,Grocer,-47.18',
  '2026-03-11,Cafe,-3.80',
  FEE,
  '2026-03-19,Books,-18.99',
  '2026-03-28,Grocer,-51.67',
];
const AMEX = [
  '2026-03-03,Pharmacy,-23.15',
  '2026-03-13,Hardware,-140.25',
  FEE,
  '2026-03-18,Transit,-2.90',
  '2026-03-27,Florist,-31.00',
];

async function lakeOf(files: Record<string, string>) {
  const bank = bankLake();
  for (const [name, text] of Object.entries(files)) await bank.drop(name, text);
  return bank;
}

const numbered = (number: string, rows: string[]) =>
  ['Date,Description,Amount,Account Number', ...rows.map((row) => `${row},${number}`)].join('\n');
const withIds = (...rows: string[]) => ['Date,Description,Amount,Transaction ID', ...rows].join('\n');

describe('what tells accounts apart', () => {
  test.each([
    ['subfolders', { 'a/x.csv': csv(...VISA), 'b/2026/x.csv': csv(...VISA) }, ['a', 'b'], 10],
    [
      'numbers',
      { 'a.csv': numbered('44170091', VISA), 'b.csv': numbered('44170092', VISA) },
      ['44170091', '44170092'],
      10,
    ],
    [
      'numbers, in a folder named for the bank',
      { 'rbc/a.csv': numbered('44170091', VISA), 'rbc/b.csv': numbered('44170092', AMEX) },
      ['rbc'],
      10,
    ],
    [
      'balances',
      { 'a.csv': withBalances(`${FEE},88.00`), 'b.csv': withBalances(`${FEE},488.00`) },
      ['Account 1', 'Account 2'],
      2,
    ],
    [
      'a quiet card that shares only its fee',
      { 'a.csv': csv(...VISA), 'b.csv': csv(FEE, '2026-03-30,Florist,-31.00') },
      ['Account 1', 'Account 2'],
      7,
    ],
    [
      'not a named folder beside the same rows',
      { 'a.csv': csv(...VISA), 'visa/b.csv': csv(...VISA.slice(1)) },
      ['visa'],
      5,
    ],
  ])('%s', async (_, files, accounts, rows) => {
    const bank = await lakeOf(files);
    expect(await bank.accounts()).toEqual(accounts);
    expect(await bank.rows()).toHaveLength(rows);
  });

  test.each([
    ['a filtered export', ['2026-03-02,Grocer,-47.18', '2026-03-28,Grocer,-51.67'], 5],
    [
      'an export that begins with a purchase posted late',
      ['2026-03-08,Hotel,-95.00', ...VISA.slice(3), '2026-04-02,Cafe,-3.80'],
      7,
    ],
  ])('not %s', async (_, rows, count) => {
    const bank = await lakeOf({ 'a.csv': csv(...VISA), 'b.csv': csv(...rows) });
    expect([await bank.accounts(), (await bank.rows()).length]).toEqual([['Account 1'], count]);
  });

  test('two cards paid off on one day, of which one overwrites the other', async () => {
    const bank = await lakeOf({ 'export.csv': csv(...VISA, '2026-03-30,Payment,250.00') });
    await bank.drop('export.csv', csv('2026-03-28,Florist,-31.00', '2026-03-30,Payment,90.00'));
    expect(await bank.rows()).toHaveLength(8);
  });

  test('a later file corrects a guess, and doubles nothing', async () => {
    const april = ['2026-04-04,Garage,-80.00', '2026-04-09,Bakery,-6.10'];
    const bank = await lakeOf({ 'a.csv': csv(...VISA), 'b.csv': csv(...AMEX), 'c.csv': csv(...april) });
    await bank.drop('d.csv', csv(...AMEX.slice(3), ...april));
    const rows = await bank.rows();
    expect(rows).toHaveLength(12);
    expect(rows.filter(({ date }) => date > '2026-04').map(({ account }) => account)).toEqual([
      'Account 2',
      'Account 2',
    ]);
  });

  test('a renamed subfolder doubles nothing', async () => {
    const bank = await lakeOf({ 'visa/a.csv': csv(...VISA) });
    bank.move('visa/a.csv', 'gold/a.csv');
    await bank.drop('gold/b.csv', csv(...VISA.slice(2), '2026-04-01,Cafe,-3.80'));
    expect(await bank.rows()).toHaveLength(6);
    expect(await bank.accounts()).toEqual(['gold']);
  });
});

describe('short exports with no balances or ids', () => {
  const [EARLY, LATE] = [csv(VISA[0], FEE), csv(FEE, AMEX[4])];

  test.each([
    ['Checking.csv', 'Savings.csv', 2, 4],
    ['Bank4417_Activity_20260315.csv', 'Bank9020_Activity_20260327.csv', 2, 4],
    ['NL00BANK0000004417_2026.csv', 'NL00BANK0000009020_2026.csv', 2, 4],
    ['export_0315.csv', 'export_0327.csv', 1, 3],
  ])('that share only a fee, named %s and %s, are %i accounts', async (first, second, accounts, rows) => {
    const bank = await lakeOf({ [first]: EARLY, [second]: LATE });
    expect([(await bank.accounts()).length, (await bank.rows()).length]).toEqual([accounts, rows]);
  });

  test('are one account where their names have one number', async () => {
    const bank = await lakeOf({
      'x4417 a.csv': csv(VISA[0], VISA[3]),
      'x4417 b.csv': csv(AMEX[0], AMEX[1], AMEX[3]),
    });
    expect(await bank.accounts()).toEqual(['Account 1']);
  });

  test('count a shared row once, though purchases around it were posted late', async () => {
    const bank = await lakeOf({
      'a.csv': csv('2026-03-11,Fuel,-14.61', '2026-03-17,Grocer,-65.39'),
      'b.csv': csv('2026-03-17,Grocer,-65.39', '2026-03-16,Fuel,-54.71'),
    });
    expect([await bank.accounts(), (await bank.rows()).length]).toEqual([['Account 1'], 3]);
  });

  test('are one account where one follows the other, with late postings between them', async () => {
    const rows = (...days) => csv(...days.map((day, index) => `2026-03-${day},Deli,-${days[0]}.1${index}`));
    const bank = await lakeOf({ 'a.csv': rows(10, 17, 18, 19), 'b.csv': rows(16, 18, 17, 27) });
    expect([await bank.accounts(), (await bank.rows()).length]).toEqual([['Account 1'], 8]);
  });
});

describe('rows that look alike', () => {
  const START = '2026-03-01,Rent,-900.00';
  const END = '2026-03-30,Pay,2100.00';
  const COFFEE = '2026-03-15,Cafe,-3.80';
  test.each([
    ['at another shop stay two', csv(START, COFFEE), csv('2026-03-15,Kiosk,-3.80', END), 4],
    [
      'with other balances stay two',
      withBalances(`${START},100.00`, `${COFFEE},96.20`),
      withBalances(`${COFFEE},92.40`, `${END},2192.40`),
      4,
    ],
    [
      'with other ids stay two',
      withIds(`${START},TX55208811`, `${COFFEE},TX55208902`),
      withIds(`${COFFEE},TX55208903`, `${END},TX55209077`),
      4,
    ],
    [
      'with ids that only count rows are one',
      withIds(`${START},1`, `${COFFEE},2`),
      withIds(`${COFFEE},1`, `${END},2`),
      3,
    ],
    [
      'with one id are one, whatever the bank has amended',
      withIds(`${START},TX55208811`, `${COFFEE},TX55208902`),
      withIds(`${START},TX55208811`, '2026-03-16,Cafe,-4.50,TX55208902', `${END},TX55209077`),
      3,
    ],
  ])('%s', async (_, first, second, rows) => {
    const bank = await lakeOf({ 'a.csv': first, 'b.csv': second });
    expect(await bank.rows()).toHaveLength(rows);
  });

  test('stay two where two banks in one folder meet by chance', async () => {
    const other = [...AMEX.slice(0, 2), '2026-03-11,Kiosk,-3.80', '2026-03-19,Cinema,-18.99', AMEX[4]];
    const bank = await lakeOf({
      'ann/a.csv': csv(...VISA),
      'ann/b.csv': ['Date,Details,Amount', ...other].join('\n'),
    });
    expect(await bank.rows()).toHaveLength(10);
  });

  test('stay two when each was posted outside the other file', async () => {
    const posted = (...rows: string[]) =>
      ['Transaction Date,Post Date,Description,Amount', ...rows].join('\n');
    const bank = await lakeOf({
      'visa/a.csv': posted('2026-03-01,2026-03-02,Rent,-900.00', '2026-03-15,2026-03-15,Cafe,-3.80'),
      'visa/b.csv': posted('2026-03-15,2026-03-17,Cafe,-3.80', '2026-03-29,2026-03-30,Books,-18.99'),
    });
    expect(await bank.rows()).toHaveLength(4);
  });

  test('are one where a new layout prints only the day of booking', async () => {
    const days = [13, 14, 15, 16];
    const old = [
      'Transaction Date,Post Date,Description,Amount',
      ...days.map((day) => `2026-03-${day},2026-03-${day + 1},Transit,-2.90`),
    ];
    const bank = await lakeOf({
      'a.csv': old.join('\n'),
      'b.csv': csv(...days.map((day) => `2026-03-${day + 1},TRANSIT LTD,-2.90`)),
    });
    expect(await bank.lines()).toEqual(days.map((day) => `2026-03-${day},Transit,-2.90`));
  });
});

test('renaming, merging and splitting keep ids, and hold for later files', async () => {
  const bank = await lakeOf({ 'a.csv': csv(...VISA), 'b.csv': csv(...AMEX) });
  const ids = await bank.ids();
  const fee = (await bank.rows()).find(
    ({ description, account }) => description === 'MONTHLY FEE' && account === 'Account 2',
  );

  await bank.call('accounts.rename', { account: 'Account 1', name: 'Visa' });
  await expect(bank.call('accounts.rename', { account: 'Account 2', name: 'Visa' })).rejects.toThrow(
    /already an account/,
  );
  expect([await bank.accounts(), await bank.ids()]).toEqual([['Account 2', 'Visa'], ids]);

  bank.configure({ ...bank.config(), context: { note: fee.id } }, 'spending');
  await bank.call('accounts.merge', { account: 'Account 2', into: 'Visa' });
  expect(await bank.accounts()).toEqual(['Visa']);
  expect(await bank.ids()).toHaveLength(9);
  expect(await bank.ids()).toContain(fee.id);

  await bank.call('accounts.split', {
    account: 'Visa',
    statements: [await bank.idOf('b.csv')],
    name: 'Amex',
  });
  expect(await bank.ids()).toEqual(ids);
  expect((await bank.rows()).find(({ id }) => id === fee.id).account).toBe('Amex');

  await bank.call('accounts.rename', { account: 'Amex', name: 'Gold' });
  await bank.drop('c.csv', csv(...AMEX.slice(3), '2026-04-02,Transit,-2.90'));
  expect((await bank.rows()).filter(({ account }) => account === 'Gold')).toHaveLength(6);
  expect(await bank.accounts()).toEqual(['Gold', 'Visa']);
});

test('balances close a hole or show a gap', async () => {
  const bank = await lakeOf({
    'jan.csv': withBalances('2026-01-03,Rent,-900.00,100.00', '2026-01-28,Pay,2100.00,2200.00'),
    'feb.csv': withBalances('2026-02-03,Rent,-900.00,1300.00', '2026-02-27,Pay,2100.00,3400.00'),
    'apr.csv': withBalances('2026-04-03,Rent,-900.00,3700.50', '2026-04-28,Pay,2100.00,5800.50'),
  });
  expect((await bank.call('statements.overview')).accounts).toMatchObject([
    {
      transactions: 6,
      covered: [
        { from: '2026-01-03', to: '2026-02-27' },
        { from: '2026-04-03', to: '2026-04-28' },
      ],
      gaps: [{ from: '2026-02-27', to: '2026-04-03', amount: 1200.5 }],
    },
  ]);
});
