import { describe, expect, test } from 'vitest';
import { read, rowsOf, statement } from './support.ts';

const amountsOf = (result) => statement(result).transactions.map(({ amount }) => amount);
const table = (header: string, ...rows: (string | number)[]) =>
  [header, ...rows.map((row, index) => `2025-01-${13 + index},Shop ${'ABCDEFGH'[index]},${row}`), ''].join(
    '\n',
  );

describe('amounts that never have a fraction', () => {
  const PRICES = [-4718, -380, -1899, 284350, -1299, -6240];
  const [GERMAN, ENGLISH] = ['Buchungsdatum,Empfänger,Betrag', 'Date,Description,Amount'];

  test.each([GERMAN, ENGLISH, `${ENGLISH} (GBP)`])('may be cents under “%s”', async (header) => {
    const text = table(header, ...PRICES);
    const { problem } = await read(text);
    expect(problem).toMatchObject({ code: 'decimal-mark', message: expect.stringContaining('47.18') });
    const chosen = async (decimal_mark) => amountsOf(await read(text, { choices: { decimal_mark } }))[1];
    expect([await chosen('cents'), await chosen('.')]).toEqual(['-3.80', '-380.00']);
  });

  test.each([
    ['in no named currency', ENGLISH, [-4718, -380, -1874, 284350, -1296]],
    ['where every purchase is round and dear', GERMAN, [-450, -2500, -1200, -6000]],
  ])('may be cents %s', async (_, header, amounts) => {
    expect((await read(table(header, ...amounts))).problem.code).toBe('decimal-mark');
  });

  test('may be cents where they are padded with zeros', async () => {
    expect((await read(table(ENGLISH, '-0000004700', '+0000284350'))).problem.code).toBe('decimal-mark');
  });

  test.each([
    ['round sums', GERMAN, [-250, -1200, 75, -125, 3000, -340]],
    ['small sums', GERMAN, [-47, -4, -19, 2843, -13, -162]],
    ['yen', `${ENGLISH} (JPY)`, PRICES],
    ['rupees', `${ENGLISH} (INR)`, PRICES],
    ['forints', 'Dátum,Közlemény,Összeg', PRICES],
    ['pesos', 'Fecha,Descripción,Monto', PRICES],
  ])('are whole for %s', async (_, header, amounts) => {
    expect(amountsOf(await read(table(header, ...amounts))).map(Number)).toEqual(amounts);
  });
});

describe('a broker’s fee, with no balance,', () => {
  const HEADER = 'Date,Description,Quantity,Price,Fees,Amount';
  test.each([
    ['is within an amount that differs by it', ['10,25.10,4.95,-255.95', '4,30.00,4.95,115.05'], '-255.95'],
    ['is within the price of an option', ['1,1.50,0.66,-150.66', '2,0.80,1.32,-161.32'], '-150.66'],
    ['comes on top of the shares’ worth', ['10,25.10,4.95,-251.00', '4,30.00,4.95,120.00'], '-255.95'],
  ])('%s', async (_, rows, amount) => {
    expect(amountsOf(await read(table(HEADER, ...rows, ',,,-20.00')))[0]).toBe(amount);
  });

  test('is within an amount that differs by it and a commission', async () => {
    const text = table(`${HEADER},Commission`, '10,25.10,0.02,246.03,4.95', ',,,-20.00,');
    expect(amountsOf(await read(text))[0]).toBe('246.03');
  });

  test('holds the file back where the price is in another currency', async () => {
    const text = table(HEADER, '10,25.10,4.95,-217.33', ',,,-20.00');
    expect((await read(text)).problem.message).toContain('whether “Amount” already includes “Fees”');
    const chosen = async (fee) => amountsOf(await read(text, { choices: { columns: { fee } } }))[0];
    expect([await chosen(null), await chosen(5)]).toEqual(['-217.33', '-222.28']);
  });
});

test.each([
  ['-1.25430E+03', '-1254.30'],
  ['-1.25E7', '-12500000.00'],
  ['-1e+05', '-100000.00'],
  ['-1.2E+3', '-1200.00'],
  ['-5.00E-02', '-0.05'],
  ['-1.25E+03', undefined],
  ['-1.23457E+11', undefined],
])('the exponent form %s gives %s', async (cell, amount) => {
  const result = await read(table('Date,Description,Amount', cell, '-4.20', '-7.15'));
  expect(result.transactions?.[0].amount ?? result.problem.code).toBe(amount ?? 'unreadable-amount');
});

test('a row of points is no transaction, but a purchase that earns them needs its amount', async () => {
  const HEADER = 'Date,Description,Amount,Points';
  const worded = `${table(HEADER, '-4.20,4', '-7.15,7')}2025-01-20,Bonus points,,500\n`;
  expect(rowsOf(await read(worded))).toHaveLength(2);
  expect(rowsOf(await read(table(HEADER, '-4.20,', ',500', '-7.15,')))).toHaveLength(2);
  expect((await read(table(HEADER, '-4.20,4', ',5', '-7.15,7'))).problem.code).toBe('unreadable-amount');
});

test('a wallet’s exchange leaves one currency and enters another, and money in is what arrived', async () => {
  const text = table(
    'Created on,Reference,Direction,Source fee amount,Source amount (after fees),Source currency,Target amount (after fees),Target currency',
    'IN,2.00,500.00,USD,460.00,EUR',
    'NEUTRAL,0.50,100.00,EUR,85.40,GBP',
    'OUT,0.11,23.41,EUR,20.00,GBP',
  );
  expect(
    statement(await read(text)).transactions.map(({ amount, currency }) => `${amount} ${currency}`),
  ).toEqual(['460.00 EUR', '-100.50 EUR', '85.40 GBP', '-23.52 EUR']);
});

describe('a plain fee beside a plain amount', () => {
  const HEADER = 'Date,Description,Amount,Fee';

  test.each([
    ['a round sum', HEADER, ['-100.00,1.50', '-7.10,'], '-101.50'],
    ['a round sum and the fee', HEADER, ['-101.50,1.50', '-7.10,'], '-101.50'],
    ['a fee with a minus', HEADER, ['-47.18,-1.50', '-7.10,'], '-48.68'],
    ['a row with only a fee', HEADER, ['-47.18,1.50', '0.00,3.00'], '-48.68'],
    ['the word gross', HEADER.replace('Amount', 'Gross'), ['-47.18,1.50', '-7.10,'], '-48.68'],
  ])('is settled by %s', async (_, header, rows, amount) => {
    expect(amountsOf(await read(table(header, ...rows)))[0]).toBe(amount);
  });

  test.each([
    ['with no balance', table(HEADER, '-47.18,1.50', '-7.10,')],
    ['on the oldest row alone', table(`${HEADER},Balance`, '-47.18,1.50,90.00', '-7.10,,82.90')],
  ])('holds the file back %s', async (_, text) => {
    expect((await read(text)).problem.message).toContain('whether “Amount” already includes “Fee”');
    const chosen = async (fee) => amountsOf(await read(text, { choices: { columns: { fee } } }))[0];
    expect([await chosen(null), await chosen(4)]).toEqual(['-47.18', '-48.68']);
  });
});
