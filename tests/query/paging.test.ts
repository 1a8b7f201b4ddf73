import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/folder.ts';
import { writeParquet } from './support/parquet.ts';
import { viewFile, viewQuery } from './support/viewing.ts';

/** Enough rows for every way of reading a page: by range, by top-N from either end, and through a kept order. */
const ROWS = 230_000;
const WORDS = ['pear', 'Apple', 'apple', 'Zest', 'fig'];

const SQL = `
  SELECT i AS id, if(i % 11 = 0, NULL, (i * 7919) % 1000) AS score, ${JSON.stringify(WORDS).replaceAll('"', "'")}[i % 5 + 1] AS word,
    i // 50000 AS part
  FROM range(${ROWS}) AS t(i)`;

const FILTERS = [
  [{ column: 'part', test: 'ge', values: ['2'] }, (row) => row.part >= 2],
  [{ column: 'score', test: 'ne', values: ['7'] }, (row) => row.score !== 7],
  [{ column: 'word', test: 'contains', values: ['APP'] }, (row) => /app/i.test(row.word)],
] as const;

const views = fc.record({
  filters: fc.subarray([...FILTERS], { maxLength: 2 }),
  sort: fc.uniqueArray(
    fc.record({ column: fc.constantFrom('score', 'word', 'part'), descending: fc.boolean() }),
    {
      selector: ({ column }) => column,
      maxLength: 2,
    },
  ),
});

const comparing = (sort) => (a, b) => {
  for (const { column, descending } of sort) {
    const [x, y] = [a, b].map((row) => (column === 'word' ? row.lowered : row[column]));
    if (x !== y) return x === null ? 1 : y === null ? -1 : x < y === descending ? 1 : -1;
  }
  return 0;
};

test('any page of any view of a Hive folder holds the rows that sorting them in memory gives', async () => {
  const folder = await viewFile(await writeParquet(join(temporaryFolder(), 'scores [1]'), SQL, 'part'));
  // A partitioned write may store rows in another order than its query's.
  const stored = [];
  while (stored.length < ROWS) stored.push(...(await folder.page({}, stored.length, 50_000)).cells);
  const rows = stored.map(([id, score, word, part], place) => ({
    id,
    word,
    place,
    score: score === null ? null : Number(score),
    part: Number(part),
    lowered: word.toLowerCase(),
  }));
  expect(new Set(rows.map(({ id }) => id)).size).toBe(ROWS);

  await fc.assert(
    fc.asyncProperty(views, async ({ filters, sort }) => {
      const view = { filters: filters.map(([filter]) => filter), sort };
      const expected = rows.filter((row) => filters.every(([, keeps]) => keeps(row))).sort(comparing(sort));
      const starts = [
        0,
        990,
        9900,
        expected.length - 150,
        expected.length - 20,
        49_990,
        expected.length + 20_000,
      ];
      // A screenful is read by itself until its window is there.
      for (const [from, count] of starts.flatMap((start) => [30, 200, 30].map((size) => [start, size]))) {
        const { cells, places, total } = await folder.page(view, from, count);
        const wanted = expected.slice(from, from + count);
        expect(cells.map(([id]) => id)).toEqual(wanted.map(({ id }) => id));
        expect(places).toEqual(wanted.map(({ place }) => place));
        expect([null, expected.length]).toContain(total);
      }
      expect((await folder.totals(view)).rows).toBe(expected.length);
    }),
    {
      seed: 6,
      numRuns: 8,
      endOnFailure: true,
      examples: [
        [{ filters: [FILTERS[0]], sort: [] }],
        [{ filters: [], sort: [{ column: 'score', descending: false }] }],
        [{ filters: [FILTERS[0]], sort: [{ column: 'score', descending: true }] }],
      ],
    },
  );
});

test('a filter that few rows pass finds them all, in a file and in a result', async () => {
  const sql = 'SELECT i AS id, i % 99_999 AS rest FROM range(900_000) AS t(i)';
  const file = await viewFile(await writeParquet(join(temporaryFolder(), 'sparse.parquet'), sql));
  const filters = [{ column: 'rest', test: 'eq', values: ['2'] } as const];
  const places = Array.from({ length: 9 }, (_, index) => index * 99_999 + 2).concat(899_993);
  for (const source of [file, viewQuery(sql)]) {
    expect(await source.page({ filters }, 0, 30)).toMatchObject({ places, total: 10 });
    expect(await source.page({ filters }, 3, 4)).toMatchObject({ places: places.slice(3, 7), total: null });
    const sort = [{ column: 'id', descending: true }];
    expect(await source.page({ filters, sort }, 0, 30)).toMatchObject({
      places: places.toReversed(),
      total: 10,
    });
  }
});

test('columns named like those that DuckDB adds do not disturb the paging', async () => {
  const sql =
    'SELECT 9 - i AS file_row_number, 5 AS file_index, 7 AS rowid, 3 AS place, i AS c1 FROM range(4) AS t(i)';
  const file = await viewFile(await writeParquet(join(temporaryFolder(), 'odd.parquet'), sql));
  for (const source of [file, viewQuery(sql)]) {
    expect(await source.page({}, 2, 1)).toMatchObject({
      cells: [['7', '5', '7', '3', '2']],
      places: [2],
      total: 4,
    });
  }
});

test('values reach the grid exactly', async () => {
  const { cells } = await viewQuery(`
    SELECT 12345678901234567890.123456789::DECIMAL(38, 9), 9223372036854775807, 170141183460469231731687303715884105727,
      0.1::FLOAT, 1e-7, DATE '0099-12-31', TIMESTAMP_NS '2026-09-30 23:59:59.123456789', '', NULL::VARCHAR, false,
      {'a': [1, NULL]}`).page();
  expect(cells).toEqual([
    [
      '12345678901234567890.123456789',
      '9223372036854775807',
      '170141183460469231731687303715884105727',
      '0.1',
      '1e-7',
      '0099-12-31',
      '2026-09-30 23:59:59.123456789',
      '',
      null,
      'false',
      '{"a":[1,null]}',
    ],
  ]);
});
