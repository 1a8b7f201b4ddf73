// Files that read well in a wrong way.
import { describe, expect, test } from 'vitest';
import { read, rowsOf, statement } from './support.ts';

const PLAIN = 'Date,Description,Amount';
const lines = (...rows: string[]) => [...rows, ''].join('\n');
const dated = (header: string, ...rows: string[]) =>
  lines(header, ...rows.map((row, index) => `2025-01-${13 + index},${row}`));
const amountsOf = async (text: string) =>
  statement(await read(text)).transactions.map(({ amount }) => amount);

describe('a row that moved no money', () => {
  test.each([
    ['Date,Payee,Amount,Type', 'Kiosk,-19.00,Declined', ',Card purchase'],
    ['Date,Payee,Amount,Result', 'Kiosk,-19.00,Do not honour', ',Approved'],
    ['Date,Payee,Amount,is_pending', 'Kiosk,-19.00,1', ',0'],
    [PLAIN, 'DECLINED - Kiosk,-19.00', ''],
    [PLAIN, 'Kiosk (Pending),-19.00', ''],
    [PLAIN, 'Balance from last statement,-819.00', ''],
    [PLAIN, 'Saldovortrag aus Vormonat,819.00', ''],
    [PLAIN, 'Minimum payment due,25.00', ''],
    [PLAIN, 'Total interest charged in 2025,112.40', ''],
  ])('under %s is left out: %s', async (header, row, usual) => {
    const text = dated(header, row, `Cafe,-4.00${usual}`, `Books,-9.00${usual}`);
    expect(await amountsOf(text)).toEqual(['-4.00', '-9.00']);
  });

  test.each(['Declined payment fee', 'Interest on previous balance', 'Minimum payment'])(
    'is not one named “%s”',
    async (name) => expect(await amountsOf(dated(PLAIN, `${name},-2.00`, 'Cafe,-4.00'))).toHaveLength(2),
  );
});

describe('rows with no balance that add up to the row above', () => {
  const around = (last: string) =>
    dated(`${PLAIN},Balance`, 'Cafe,-4.00,96.00', 'Bills,-30.00,66.00', 'Gas,-10.00,', 'Water,-20.00,', last);

  test('are its parts if the balance moves once', async () => {
    expect(await amountsOf(around('Deli,-7.00,59.00'))).toEqual(['-4.00', '-30.00', '-7.00']);
  });

  test('count if it moves for them too', async () => {
    expect(await amountsOf(around('Deli,-7.00,29.00'))).toHaveLength(5);
  });
});

test.each([
  ['a shop’s takings', dated(PLAIN, 'POS SETTLEMENT,40.00', 'CARD SALE BATCH,5.00', 'Velmont,-210.00')],
  [
    'a supplier to shops',
    dated(
      `${PLAIN},Balance`,
      'Velmont,-50.00,100.00',
      ...[1, 2, 3, 4, 5, 6, 7].map((n) => `Lark Cafe,10.00,1${n}0.00`),
    ),
  ],
  [
    'a bookkeeper’s debits',
    dated(
      'Date,Description,Debit,Credit,Balance',
      'Pay,900.00,,1000.00',
      'Cafe,,4.00,996.00',
      'Deli,,7.00,989.00',
    ),
  ],
])('the sign is asked for %s', async (_, text) => expect((await read(text)).question?.code).toBe('sign'));

test.each([
  ['letters that the header spells out', dated('Datum,Naam,Bedrag,Af/Bij', 'Wiek,4.00,A', 'Lune,9.00,B')],
  ['a minus in a column with no name', lines('2025-01-13,Cafe,4.00,-', '2025-01-14,Halden,9.00,')],
  ['a plus on the credits alone', dated(PLAIN, 'Cafe,4.00', 'Halden,+9.00')],
  ['a reversed debit', dated('Date,Text,Amount,D/C', 'Cafe,4.00,D', 'Deli,9.00,RD')],
  [
    'a card’s kinds in French',
    dated('Date,Libellé,Montant,Nature', 'Orvel,4.00,Achat', 'Banque,9.00,Règlement'),
  ],
  [
    'the instalment, not the price',
    dated('Data,Descrição,Valor total,Valor da parcela', 'Loja,-12.00,-4.00', 'Salário,9.00,9.00'),
  ],
])('the amounts follow %s', async (_, text) => expect(await amountsOf(text)).toEqual(['-4.00', '9.00']));

test('a refund that is printed like the purchases holds the file back, unless the sign is chosen', async () => {
  const text = dated(PLAIN, 'Cafe,4.00', 'REFUND Books,9.00', 'Deli,7.00');
  expect((await read(text)).problem).toMatchObject({ code: 'unreadable-direction', line: 3 });
  expect(rowsOf(await read(text, { choices: { sign: 'out-positive' } }))[1]).toBe('2025-01-14 -9.00');
});

test.each([
  dated(`${PLAIN},Notes`, 'Cafe,-4.00', 'Salary,2,288.57'),
  lines('2025-01-13,Cafe,-4,20', '2025-01-14,Deli,-15,94'),
])('a comma within an amount with no quotes holds the file back', async (text) => {
  expect((await read(text)).problem.code).toBe('ragged-row');
});

describe('dates', () => {
  const on = (header: string, ...dates: string[]) =>
    lines(header, ...dates.map((date) => `${date},Cafe,-4.00`));

  test.each([
    [['25-May-02', '25-May-30'], '2025-05-02'],
    [['25-May-22', '25-May-23', '25-May-24'], '2022-05-25'],
    [['1739016000'], '2025-02-08'],
  ])('such as %s begin on %s', async (dates, first) => {
    expect(rowsOf(await read(on(PLAIN, ...dates)))[0]).toBe(`${first} -4.00`);
  });

  test.each([
    on(PLAIN, '04.02.2025', '04.05.2025', '04.07.2025'),
    on(`${PLAIN} (EUR)`, '4/2/2025', '4/9/2025'),
  ])('that custom would scatter over months are asked about', async (text) => {
    expect((await read(text)).question?.code).toBe('date-order');
  });
});

test('an OFX card of one positive debit and one negative credit is turned', async () => {
  const row = (type: string, amount: string) =>
    `<STMTTRN><TRNTYPE>${type}<DTPOSTED>20250126<TRNAMT>${amount}<NAME>Voss</STMTTRN>`;
  const text = lines('<OFX><CCSTMTRS>', row('DEBIT', '4.00'), row('CREDIT', '-9.00'), '</CCSTMTRS></OFX>');
  expect(await amountsOf(text)).toEqual(['-4.00', '9.00']);
});
