import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { outsideSql } from './support/parquet.ts';
import { viewQuery } from './support/viewing.ts';

const FORMULAS = ['=1+1', '+SUM(A1)', '-2+3', '@cmd', '\t=1', '  =1', '- A1'];
const HARMLESS = ['-12.50', '+44 20 7946', '-', 'a=b', 'say "hi",\nthen go'];

const textsSql = (texts: string[]) =>
  `SELECT unnest([${texts.map((text) => `'${text}'`).join()}]) AS "=name", -12.50 AS amount`;

test('CSV marks text that looks like a formula, and leaves numbers alone', async () => {
  const path = await viewQuery(textsSql([...FORMULAS, ...HARMLESS])).export('csv', ['=name', 'amount']);
  expect(parse(readFileSync(path))).toEqual([
    ["'=name", 'amount'],
    ...FORMULAS.map((text) => [`'${text}`, '-12.50']),
    ...HARMLESS.map((text) => [text, '-12.50']),
  ]);
});

test('XLSX has typed cells, and text wherever a sheet would change the value', async () => {
  const columns = ['formula', 'amount', 'long', 'day', 'old', 'seen', 'none', 'paid'];
  const path = await viewQuery(`
    FROM (SELECT '=1+1' || chr(7), -12.50, 1234567890123456789, DATE '2026-09-30', DATE '1850-01-01',
      TIMESTAMP '2026-09-30 12:00:00', NULL, true) AS t(${columns.join()})`).export('xlsx', columns);
  expect(await readSheet(path)).toEqual([
    columns,
    [
      '=1+1',
      -12.5,
      '1234567890123456789',
      new Date('2026-09-30'),
      '1850-01-01',
      new Date('2026-09-30T12:00Z'),
      null,
      true,
    ],
  ]);
});

test('XLSX refuses more rows than a sheet has', async () => {
  await expect(viewQuery('FROM range(1048576)').export('xlsx', ['range'])).rejects.toThrow(
    'at most 1,048,575 rows',
  );
});

test('an export has every row of the view, in its order, with the chosen columns in their types', async () => {
  const numbers = viewQuery(
    'SELECT range AS n, (range * 0.01)::DECIMAL(18, 2) AS price, range::HUGEINT AS big FROM range(30000)',
  );
  const view = {
    filters: [{ column: 'n', test: 'ge', values: ['5000'] }],
    sort: [{ column: 'n', descending: true }],
  };
  const path = await numbers.export('parquet', ['big', 'price'], view);
  expect(await outsideSql(`SELECT *, typeof(price), count(*) OVER () FROM '${path}' LIMIT 1`)).toEqual([
    ['29999', '299.99', 'DECIMAL(18,2)', '25000'],
  ]);
});
