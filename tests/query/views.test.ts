import { describe, expect, test } from 'vitest';
import { viewQuery } from './support/viewing.ts';

const SPENDING = `
  SELECT id, day::DATE AS day, (day || ' 18:30:00')::TIMESTAMP AS seen, payee, amount::DECIMAL(18, 2) AS amount, paid
  FROM (VALUES
    (1, '2026-01-05', 'Café 100%', -3.10, true),
    (2, '2026-01-31', 'O''Neill', -20.20, false),
    (3, '2026-02-01', 'café_noir', -0.70, true),
    (4, '2026-02-14', NULL, 1000.00, NULL),
    (5, '2026-02-20', 'O''Neill', NULL, true)
  ) AS t(id, day, payee, amount, paid)`;

const ids = ({ cells }) => cells.map(([id]) => Number(id));

describe('filters', () => {
  test.each([
    ['amount', 'lt', ['-3.1'], [2]],
    ['amount', 'gt', ['-3.104'], [1, 3, 4]],
    ['amount', 'between', ['-3.10', '0'], [1, 3]],
    ['amount', 'ne', ['1000'], [1, 2, 3, 5]],
    ['id', 'gt', ['4.5'], [5]],
    ['day', 'between', ['2026-01-31', '2026-02-01'], [2, 3]],
    ['seen', 'le', ['2026-01-31'], [1, 2]],
    ['seen', 'eq', ['2026-02-01 18:30:00'], [3]],
    ['day', 'starts', ['2026-02'], [3, 4, 5]],
    ['payee', 'contains', ['CAFÉ'], [1, 3]],
    ['payee', 'contains', ['%'], [1]],
    ['payee', 'contains', ['.'], []],
    ['payee', 'lacks', ['café'], [2, 4, 5]],
    ['payee', 'ends', ['_NOIR'], [3]],
    ['payee', 'eq', ["O'Neill"], [2, 5]],
    ['payee', 'null', [], [4]],
    ['paid', 'eq', ['false'], [2]],
  ])('%s %s %j', async (column, test_, values, expected) => {
    expect(ids(await viewQuery(SPENDING).page({ filters: [{ column, test: test_, values }] }))).toEqual(
      expected,
    );
  });

  test('a value that does not fit, or a column that is not there, is named', async () => {
    const { page } = viewQuery(SPENDING);
    const filtered = (column, value) => page({ filters: [{ column, test: 'eq', values: [value] }] });
    await expect(filtered('amount', '1) OR (true')).rejects.toThrow('"1) OR (true" is not a number.');
    await expect(filtered('day', '2026-02-30')).rejects.toThrow('2026-02-30');
    await expect(filtered('amont', '1')).rejects.toMatchObject({
      problem: { hint: 'Did you mean "amount"?' },
    });
  });

  test('search and filters narrow the totals, which leave out ids', async () => {
    const view = { search: ' café ', filters: [{ column: 'paid', test: 'eq', values: ['true'] }] };
    expect(await viewQuery(SPENDING).totals(view)).toMatchObject({
      rows: 2,
      sums: [null, null, null, null, '-3.80', null],
    });
  });
});

test('amounts in several currencies have no total', async () => {
  const { totals } = viewQuery(
    "FROM (VALUES (1.5, 'EUR', 2), (2.5, 'USD', 3)) AS t(amount, currency, items)",
  );
  expect(await totals()).toEqual({ rows: 2, sums: [null, null, '5'], mixesCurrencies: true });
  expect(await totals({ search: 'eur' })).toEqual({
    rows: 1,
    sums: ['1.5', null, '2'],
    mixesCurrencies: false,
  });
});

test('a column of any type can be sorted, profiled, grouped and filtered by its own value', async () => {
  const { page, profile } = viewQuery(`
    SELECT 'a'::BLOB AS bytes, TIME '12:30' AS time, INTERVAL 3 DAY AS span, uuid() AS uuid, [1, 2] AS list,
      MAP {'k': 1} AS map, 'x'::ENUM('x', 'y') AS choice, now() AS moment, 'inf'::DOUBLE AS endless, 0.1::FLOAT AS small,
      DATE 'infinity' AS never, TIMESTAMP_NS '2026-01-01 00:00:00.000000001' AS fine, '{"a":1}'::JSON AS json
    FROM range(2)`);
  const { names, cells } = await page();
  for (const [index, column] of names.entries()) {
    const view = {
      filters: [{ column, test: 'eq', values: [cells[0][index]] }],
      sort: [{ column, descending: true }],
    };
    expect((await page(view)).cells[0], column).toEqual(cells[0]);
    expect(await profile(column), column).toMatchObject({ rows: 2, nulls: 0 });
    const grouped = await page({ grouping: { by: [{ column }], measures: [{ aggregate: 'count' }] } });
    expect(
      grouped.cells.map(([key]) => key),
      column,
    ).toContain(cells[0][index]);
  }
});

describe('groups', () => {
  const sum = { aggregate: 'sum', column: 'amount' };
  const month = { column: 'day', unit: 'month' };

  test('are sorted like rows, and only sums and counts have a total', async () => {
    const spending = viewQuery(SPENDING);
    const grouping = {
      by: [month],
      measures: [{ aggregate: 'count' }, sum, { aggregate: 'min', column: 'amount' }],
    };
    expect(await spending.page({ grouping, sort: [{ column: 'rows', descending: true }] })).toMatchObject({
      names: ['day (month)', 'rows', 'amount (sum)', 'amount (least)'],
      cells: [
        ['2026-02', '3', '999.30', '-0.70'],
        ['2026-01', '2', '-23.30', '-20.20'],
      ],
    });
    expect(await spending.totals({ grouping })).toMatchObject({ rows: 2, sums: [null, '5', '976.00', null] });
  });

  test('a pivot has a column for each value, null included, and one for all of them', async () => {
    const grouping = { by: [month], pivot: { column: 'paid' }, measures: [sum] };
    expect(await viewQuery(SPENDING).page({ grouping })).toMatchObject({
      names: ['day (month)', 'false', 'true', '(null)', 'All'],
      cells: [
        ['2026-01', '-20.20', '-3.10', null, '-23.30'],
        ['2026-02', null, '-0.70', '1000.00', '999.30'],
      ],
    });
  });

  test('a pivot needs no row groups, and refuses too many values', async () => {
    const pivot = (key) => ({ grouping: { by: [], pivot: key, measures: [{ aggregate: 'count' }] } });
    expect((await viewQuery(SPENDING).page(pivot(month))).cells).toEqual([['2', '3', '5']]);
    await expect(viewQuery('FROM range(201)').page(pivot({ column: 'range' }))).rejects.toThrow(
      'more than 200 values',
    );
  });
});

describe('profiles', () => {
  test('count nulls and distinct values, and list the commonest first', async () => {
    const profile = await viewQuery(SPENDING).profile('payee');
    expect(profile).toMatchObject({ rows: 5, nulls: 1, distinct: 3, histogram: [] });
    expect(profile.top[0]).toEqual({ value: "O'Neill", rows: 2 });
  });

  test('spread numbers and dates over a histogram that leaves out what is not finite', async () => {
    const numbers = viewQuery("SELECT range::DOUBLE AS x FROM range(300) UNION ALL SELECT 'nan'::DOUBLE");
    expect((await numbers.profile('x')).histogram).toEqual(Array(30).fill(10));
    const days = await viewQuery(SPENDING).profile('day', { search: 'neill' });
    expect(days).toMatchObject({
      min: '2026-01-31',
      max: '2026-02-20',
      histogram: [1, ...Array(28).fill(0), 1],
    });
  });
});
