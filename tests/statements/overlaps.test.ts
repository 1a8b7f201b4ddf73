import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import writeXlsxFile from 'write-excel-file/node';
import { bankLake, csv, withBalances } from './bank-lake.ts';

const RENT = '2026-03-01,Rent,-900.00';
const GROCER = '2026-03-06,Grocer,-41.20';
const BOOKS = '2026-03-13,Books,-18.99';
const CAFE = '2026-03-20,Cafe,-3.80';
const FUEL = '2026-03-20,Fuel,-60.00';
const PAY = '2026-03-27,Pay,2100.00';
const FEE = '2026-03-15,Monthly fee,-5.00';
const POLISH = '2026-03-14,Sklep Małpka,-2.30';
const JAPANESE = ['2026-03-14,東京都のコンビニで買い物,-2.30', '2026-03-14,大阪府のスーパーで昼ご飯,-2.30'];
const EARLY = [RENT, GROCER, BOOKS, CAFE];
const MARCH = [...EARLY, FUEL, PAY];
const MAY = ['2026-05-01,Rent,-900.00', '2026-05-19,Grocer,-12.75'];
const CARD = ['2026-03-02,Florist,-31.00', '2026-03-11,Transit,-2.90', FEE, '2026-03-25,Tailor,-45.00'];
const JOINT = ['2026-03-04,Vet,-88.00', '2026-03-09,Nursery,-400.00', FEE, '2026-03-22,Garden,-17.10'];
const WEEK = [1, 2, 3, 4, 5, 6, 7].map((day) => `2026-03-0${day}`);

const cells = (rows: string[]) => rows.map((row) => row.split(','));
const headed = (header: string, ...rows: string[]) => [header, ...rows, ''].join('\n');

function balanced(opening: number, rows: string[]): string {
  let balance = opening;
  return withBalances(...cells(rows).map((row) => `${row.join()},${(balance += Number(row[2])).toFixed(2)}`));
}

function ofx(rows: string[], word = (text: string) => text): string {
  const entries = cells(rows).map(
    ([date, text, amount]) =>
      `<STMTTRN><DTPOSTED>${date.replaceAll('-', '')}<TRNAMT>${amount}<FITID>${date}${text}<NAME>${word(text)}</STMTTRN>`,
  );
  return `OFXHEADER:100\n\n<OFX><STMTRS><CURDEF>USD<BANKACCTFROM><ACCTID>44170091</BANKACCTFROM>
    <BANKTRANLIST>${entries.join('\n')}</BANKTRANLIST></STMTRS></OFX>`;
}

const xlsx = (rows: string[]) =>
  writeXlsxFile(
    [
      ['Date', 'Description', 'Amount'],
      ...cells(rows).map(([date, text, amount]) => [new Date(date), text, Number(amount)]),
    ],
    { dateFormat: 'dd/mm/yyyy' },
  ).toBuffer();

/** What happens, the files in order of arrival, the rows that should count, and the number of accounts. */
const SCENARIOS = [
  ['a workbook of the same rows', { 'a.csv': csv(...MARCH), 'a.xlsx': xlsx(MARCH) }, MARCH],
  ['an OFX file of the same rows', { 'a.csv': csv(...MARCH), 'a.ofx': ofx(MARCH) }, MARCH],
  [
    'an OFX file in other words, which reaches further',
    { 'a.csv': csv(...EARLY), 'a.ofx': ofx(MARCH.slice(2), (text) => `POS ${text}`) },
    MARCH,
  ],
  ['an OFX file that shares one row', { 'a.csv': csv(...EARLY), 'a.ofx': ofx(MARCH.slice(3)) }, MARCH],
  [
    'a month with no file',
    { 'a.csv': balanced(1000, MARCH), 'b.csv': balanced(3000, MAY) },
    [...MARCH, ...MAY],
  ],
  [
    'a month with no file, under one name',
    { 'a.csv': csv(...MARCH), './a.csv': csv(...MAY) },
    [...MARCH, ...MAY],
  ],
  [
    'a pending row that is then booked with a tip',
    {
      'a.csv': headed('Date,Description,Amount,Status', `${BOOKS},Posted`, '2026-03-19,Cafe,-3.00,Pending'),
      'b.csv': headed('Date,Description,Amount,Status', `${BOOKS},Posted`, `${CAFE},Posted`),
    },
    [BOOKS, CAFE],
  ],
  [
    'a late posting that shifts the balances after it',
    { 'a.csv': balanced(1000, [RENT, GROCER, CAFE]), 'b.csv': balanced(100, MARCH.slice(1)) },
    MARCH,
  ],
  [
    'one description reworded, beside balances',
    { 'a.csv': balanced(1000, EARLY), 'b.csv': balanced(1000, MARCH).replace('Cafe', 'Kettle Ltd') },
    MARCH,
  ],
  [
    'one description lengthened, without balances',
    { 'a.csv': csv(...EARLY), 'b.csv': csv(...MARCH).replace('Cafe', 'Cafe Portland OR') },
    MARCH,
  ],
  [
    'a second identical purchase after the cut',
    { 'a.csv': csv(...EARLY), 'b.csv': csv(CAFE, CAFE, PAY) },
    [...EARLY, CAFE, PAY],
  ],
  [
    'identical purchases on either side of the cut, with balances',
    { 'a.csv': balanced(1000, EARLY), 'b.csv': balanced(36.01, [CAFE, PAY]) },
    [...EARLY, CAFE, PAY],
  ],
  ['a cut between two different purchases', { 'a.csv': csv(...EARLY), 'b.csv': csv(FUEL, PAY) }, MARCH],
  [
    'an older export, cut within the day, over a newer one',
    { 'a.csv': csv(...EARLY, FUEL), './a.csv': csv(...EARLY) },
    [...EARLY, FUEL],
  ],
  [
    'the same, newest first',
    { 'a.csv': csv(FUEL, ...EARLY.toReversed()), './a.csv': csv(...EARLY.toReversed()) },
    [...EARLY, FUEL],
  ],
  [
    'an export that begins within the first day, over one that has all of it',
    { 'a.csv': csv(CAFE, FUEL, PAY), './a.csv': csv(FUEL, PAY, ...MAY) },
    [CAFE, FUEL, PAY, ...MAY],
  ],
  [
    'the first part of a day over its second',
    { 'a.csv': csv(FUEL), './a.csv': csv(...EARLY) },
    [...EARLY, FUEL],
  ],
  [
    'a cancelled row that the new export leaves out',
    { 'a.csv': csv(...MARCH), './a.csv': csv(...MARCH.filter((row) => row !== BOOKS)) },
    MARCH.filter((row) => row !== BOOKS),
  ],
  [
    'a corrected last row over the old one',
    { 'a.csv': csv(...EARLY, '2026-03-20,Fuel,-1.00'), './a.csv': csv(...EARLY, FUEL) },
    [...EARLY, FUEL],
  ],
  [
    'a download cut within an amount, and the whole under another name',
    { 'a.csv': csv(...MARCH).slice(0, -6), 'a (1).csv': csv(...MARCH) },
    MARCH,
  ],
  [
    'the whole, and then a download cut within an amount',
    { 'a.csv': csv(...MARCH), 'a (1).csv': csv(...MARCH).slice(0, -6) },
    MARCH,
  ],
  [
    'a download cut within an amount over the whole',
    { 'a.csv': csv(...MARCH), './a.csv': csv(...MARCH).slice(0, -6) },
    MARCH,
  ],
  [
    'three accounts with one fee, and a later file of each',
    {
      'a.csv': csv(RENT, GROCER, BOOKS, FEE),
      'b.csv': csv(...CARD.slice(0, 3)),
      'c.csv': csv(...JOINT.slice(0, 3)),
      'd.csv': csv(...JOINT.slice(1)),
      'e.csv': csv(BOOKS, FEE, CAFE, PAY),
      'f.csv': csv(...CARD.slice(1)),
    },
    [...EARLY, FEE, PAY, ...CARD, ...JOINT],
    3,
  ],
  [
    'three accounts under one name',
    { 'a.csv': csv(RENT, BOOKS, FEE, PAY), './a.csv': csv(...CARD), '././a.csv': csv(...JOINT) },
    [RENT, BOOKS, FEE, PAY, ...CARD, ...JOINT],
    3,
  ],
  [
    'two accounts that share a subscription and a fee',
    { 'a.csv': csv(...[...CARD, BOOKS].sort()), 'b.csv': csv(...[...JOINT, BOOKS].sort()) },
    [...CARD, ...JOINT, BOOKS, BOOKS],
    2,
  ],
  [
    'a transfer between two accounts',
    {
      'a.csv': balanced(1000, [RENT, '2026-03-10,Transfer,-50.00', PAY]),
      'b.csv': balanced(10, ['2026-03-10,Transfer,50.00']),
    },
    [RENT, '2026-03-10,Transfer,-50.00', '2026-03-10,Transfer,50.00', PAY],
    2,
  ],
  [
    'a new layout with debit and credit columns',
    {
      'a.csv': csv(...EARLY),
      'b.csv': headed(
        'Posted;Payee;Debit;Credit',
        '20.03.2026;CAFE;3,80;',
        '20.03.2026;FUEL;60,00;',
        '27.03.2026;PAY;;2.100,00',
      ),
    },
    MARCH,
  ],
  [
    'a row reworded on the first of many shared days',
    { 'a.csv': csv(...EARLY), 'b.csv': csv('2026-03-06,POS Marlowby 0412,-41.20', BOOKS, CAFE, PAY) },
    [...EARLY, PAY],
  ],
  [
    'a row that is posted under a later date',
    { 'a.csv': csv(...EARLY), 'b.csv': csv(RENT, GROCER, BOOKS, '2026-03-23,Cafe,-3.80', PAY) },
    [...EARLY, PAY],
  ],
  [
    'the same purchase again a few days on',
    { 'a.csv': csv(...EARLY), 'b.csv': csv(GROCER, BOOKS, CAFE, '2026-03-23,Cafe,-3.80') },
    [...EARLY, '2026-03-23,Cafe,-3.80'],
  ],
  [
    'a new layout that cuts its texts short, and shares one row',
    {
      'a.csv': csv(RENT, '2026-03-20,Juniper Kettle Cafe,-3.80'),
      'b.csv': headed('Date,Details,Amount', '2026-03-20,JUNIPER KETT,-3.80', PAY),
    },
    [RENT, CAFE, PAY],
  ],
  [
    'a new layout whose row has only the bank’s formula in common',
    {
      'own/a.csv': csv(...EARLY.map((row) => row.replace(',', ',Card payment to '))),
      'own/b.csv': headed(
        'Date,Details,Amount',
        ...['2026-03-20,Kiosk,-3.80', ...MAY].map((row) => row.replace(',', ',Card payment to ')),
      ),
    },
    [...EARLY, CAFE, ...MAY],
  ],
  [
    'an account number that a spreadsheet has rounded',
    {
      'a.csv': `Account number,412101012345\n${csv(...EARLY)}`,
      'b.csv': `Account number,4.12101E+11,\n${csv(...MARCH)}`,
    },
    MARCH,
  ],
  [
    'one week of two cards that share a subscription',
    {
      'a.csv': csv('2026-03-07,Vet,-88.00', '2026-03-11,Fuel,-9.00', '2026-03-12,Deli,-7.00', BOOKS),
      'b.csv': csv('2026-03-10,Tailor,-45.00', '2026-03-12,Kiosk,-2.00', BOOKS, CAFE),
    },
    [
      '2026-03-07,Vet,-88.00',
      '2026-03-10,Tailor,-45.00',
      '2026-03-11,Fuel,-9.00',
      '2026-03-12,Deli,-7.00',
      '2026-03-12,Kiosk,-2.00',
      BOOKS,
      BOOKS,
      CAFE,
    ],
    2,
  ],
  [
    'a card’s quiet month, with no payment to show its sign',
    {
      'a.csv': withBalances(
        ...WEEK.map((day, index) => `${day},Elm Cafe,4.00,${106 + 4 * index}.00`),
        '2026-03-20,Online payment,-100.00,30.00',
      ),
      'b.csv': withBalances('2026-04-02,Tace,8.00,38.00', '2026-04-19,Voss,2.00,40.00'),
    },
    [...WEEK.map((day) => `${day},,-4.00`), '2026-03-20,,100.00', '2026-04-02,,-8.00', '2026-04-19,,-2.00'],
  ],
  [
    'an export that begins between identical purchases, over one that has both',
    { 'a.csv': csv(RENT, GROCER, GROCER, BOOKS), './a.csv': csv(GROCER, BOOKS, CAFE) },
    [...EARLY, GROCER],
  ],
  [
    'a year that covers its months',
    { 'a.csv': csv(...MARCH), 'b.csv': csv(...MAY), 'c.csv': csv(...[...MARCH, ...MAY].toReversed()) },
    [...MARCH, ...MAY],
  ],
  [
    'one shared row, whose accents are garbled in one file',
    {
      'visa/a.csv': iconv.encode(csv(RENT, POLISH), 'windows-1250'),
      'visa/b.csv': csv(POLISH, PAY),
    },
    [RENT, POLISH, PAY],
  ],
  [
    'the same in a folder that names no account',
    { 'a.csv': iconv.encode(csv(RENT, POLISH), 'windows-1250'), 'b.csv': csv(POLISH, PAY) },
    [RENT, POLISH, PAY],
  ],
  [
    'two shops in another script, with one amount and names of one length',
    {
      'visa/a.csv': iconv.encode(csv(RENT, JAPANESE[0]), 'shift_jis'),
      'visa/b.csv': csv(JAPANESE[1], PAY),
    },
    [RENT, ...JAPANESE, PAY],
  ],
];

const money = (rows: string[]) => rows.map((row) => row.replace(/,.*,/, ' ')).sort();

test.each(SCENARIOS.map(([name, files, rows, accounts = 1]) => ({ name, files, rows, accounts })))(
  '$name',
  async ({ files, rows, accounts }) => {
    const bank = bankLake();
    for (const [name, content] of Object.entries(files)) await bank.drop(name, await content);
    expect(money(await bank.lines())).toEqual(money(rows));
    expect(await bank.accounts()).toHaveLength(accounts);

    const before = await bank.rows();
    bank.remove('.tarn');
    expect((await bank.run({ full: true })).status).not.toBe('failed');
    expect(await bank.rows()).toEqual(before);
  },
);
