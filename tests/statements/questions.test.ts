import { join } from 'node:path';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { BANKS, LAYOUTS } from '../bank/support.ts';
import { tarn } from '../support/cli.ts';
import { bankLake, csv, FOLDER } from './bank-lake.ts';

const AMBIGUOUS = String(LAYOUTS.find(({ expected }) => expected.ask).bytes);
const NEXT_YEAR = AMBIGUOUS.replaceAll('2025', '2026');
const DAY_FIRST = '13/11/2025,"Marlowby Grocers",-12.00\n25/11/2025,"Orrery Fuel Stop",-40.00\n';

const firstDate = async (bank) => (await bank.rows())[0].date;

test('the hinted command answers a question, for later files of that layout and account only', async () => {
  const bank = bankLake();
  const { status, problems } = await bank.drop('hsbc/a.csv', AMBIGUOUS);
  expect([status, problems[0].file]).toEqual(['attention', `${FOLDER}/hsbc/a.csv`]);
  expect(problems[0].message).toMatch(/2025-01-02 +-50.50 +Total Balance Yoga/);
  expect(problems[0].message).toMatch(/2025-02-01 +-50.50 +Total Balance Yoga/);

  const [, command] = /tarn (answer \w+ dmy)/.exec(problems[0].hint);
  expect(await tarn(bank.path, command.split(' '))).toMatchObject({ code: 0 });
  expect(await firstDate(bank)).toBe('2025-01-02');
  expect(await bank.drop('hsbc/b.csv', NEXT_YEAR)).toMatchObject({ status: 'completed' });
  expect(await bank.drop('scotia/a.csv', NEXT_YEAR.replace('50.50', '9.00'))).toMatchObject({
    status: 'attention',
  });

  const [answer] = bank.config().source_containers[0].answers;
  expect(answer).toMatchObject({ account: 'hsbc', date_order: 'dmy' });
  bank.setOnSource({ answers: [{ ...answer, date_order: 'mdy' }] });
  await bank.run();
  expect(await firstDate(bank)).toBe('2025-02-01');
});

test.each(['b.csv', 'a.csv'])(
  'a later file, %s, settles a question, and the reading outlasts it',
  async (name) => {
    const bank = bankLake();
    await bank.drop('a.csv', AMBIGUOUS);
    expect(await bank.drop(name, DAY_FIRST)).toMatchObject({ status: 'completed' });
    expect(await bank.rows()).toHaveLength(11);
    const { statements } = await bank.call('statements.overview');
    await bank.call('statements.forget', {
      id: statements.find(({ days }) => days.from === '2025-11-13').id,
    });
    bank.remove('.tarn/cache');
    expect(await bank.run({ full: true })).toMatchObject({ status: 'completed' });
    expect(await firstDate(bank)).toBe('2025-01-02');
  },
);

test.each([
  ['removed', (bank) => bank.discard('a.csv')],
  ['skipped', (bank) => bank.setOnSource({ files: { 'a.csv': { skip: true } } })],
  ['given a date format', (bank) => bank.setOnSource({ files: { 'a.csv': { date_format: '%d/%m/%Y' } } })],
  ['mended', (bank) => bank.put('a.csv', AMBIGUOUS.replaceAll(/(\d\d)\/(\d\d)\/2025/g, '2025/$2/$1'))],
])('a question ends when its file is %s', async (_, mend) => {
  const bank = bankLake();
  await bank.drop('a.csv', AMBIGUOUS);
  expect(await bank.run()).toMatchObject({ status: 'attention' });
  mend(bank);
  expect(await bank.run()).toMatchObject({ status: 'completed' });
});

test('a correction is previewed, saved, used for later files, and can be taken back', async () => {
  const bank = bankLake();
  await bank.drop('a.csv', csv('2026-01-03,Rent,-900.00', '2026-01-28,Transfer,2100.00'));
  const correction = { id: await bank.idOf('a.csv'), choices: { sign: 'out-positive' } };
  expect((await bank.call('statements.preview', correction)).transactions[0].amount).toBe('900.00');
  expect(await bank.lines()).toContain('2026-01-03,Rent,-900.00');

  await bank.call('statements.correct', { ...correction, laterFiles: true });
  await bank.drop('b.csv', csv('2026-02-03,Rent,-900.00'));
  expect(await bank.lines()).toEqual([
    '2026-01-03,Rent,900.00',
    '2026-01-28,Transfer,-2100.00',
    '2026-02-03,Rent,900.00',
  ]);

  await expect(
    bank.call('statements.correct', { ...correction, choices: { columns: { date: 2 } } }),
  ).rejects.toThrow();
  await bank.call('statements.correct', { ...correction, choices: {}, laterFiles: true });
  expect(await bank.lines()).toContain('2026-01-03,Rent,-900.00');
});

test.each([
  ['windows-1250', 'Data operacji;Opis;Kwota', 'Sklep Małpka'],
  ['windows-1250', 'Datum;Popis;Částka', 'Pekařství Čáp'],
  ['windows-1253', 'Ημερομηνία;Περιγραφή;Ποσό', 'ΦΟΥΡΝΟΣ'],
])(
  'the encoding %s is saved with the layout “%s”, for its files that are not UTF-8',
  async (encoding, header, shop) => {
    const bank = bankLake();
    const month = (number: number) =>
      `${header}\n2026-0${number}-03;${shop};-4,10\n2026-0${number}-14;Kiosk;-2,30\n`;
    await bank.drop('a.csv', iconv.encode(month(1), encoding));
    await bank.call('statements.correct', {
      id: await bank.idOf('a.csv'),
      choices: { encoding },
      laterFiles: true,
    });
    await bank.drop('b.csv', iconv.encode(month(2), encoding));
    await bank.drop('c.csv', month(3));
    await bank.drop(
      'd.csv',
      iconv.encode('Date,Payee,Amount\n2026-04-03,Bar della Città,-3.20\n', 'windows-1252'),
    );
    const texts = (await bank.rows())
      .map(({ description }) => description)
      .filter((text) => text !== 'Kiosk');
    expect(texts).toEqual([shop, shop, shop, 'Bar della Città']);
  },
);

describe('a file whose amounts may be in cents', () => {
  const month = (number: string) =>
    csv(`2026-${number}-03,Books,-1899`, `2026-${number}-09,Music,-1299`, `2026-${number}-14,Grocer,-4718`);

  test('is settled once for its layout', async () => {
    const bank = bankLake();
    await bank.drop('a.csv', month('01'));
    const correction = { id: await bank.idOf('a.csv'), choices: { decimal_mark: 'cents' }, laterFiles: true };
    await bank.call('statements.correct', correction);
    await bank.drop('b.csv', month('02'));
    expect((await bank.rows()).map(({ amount }) => amount).join()).toBe(
      '-18.99,-12.99,-47.18,-18.99,-12.99,-47.18',
    );
  });

  test('is not settled by another account’s file under the same header', async () => {
    const bank = bankLake();
    await bank.drop('other/a.csv', csv('2026-02-03,Cafe,-3.80'));
    await bank.drop('b.csv', month('01'));
    expect(await bank.lines()).toEqual(['2026-02-03,Cafe,-3.80']);
  });

  test('is in whole sums once another of its layout has fractions', async () => {
    const bank = bankLake();
    bank.put('a.csv', month('01'));
    await bank.drop('b.csv', csv('2026-02-03,Cafe,-3.80'));
    expect((await bank.rows()).map(({ amount }) => amount).join()).toBe('-1899.00,-1299.00,-4718.00,-3.80');
  });
});

test('the commands inspect, list, rename and forget', async () => {
  const bank = bankLake();
  const outside = await tarn(bank.path, ['inspect', join(BANKS, 'layouts/de-ing/export.csv')]);
  expect(outside.stdout).toMatch(/Evidence[^]*Reconciles[^]*title[^]*counted/);

  await bank.drop('a.csv', csv('2026-01-03,Rent,-900.00', '2026-01-14,Grocer,-41.20'));
  await bank.drop('b.csv', csv('2026-01-14,Grocer,-41.20', '2026-01-20,Cafe,-3.80'));
  const inside = await tarn(bank.path, ['inspect', join(bank.path, FOLDER, 'b.csv'), '--json']);
  expect(JSON.parse(inside.stdout).lines.map(({ fate }) => fate)).toEqual([
    'header',
    'duplicate',
    'transaction',
  ]);

  await tarn(bank.path, ['accounts', 'rename', 'Account 1', 'Joint']);
  await tarn(bank.path, ['forget', 'a.csv']);
  expect((await tarn(bank.path, ['statements'])).stdout).toMatch(
    /b\.csv +Joint .*2 counted[^]*Forgotten.*a\.csv/,
  );
  expect(await tarn(bank.path, ['forget', 'c.csv'])).toMatchObject({ code: 2 });
});

test('the sign of a card is asked once, and serves a later file that holds only a payment', async () => {
  const bank = bankLake();
  const purchases = csv('2026-01-05,Grocer,41.20', '2026-01-09,Books,18.99', '2026-01-20,Cafe,3.80');
  const { problems } = await bank.drop('card/a.csv', purchases);
  expect(problems).toMatchObject([{ code: 'sign' }]);

  const [, command] = /tarn (answer \w+ out-positive)/.exec(problems[0].hint);
  expect(await tarn(bank.path, command.split(' '))).toMatchObject({ code: 0 });
  await bank.drop('card/b.csv', csv('2026-02-02,AUTOPAY,-60.00'));
  await bank.drop('card/c.csv', csv('2026-03-02,Books,-18.99'));
  expect((await bank.rows()).map(({ amount }) => amount)).toEqual([
    '-41.20',
    '-18.99',
    '-3.80',
    '60.00',
    '18.99',
  ]);
});

test('answers and accounts are refused on a source that is not of bank statements', async () => {
  const bank = bankLake();
  const schema = [{ name: 'date', type: 'date' }];
  bank.setOnSource({
    format: 'csv',
    schema,
    accounts: { a: 'b' },
    files: { 'a.csv': { sign: 'out-positive' } },
  });
  const { stdout, stderr } = await tarn(bank.path, ['validate']);
  expect(stdout + stderr).toMatch(/"accounts" has no effect on a csv source[^]*"sign" has no effect/);
});

test.each(['25.00 CR', '+25.00'])(
  'an answer about bare amounts does not turn a file that marks %s',
  async (credit) => {
    const bank = bankLake();
    await bank.drop('a.csv', csv('2026-03-02,Voss,47.18', '2026-03-11,Tace,3.80'));
    await bank.call('statements.answer', { id: await bank.idOf('a.csv'), choices: { sign: 'out-positive' } });
    await bank.drop(
      'b.csv',
      csv('2026-04-02,Voss,9.10', `2026-04-05,Voss,${credit}`, '2026-04-09,Tace,4.00'),
    );
    expect((await bank.rows()).map(({ amount }) => amount)).toEqual([
      '-47.18',
      '-3.80',
      '-9.10',
      '25.00',
      '-4.00',
    ]);
  },
);
