import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { LAYOUTS, read, rowsOf, statement } from './support.ts';

const table = (...rows) => ['Date,Description,Amount', ...rows, ''].join('\n');
const withBalance = (...rows) => ['Date,Description,Amount,Balance', ...rows, ''].join('\n');
const EITHER_ORDER = table('02/01/2025,Cafe,-4.00', '03/02/2025,Books,-9.00', '04/03/2025,Fuel,-30.00');
const ALL_POSITIVE = table('2025-01-02,Cafe,4.00', '2025-01-03,Books,9.00', '2025-01-04,Fuel,30.00');
const readingOf = async (text) => statement(await read(text)).reading;

describe('the order of day and month', () => {
  test('is asked with the same rows both ways, and the answer settles it', async () => {
    const { question } = await read(EITHER_ORDER);
    expect(question.message).toContain('02/01/2025');
    expect(question.options.map(({ label, rows }) => [label, rows[0].date])).toEqual([
      ['Day first', '2025-01-02'],
      ['Month first', '2025-02-01'],
    ]);
    const answered = await read(EITHER_ORDER, { choices: question.options[1].choices });
    expect(rowsOf(answered)[0]).toBe('2025-02-01 -4.00');
    expect(answered.reading.settled).toContain('date_order');
  });

  test.each([
    ['a title’s period', `Period: 1 Feb 2025 to 5 Apr 2025\n${EITHER_ORDER}`, '2025-02-01'],
    ['a title’s date', `Printed 04/20/2025\n${EITHER_ORDER}`, '2025-02-01'],
    ['the header', EITHER_ORDER.replace('Date', 'Date (MM/DD/YYYY)'), '2025-02-01'],
    ['the currency', EITHER_ORDER.replace('Amount', 'Amount (GBP)'), '2025-01-02'],
    [
      'the order of rows',
      table('01/10/2025,A,-1.00', '01/12/2025,B,-1.00', '02/03/2025,C,-1.00'),
      '2025-01-10',
    ],
    ['the days until booking', 'Date,Posted,Payee,Amount\n03/04/2025,03/06/2025,Cafe,-1.00\n', '2025-03-04'],
  ])('follows from %s', async (_, text, date) =>
    expect(statement(await read(text)).transactions[0].date).toBe(date),
  );

  test('follows from other files of the layout, if they agree', async () => {
    const monthFirst = await readingOf(table('01/25/2025,Cafe,-4.00'));
    const dayFirst = await readingOf(table('25/01/2025,Cafe,-4.00'));
    const otherLayout = await readingOf('Date,Payee,Amount\n01/25/2025,Cafe,-4.00\n');
    expect(rowsOf(await read(EITHER_ORDER, { siblings: [monthFirst] }))[0]).toBe('2025-02-01 -4.00');
    expect((await read(EITHER_ORDER, { siblings: [monthFirst, dayFirst] })).kind).toBe('question');
    expect((await read(EITHER_ORDER, { siblings: [otherLayout] })).kind).toBe('question');
  });

  test('is asked of six digits that may start or end with the year', async () => {
    const { question } = await read(table('250524,Cafe,-4.00'));
    expect(question.options.map(({ rows }) => rows[0].date)).toEqual(['2024-05-25', '2025-05-24']);
  });

  test('is not asked where it makes no difference', async () => {
    expect(rowsOf(await read(table('03/03/2025,Cafe,-4.00')))).toEqual(['2025-03-03 -4.00']);
  });

  test('a missing year comes from the file’s name, and is never made up', async () => {
    const text = table('28 Dec,Cafe,-4.00', '3 Jan,Books,-9.00');
    expect(rowsOf(await read(text, {}, 'card-2025-01-15.csv'))).toEqual([
      '2024-12-28 -4.00',
      '2025-01-03 -9.00',
    ]);
    expect((await read(text)).problem).toMatchObject({ code: 'unreadable-date', line: 2 });
  });
});

describe('the sign', () => {
  test('is asked where all amounts are positive and nothing tells', async () => {
    const { question } = await read(ALL_POSITIVE);
    expect(question.code).toBe('sign');
    expect(question.options.map(({ rows }) => rows[0].amount)).toEqual(['4.00', '-4.00']);
  });

  test('is not taken from an account that shares the card’s plain header', async () => {
    const account = await readingOf(
      table('2025-01-02,Payroll,900.00', '2025-01-03,Cafe,-4.00', '2025-01-04,Fuel,-9.00'),
    );
    expect((await read(ALL_POSITIVE, { siblings: [account] })).kind).toBe('question');
  });

  test('is taken from another file of the same card', async () => {
    const card = await readingOf(`${ALL_POSITIVE}2025-01-09,Payment - thank you,-43.00\n`);
    expect(rowsOf(await read(ALL_POSITIVE, { siblings: [card] }))[0]).toBe('2025-01-02 -4.00');
  });

  test.each([
    ['savings', ['Interest,1.20', 'Deposit,50.00', 'Interest,1.25'], '1.20'],
    [
      'an account that pays a card',
      ['Cafe,-4.00', 'CARD AUTOPAY THANK YOU,-300.00', 'Halden,900.00'],
      '-4.00',
    ],
    [
      'a business that pays wages',
      ['Invoice 12,900.00', 'Invoice 13,400.00', 'Invoice 14,80.00', 'Payroll,-700.00'],
      '900.00',
    ],
  ])('stays as written for %s', async (_, rows, first) => {
    const result = await read(table(...rows.map((row) => `2025-01-02,${row}`)));
    expect(statement(result).transactions[0].amount).toBe(first);
  });

  test('follows from the one payment in a long card statement', async () => {
    const rows = Array.from({ length: 400 }, (_, index) => `2025-01-02,Shop ${index},4.00`);
    const result = await read(table(...rows.toSpliced(133, 0, '2025-01-02,Payment received,-500.00')));
    expect(rowsOf(result)[0]).toBe('2025-01-02 -4.00');
  });

  test('a negative debit is a reversal', async () => {
    const text =
      'Date,Details,Debit,Credit\n2025-01-02,Cafe,4.00,\n2025-01-03,Fuel,9.00,\n2025-01-04,Fuel,-9.00,\n';
    expect(rowsOf(await read(text))).toEqual(['2025-01-02 -4.00', '2025-01-03 -9.00', '2025-01-04 9.00']);
  });
});

describe('balances', () => {
  test('show where a row is missing', async () => {
    const result = await read(
      withBalance(
        '2025-01-02,Cafe,-4.00,96.00',
        '2025-01-03,Books,-9.00,87.00',
        '2025-01-05,Fuel,-30.00,50.00',
      ),
    );
    expect(statement(result).reconciliations).toMatchObject([
      {
        status: 'broken',
        opening: '100.00',
        closing: '50.00',
        breaks: [{ line: 4, expected: '57.00', found: '50.00' }],
      },
    ]);
  });

  test.each([
    [
      'each day runs backwards',
      ['02,B,-2.00,97.00', '02,A,-1.00,99.00', '03,D,-4.00,90.00', '03,C,-3.00,94.00'],
    ],
    ['a day is shuffled', ['02,B,-2.00,97.00', '02,C,-3.00,94.00', '02,A,-1.00,99.00', '03,D,-4.00,90.00']],
    [
      'each row has the day’s last balance',
      ['02,A,-1.00,97.00', '02,B,-2.00,97.00', '03,C,-3.00,90.00', '03,D,-4.00,90.00'],
    ],
  ])('add up when %s', async (_, rows) => {
    const result = await read(withBalance(...rows.map((row) => `2025-01-${row}`)));
    expect(statement(result).reconciliations).toMatchObject([
      { status: 'reconciled', opening: '100.00', closing: '90.00' },
    ]);
  });

  test('of a card are debts', async () => {
    const result = await read(
      withBalance(
        '2025-01-02,Cafe,4.00,104.00',
        '2025-01-03,Fuel,9.00,113.00',
        '2025-01-04,Payment received,-100.00,13.00',
      ),
    );
    expect(statement(result).transactions.at(-1)).toMatchObject({ amount: '100.00', balance: '-13.00' });
  });
});

test('every line has its fate', async () => {
  const lines = [
    ['title', 'Account: 4417009'],
    ['empty', ''],
    ['header', 'Date,Description,Amount,Status'],
    ['balance', '2025-01-01,Opening balance,100.00,'],
    ['transaction', '2025-01-02,Cafe,-4.00,Posted'],
    ['continuation', ',Harbour Street,,'],
    ['reverted', '2025-01-03,Books,-9.00,Declined'],
    ['header', 'Date,Description,Amount,Status'],
    ['transaction', '2025-01-04,TOTAL,-30.00,Posted'],
    ['pending', '2025-01-05,Deli,-7.00,Pending'],
    ['total', ',Total for January,-34.00,'],
  ];
  const result = statement(await read(lines.map(([, text]) => text).join('\n')));
  expect(result.lines).toEqual(lines.map(([fate]) => fate));
  expect(result.transactions[0]).toMatchObject({
    description: 'Cafe Harbour Street',
    accountNumber: '4417009',
  });
});

describe('a file is held back', () => {
  const around = (row) =>
    table('2025-01-02,Cafe,-4.00', row, '2025-01-04,Fuel,-30.00', '2025-01-05,Deli,-7.00');

  test.each([
    ['2025-01-03,Books,n/a', 'unreadable-amount'],
    ['2025-01-03,Books,', 'unreadable-amount'],
    ['2025-01-03,Total Balance Yoga,', 'unreadable-amount'],
    ['2025-01-03,Books,"-9,5"', 'unreadable-amount'],
    ['2025-02-30,Books,-9.00', 'unreadable-date'],
    ['yesterday,Books,-9.00', 'unreadable-date'],
    [',Books,-9.00', 'unreadable-date'],
    ['2025-01-03;Books;-9.00', 'unreadable-date'],
    ['2025-01-03,Books,-1,250.00', 'ragged-row'],
    ['2025-01-03,"Books,-9.00\n2025-01-03,Pizza 12",-8.00', 'unclosed-quote'],
  ])('for the row %s', async (row, code) =>
    expect((await read(around(row))).problem).toMatchObject({ code, line: 3 }),
  );

  test('with the column and the value', async () => {
    const { problem } = await read(around('2025-01-03,Books,n/a'));
    expect(problem).toMatchObject({ column: 'Amount', message: expect.stringContaining('n/a') });
  });

  test.each([
    '',
    'Dear Wren,\nsee you on 2025-01-03.\n',
    'name,age\nIda,41\n',
    'date,value\n2025-01-02,1.5\n',
  ])('when it is no statement: %j', async (text) =>
    expect((await read(text)).problem.code).toBe('not-a-statement'),
  );

  test('when a point may mark thousands or decimals', async () => {
    const text = table('2025-01-02,Cafe,-4.500', '2025-01-03,Books,-9.250');
    expect((await read(text)).problem.code).toBe('decimal-mark');
    expect(rowsOf(await read(text, { choices: { decimal_mark: ',' } }))[0]).toBe('2025-01-02 -4500.00');
  });
});

test('a comma in an unquoted description moves no amount', async () => {
  const result = await read(
    table('2025-01-02,Cafe,-4.00', '2025-01-03,Pellam, Voss,-9.00', '2025-01-04,Fuel,-30.00'),
  );
  expect(statement(result).transactions[1]).toMatchObject({ description: 'Pellam, Voss', amount: '-9.00' });
});

test('lines that a spreadsheet saved as one cell each are unwrapped', async () => {
  expect(rowsOf(await read('"Date,Description,Amount"\n"2025-01-02,""Cafe, Quay"",-4.00"\n'))).toEqual([
    '2025-01-02 -4.00',
  ]);
});

test('the user’s choice of columns wins over detection and over a saved reading', async () => {
  const text = 'Date,Description,Amount,Charged\n2025-01-02,Cafe,-4.00,-4.60\n';
  const choices = { columns: { amount: 4 } };
  expect(rowsOf(await read(text, { choices }))).toEqual(['2025-01-02 -4.60']);
  expect(rowsOf(await read(text, { choices, saved: await readingOf(text) }))).toEqual(['2025-01-02 -4.60']);
  expect((await read(text, { choices: { columns: { amount: 9 } } })).problem.code).toBe('no-such-column');
});

test('a chosen date column that holds no dates is refused', async () => {
  const { problem } = await read(table('2025-01-02,Cafe,-4.00'), { choices: { columns: { date: 2 } } });
  expect(problem).toMatchObject({ code: 'unreadable-date', column: 'Description' });
});

test('rows of another layout, pasted under the table, are not passed over', async () => {
  const text = table(
    '2025-01-02,Cafe,-4.00',
    '2025-01-03,Deli,-5.00',
    '2025-01-04,Gym,-6.00',
    '',
    'Books,-9.00,2025-01-03',
    'Fuel,-30.00,2025-01-04',
  );
  expect((await read(text)).problem).toMatchObject({ line: 6 });
});

test('ids are kept unless they repeat or count the rows', async () => {
  const idsOf = async (...ids) => {
    const text = `Transaction ID,${table(...ids.map((id) => `${id},2025-01-02,Cafe,-4.00`))}`;
    return statement(await read(text)).transactions.map(({ bankId }) => bankId);
  };
  expect(await idsOf('T1', 'T2')).toEqual(['T1', 'T2']);
  expect(await idsOf('T1', 'T1')).toEqual([null, null]);
  expect(await idsOf('1', '2')).toEqual([null, null]);
});

test.each([
  ['iso-8859-2', 'Data operacji;Opis;Kwota', 'Księgarnia Świątek i wspólnicy, sprzedaż książek'],
  ['windows-1250', 'Datum;Popis;Částka', 'Pekařství'],
  ['windows-1254', 'Tarih;Açıklama;Tutar', 'Fırın Başakçı'],
  ['windows-1252', 'Fecha;Concepto;Importe', 'Peñalba'],
  ['windows-1257', 'Data;Paskirtis;Suma', 'Kepyklėlė'],
])('a short file in %s under “%s” keeps the accents of %s', async (encoding, header, shop) => {
  const result = await read(iconv.encode(`${header}\n2025-01-02;${shop};-4,00\n`, encoding));
  expect(statement(result).transactions[0].description).toBe(shop);
});

test.each([
  ['AUTOPAY 000123', 'ONLINE PAYMENT', 'PAYMENT'],
  ['PAYMENT RECEIVED - THANK YOU'],
  ['Direct Debit Payment', 'Refund Dunmere Books'],
])('negative rows that may all be payments to a card are asked about: %s', async (...texts) => {
  const rows = texts.map((text, index) => `2025-0${index + 1}-20,${text},-${index + 2}00.00`);
  expect((await read(['Date,Description,Amount', ...rows].join('\n'))).question?.code).toBe('sign');
});

test('a direct debit that names its payee is spending', async () => {
  const text = 'Date,Description,Amount\n2025-01-20,DIRECT DEBIT Larkmoor Water,-30.00\n';
  expect(rowsOf(await read(text))).toEqual(['2025-01-20 -30.00']);
});

test('a known card with nothing but unexplained credits is asked about', async () => {
  const rows = [20, 21, 22].map(
    (day) => `01/${day}/2025,01/${day}/2025,Dunmere Books,-${day}.00,Merchandise`,
  );
  const text = ['Trans. Date,Post Date,Description,Amount,Category', ...rows].join('\n');
  expect((await read(text)).question?.code).toBe('sign');
});

test.each([
  ['Amount', '', '-102.00'],
  ['Amount', '2025-01-31,Closing balance,398.00,', '-102.00'],
  ['Amount', '2025-01-31,Closing balance,400.00,', '-100.00'],
  ['Total amount', '', '-100.00'],
  ['Amount incl. fees', '', '-100.00'],
])('a fee beside “%s”, over “%s”, gives %s', async (header, closing, amount) => {
  const rows = ['2025-01-01,Opening balance,500.00,', '2025-01-20,Cash abroad,-100.00,2.00', closing];
  const text = [`Date,Description,${header},Fee`, ...rows].join('\n');
  expect(rowsOf(await read(text))).toEqual([`2025-01-20 ${amount}`]);
});

test.each([
  ['different payees', (day) => `Shop ${'ABCDEFG'[day]}`, undefined],
  ['one payee, who may be paid monthly', () => 'Saltmarsh Lettings', 'date-order'],
])('a week of rows with balances and %s', async (_, payee, question) => {
  const rows = [1, 2, 3, 4, 5, 6].map((day) => `0${day}/03/2025,${payee(day)},-10.00,${9 - day}0.00`);
  const result = await read(['Date,Description,Amount,Balance', ...rows].join('\n'));
  expect(result.question?.code).toBe(question);
  if (!question) expect(rowsOf(result)[0]).toBe('2025-03-01 -10.00');
});

test('a balance row is none the less one for a remark that every row has', async () => {
  const rows = ['20,Opening balance,500.00', '21,Dunmere Books,-20.00', '22,Larkmoor Fuel,-30.00'];
  const text = ['Date,Description,Amount,Memo', ...rows.map((row) => `2025-01-${row},checked`)].join('\n');
  expect(rowsOf(await read(text))).toEqual(['2025-01-21 -20.00', '2025-01-22 -30.00']);
});

test('a table none of whose dates can be read is held back, not taken for empty', async () => {
  const { problem } = await read('Date,Description,Amount\n"20,250,121",Dunmere Books,-20.00\n');
  expect(problem).toMatchObject({ code: 'unreadable-date', line: 2 });
});

test('a date with no year takes it from its own row before the title', async () => {
  const text = 'Printed 2026-02-01\nBuchungstag;Valutadatum;Text;Betrag\n18.04;18.04.25;Kiosk;-5,00\n';
  expect(rowsOf(await read(text))).toEqual(['2025-04-18 -5.00']);
});

test('two columns of money under unknown names are asked about unless the rows are clear', async () => {
  const rows = ['Halden,900.00,0', 'Tace,0,20.00', 'Voss,0,30.00', 'Pellam,5.00,0', 'Wren,0,8.00'];
  const text = ['Kun,Izoh,Kirim,Chiqim', ...rows.map((row, day) => `2025-01-2${day},${row}`)].join('\n');
  expect((await read(text)).question?.code).toBe('sign');
});

test('a known bank’s order of dates gives way where a spreadsheet has turned them round', async () => {
  const { bytes, expected } = LAYOUTS.find(({ name }) => name === 'uk-monzo');
  const turned = String(bytes).replaceAll(/(\d\d)\/(\d\d)\//g, '$2/$1/');
  expect(rowsOf(await read(turned))).toEqual(
    expected.transactions.map(({ date, amount }) => `${date} ${amount}`),
  );
});

test.each([
  ['on top of a plain amount', 'Tace,-20.00,0.50,', '-20.50'],
  ['within an amount that is nothing else', 'Account keeping,-3.00,3.00,', '-3.00'],
  ['within the charge for a purchase abroad', 'Tace,-20.00,0.50,23.00', '-20.00'],
])('with no balances, a fee is %s', async (_, row, amount) => {
  const text = `Date,Description,Amount,Fee,Foreign amount\n2025-01-20,${row}\n2025-01-21,Voss,-7.00,0.00,\n`;
  expect(rowsOf(await read(text))).toEqual([`2025-01-20 ${amount}`, '2025-01-21 -7.00']);
});

test('a column of nothing but minus signs gives the direction', async () => {
  const text = 'Date,Description,+/-,Amount\n2025-01-20,Tace,-,20.00\n2025-01-21,Voss,-,7.00\n';
  expect(rowsOf(await read(text))).toEqual(['2025-01-20 -20.00', '2025-01-21 -7.00']);
});

test.each([
  [
    'balances in unknown words',
    ['Balance at start,90.00', 'Tace,-6.00', 'Balance at finish,84.00'],
    ['-6.00'],
  ],
  [
    'balances in an unknown language',
    ['Boshi,90.00', 'Tace,-6.10', 'Voss,-1.00', 'Wren,-2.00', 'Tace,-3.00', 'Oxiri,77.90'],
    ['-6.10', '-1.00', '-2.00', '-3.00'],
  ],
  [
    'deposits that happen to add up',
    ['Deposit,100.00', 'Deposit,50.00', 'Deposit,150.00'],
    ['100.00', '50.00', '150.00'],
  ],
  [
    'subtotals',
    ['Tace,-4.00', 'Voss,-6.00', 'Total,-10.00', 'Wren,-11.00', 'TOTAL,-1.00', 'Total,-12.00'],
    ['-4.00', '-6.00', '-11.00', '-1.00'],
  ],
])('arithmetic tells %s', async (_, rows, amounts) => {
  const text = ['Date,Description,Amount', ...rows.map((row, day) => `2025-01-2${day},${row}`)].join('\n');
  expect(statement(await read(text)).transactions.map(({ amount }) => amount)).toEqual(amounts);
});

test('a card whose payment and purchases have one sign is asked about', async () => {
  const rows = ['Cafe', 'Tace', 'Voss', 'Fuel', 'Books', 'PAYMENT THANK YOU'].map(
    (text, day) => `2025-01-2${day},4417,${text},${day + 3}.50`,
  );
  expect((await read(['Date,Card No,Description,Amount', ...rows].join('\n'))).question?.code).toBe('sign');
});

test('asks where the balance falls with the many rows that are called credits', async () => {
  const { question } = await read(
    'Date,Particulars,DR,CR,BAL\n2025-01-02,Cafe,,4.00,96.00\n2025-01-03,Salary,900.00,,996.00\n' +
      '2025-01-04,Books,,9.00,987.00\n2025-01-05,Fuel,,30.00,957.00\n',
  );
  expect(question.options.map(({ rows }) => rows[0].amount)).toEqual(['4.00', '-4.00']);
});

test('never takes cents for whole units', async () => {
  expect(rowsOf(await read('date,description,amount_cents\n2025-01-02,Cafe,-400\n'))).toEqual([
    '2025-01-02 -4.00',
  ]);
  expect(rowsOf(await read('date,description,amount_cents,amount\n2025-01-02,Cafe,-400,-4\n'))).toEqual([
    '2025-01-02 -4.00',
  ]);
});

test('leaves a row’s number out of its description', async () => {
  const result = await read(
    'Item #,Date,Amount,Description\n1,2025-01-02,-4.00,Cafe\n2,2025-01-03,-9.00,Books\n',
  );
  expect(result.transactions.map(({ description }) => description)).toEqual(['Cafe', 'Books']);
});

test('takes the currency of money in and of money out from beside each', async () => {
  const result = await read(
    'Date;Name;Debit;Debit currency;Credit;Credit currency\n2025-01-02;Cafe;-4.00;CHF;;\n' +
      '2025-01-03;Books;-9.00;CHF;;\n2025-01-04;Salary;;;900.00;EUR\n',
  );
  expect(result.transactions.map(({ currency }) => currency)).toEqual(['CHF', 'CHF', 'EUR']);
});

test('does not take a sort code for the account', async () => {
  const result = await read(
    '20/01/2025,16-58-10,20441700,-4.00,Cafe\n21/01/2025,16-58-10,20441700,-9.00,Books\n',
  );
  expect(result.accountNumber).toBe('20441700');
});

test('takes the negative half of a lone column of charges for refunds', async () => {
  const result = await read('Date,Merchant,Charges\n2025-01-02,Books,9.00\n2025-01-03,Books,-4.00\n');
  expect(rowsOf(result)).toEqual(['2025-01-02 -9.00', '2025-01-03 4.00']);
});

test('asks about a few credits from shops beside a rising balance', async () => {
  const result = await read(
    withBalance(
      '2025-01-02,Books,9.00,109.00',
      '2025-01-03,Fuel,30.00,139.00',
      '2025-01-04,Gift,-5.00,134.00',
      '2025-01-05,Cafe,4.00,138.00',
    ),
  );
  expect(result.question?.code).toBe('sign');
});

describe('a few rows that would do for a card as well as for an account', () => {
  const dated = (rows) => rows.map((row, index) => `2025-01-${13 + index},${row}`);

  test.each([
    ['two purchases and a refund', table, ['Voss,39.05', 'Tace,-27.94', 'Luma,46.46']],
    [
      'a payment, a refund and a purchase',
      table,
      ['Payment thank you,-529.37', 'Lark Cafe,-5.00', 'Voss,51.00'],
    ],
    ['a payment and two refunds', table, ['Payment thank you,-529.37', 'Tace,-9.00', 'Voss,-51.00']],
    ['pay among refunds', table, ['Voss,-39.05', 'Cafe,7.60', 'Deli,14.81', 'Books,63.74', 'Halden,2100.00']],
    ['a negative salary', table, ['Salary,-2565.31', 'Tace,-45.39', 'Voss,51.00']],
    ['a purchase and two payments', table, ['Voss,46.58', 'Online payment,-531.47', 'Autopay,-387.93']],
    ['a purchase at a shop and two refunds', table, ['Lark Cafe,12.10', 'Voss,-45.66', 'Tace,-75.87']],
    ['a purchase and a payment, with the debt', withBalance, ['Voss,30.66,930.66', 'Autopay,-431.42,499.24']],
  ])('are asked about: %s', async (_, print, rows) => {
    expect((await read(print(...dated(rows)))).question?.code).toBe('sign');
  });

  test.each([
    ['pay far above the purchases', ['Voss,-39.05', 'Halden Works,2100.00']],
    ['a purchase at a shop', ['Lark Cafe,-39.05', 'Halden Works,60.00']],
    ['words of income', ['Voss,-39.05', 'Interest,0.40', 'Tace,12.00']],
    ['no positive row', ['Voss,-39.05']],
  ])('are an account’s, given %s', async (_, rows) => {
    expect(rowsOf(await read(table(...dated(rows))))[0]).toBe('2025-01-13 -39.05');
  });

  test('do not take the sign of an account with the same header', async () => {
    const account = await readingOf(table(...dated(['Cafe,-4.00', 'Books,-9.00', 'Salary,900.00'])));
    const card = table(...dated(['Lark Cafe,4.20', 'Voss,18.00']));
    expect((await read(card, { siblings: [account] })).question?.code).toBe('sign');
  });

  test('a loan’s rising balance is not taken for savings', async () => {
    const rows = [
      'Advance,27.00,27.00,8027.00',
      'Advance,13.00,13.00,8040.00',
      'Advance,60.00,60.00,8100.00',
    ];
    const text = ['Date,Description,Amount,Principal,Balance', ...dated(rows), ''].join('\n');
    expect((await read(text)).question?.code).toBe('sign');
  });
});

test('rent that comes in is not taken for a card’s purchases', async () => {
  const rows = ['Nord', 'Süd', 'Hof'].map((flat) => `03.02.2025;Miete ${flat};810,50`);
  const { question } = await read(['Buchungstag;Verwendungszweck;Betrag', ...rows, ''].join('\n'));
  expect(question?.code).toBe('sign');
});

describe('what a spreadsheet changed', () => {
  const yearless = (...days) => `Statement 2025\n${table(...days.map((day) => `${day},Cafe,-4.00`))}`;
  const cut = (...amounts) =>
    ['Buchungstag;Text;Betrag,', ...amounts.map((amount) => `21.06.2025;Kiosk;${amount}`), ''].join('\n');

  test.each([
    [yearless('8.1', '19.1'), '8.1 may have been 8.10'],
    [table('2025-07-03,Cafe,-4.00', '14/03/2025,Deli,-7.00'), '2025-07-03 may have been 2025-03-07'],
    [cut('-12,45', '-28,8'), '-28,8 may have been -28,08'],
  ])('holds the file back', async (text, message) => {
    expect((await read(text)).problem).toMatchObject({
      code: 'resaved',
      message: expect.stringContaining(message),
    });
  });

  test('is not suspected where nothing can be missing', async () => {
    expect(rowsOf(await read(yearless('28.1', '19.2')))[0]).toBe('2025-01-28 -4.00');
    const mixed = table('2025-03-07,Cafe,-4.00', '14/03/2025,Deli,-7.00');
    expect(rowsOf(await read(mixed))[0]).toBe('2025-03-07 -4.00');
    expect(rowsOf(await read(cut('-12,45', '-25,0')))[1]).toBe('2025-06-21 -25.00');
  });
});

test.each([
  ['Date,Description,Amount (THB)', '21/01/68', '2025-01-21'],
  ['วันที่,รายการ,จำนวนเงิน', '21/01/70', '2027-01-21'],
  ['交易日期,摘要,金額', '114/01/21', '2025-01-21'],
  ['Date,Description,Amount', '21/01/68', 'unreadable-date'],
  ['Date,Description,Amount', '2082-03-15', 'unreadable-date'],
])('under %s, the date %s of another calendar gives %s', async (header, date, outcome) => {
  const result = await read(`${header}\n${date},Cafe,-4.50\n`);
  expect(result.transactions?.[0].date ?? result.problem.code).toBe(outcome);
});

test.each([
  ['a line that a spreadsheet quoted whole', '"2025-01-03,""Pellam, Voss"",-9.00"'],
  ['a tab after a quoted amount', '2025-01-03,Books,"-9.00"\t'],
  ['the sign of a currency that is not listed', '2025-01-03,Books,-9.00 ₮'],
])('reads %s', async (_, row) => {
  expect(rowsOf(await read(table('2025-01-02,Cafe,-4.00', row)))[1]).toBe('2025-01-03 -9.00');
});
