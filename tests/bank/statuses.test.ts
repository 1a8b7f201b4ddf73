import { describe, expect, test } from 'vitest';
import { read, rowsOf } from './support.ts';

const wallet = (...rows) => ['Date,Name,Status,Amount,Balance', ...rows, ''].join('\n');

describe('a status gives way to the balance', () => {
  const OPENING = ['2025-01-02,Cafe,Completed,-4.00,96.00', '2025-01-03,Books,Completed,-9.00,87.00'];

  test('a pending row counts if booked rows build on it, and not if it is the newest', async () => {
    const result = await read(
      wallet(
        ...OPENING,
        '2025-01-04,Bank deposit,Pending,20.00,107.00',
        '2025-01-05,Fuel,Completed,-30.00,77.00',
        '2025-01-06,Kiosk,Pending,-2.00,75.00',
      ),
    );
    expect(rowsOf(result).slice(2)).toEqual(['2025-01-04 20.00', '2025-01-05 -30.00']);
    expect(result.reconciliations[0].status).toBe('reconciled');
  });

  test('a completed row that leaves the balance alone does not count', async () => {
    const result = await read(
      wallet(...OPENING, '2025-01-04,Fuel,Completed,-30.00,87.00', '2025-01-05,Fuel,Completed,-30.00,57.00'),
    );
    expect(rowsOf(result).slice(2)).toEqual(['2025-01-05 -30.00']);
    expect(result.lines[3]).toBe('pending');
  });

  test('rows that share their day’s closing balance all count', async () => {
    const result = await read(
      wallet(...OPENING, '2025-01-04,Fuel,Completed,-30.00,55.00', '2025-01-04,Kiosk,Completed,-2.00,55.00'),
    );
    expect(rowsOf(result)).toHaveLength(4);
  });
});

test('a column of yes and no that is never ticked leaves every row in', async () => {
  const text = 'Date,Payee,Amount,Cleared\n2025-01-02,Cafe,-4.00,No\n2025-01-03,Books,-9.00,No\n';
  expect(rowsOf(await read(text))).toHaveLength(2);
});

test.each([
  ['Insufficient funds', 2],
  ['Partially refunded', 3],
  ['With the back office', 'unknown-status'],
])('with no balances, the status “%s” among completed rows gives %s', async (status, outcome) => {
  const rows = ['Cafe,-4.00,Completed', `Books,-9.00,${status}`, 'Fuel,-30.00,Completed'];
  const result = await read(
    ['Date,Payee,Amount,Status', ...rows.map((row) => `2025-01-02,${row}`)].join('\n'),
  );
  expect(result.transactions?.length ?? result.problem.code).toBe(outcome);
});

test('a broker’s newest cash rows count without a settlement date', async () => {
  const text = `Date,Description,Quantity,Price,Amount,Settlement Date
2025-01-13,Bought,2,10.00,-20.00,2025-01-14
2025-01-15,Cafe,,,-4.00,
2025-01-16,Books,,,-9.00,
`;
  expect(rowsOf(await read(text))).toHaveLength(3);
});

test('the balances give the order of two rows, of which the newer was bought first', async () => {
  const text = `Purchase date,Posted,Payee,Amount,Balance
2025-01-21,2025-01-23,Grocer,-31.00,386.85
2025-01-23,2025-01-23,Transit,-140.25,417.85
`;
  expect((await read(text)).transactions.map(({ balance }) => balance)).toEqual(['386.85', '417.85']);
});

test('two rows with the balance before each are not read backwards as a debt', async () => {
  const text =
    'Date,Payee,Amount,Balance\n2025-01-21,Grocer,-31.00,400.00\n2025-01-23,Transit,-2.90,369.00\n';
  expect((await read(text)).transactions.map(({ balance }) => balance)).toEqual(['369.00', '366.10']);
});

describe('where no status is known', () => {
  const withStatuses = (...statuses) =>
    ['Date,Payee,Amount,Status', ...statuses.map((status) => `2025-01-02,Cafe,-4.00,${status}`), ''].join(
      '\n',
    );

  test('rows that all have the same count', async () => {
    expect(rowsOf(await read(withStatuses('Wrapped up', 'Wrapped up')))).toHaveLength(2);
  });

  test('a row with another holds the file back, until the column is set aside', async () => {
    const text = withStatuses('Wrapped up', 'Dropped', 'Wrapped up');
    expect((await read(text)).problem).toMatchObject({ code: 'unknown-status', line: 3 });
    expect(rowsOf(await read(text, { choices: { columns: { status: null } } }))).toHaveLength(3);
  });
});

describe('a newest row with no balance', () => {
  const TEXT = `Date,Payee,Amount,Balance
2025-01-02,Cafe,-4.00,96.00
2025-01-03,Books,-9.00,87.00
2025-01-04,Fuel,-30.00,57.00
2025-01-05,Deli,-7.00,
`;

  test('is pending, and the evidence says why', async () => {
    const result = await read(`Closing balance,57.00\n${TEXT}`);
    expect(rowsOf(result)).toHaveLength(3);
    expect(result.evidence).toContainEqual(expect.stringContaining('Line 6 is left out as pending'));
  });

  test.each([`Closing balance,50.00\n${TEXT}`, `${TEXT},Closing balance,,50.00\n`])(
    'counts if the closing balance includes it',
    async (text) => expect(rowsOf(await read(text)).at(-1)).toBe('2025-01-05 -7.00'),
  );
});
