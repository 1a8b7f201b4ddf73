import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { quoteText } from '../../src/main/engine/compile/quote.ts';
import { sortingSieve } from '../../src/main/engine/query/view/text-sieve.ts';
import { temporaryFolder } from '../support/folder.ts';
import { outsideSql, writeParquet } from './support/parquet.ts';
import { viewFile, viewQuery } from './support/viewing.ts';

const KELVIN = '\u212A';

test('a search and a filter find a text in any case', async () => {
  const texts = ['ZEBRA 12', 'zebra-12', `${KELVIN}ILO`, 'İZMİR', "Éclair's [1]", 'tea', null];
  const source = viewQuery(
    `SELECT unnest([${texts.map((text) => (text ? quoteText(text) : 'NULL')).join()}]) AS name`,
  );
  const found = {
    zEbra: [0, 1],
    'A 12': [0],
    '12': [0, 1],
    kilo: [2],
    izmir: [3],
    "éCLAIR'S [": [4],
    TEA: [5],
    zoo: [],
  };
  for (const [search, places] of Object.entries(found)) {
    const filtered = (kind: string) =>
      source.page({ filters: [{ column: 'name', test: kind, values: [search] }] });
    expect((await source.page({ search })).places).toEqual(places);
    expect((await filtered('contains')).places).toEqual(places);
    expect((await filtered('lacks')).places).toEqual([...texts.keys()].filter((at) => !places.includes(at)));
  }
});

test('the sieve of a sort lets through every text that is within its bound, and stops others', async () => {
  const ending = fc.string({
    unit: fc.constantFrom(...Array.from(`\t '09@AKLZ[_akz~É😀İ${KELVIN}`)),
    maxLength: 3,
  });
  const cases = await fc.sample(
    fc.tuple(
      fc.constantFrom('', 'Ref ', 'É'),
      fc.array(ending, { minLength: 2, maxLength: 4 }),
      fc.boolean(),
    ),
    { seed: 6, numRuns: 150 },
  );
  const endings = await fc.sample(ending, { seed: 7, numRuns: 300 });
  const list = (texts: string[]) => `unnest([${texts.map(quoteText).join()}]) AS t(x)`;
  const samples = await outsideSql(
    cases
      .map(
        ([start, own], index) =>
          `SELECT ${index}, min(x), max(x), lower(first(x)) FROM ${list(own.map((one) => start + one))}`,
      )
      .join(' UNION ALL '),
  );
  const counts = (samples as [number, string, string, string][]).map(([index, least, most, bound]) => {
    const ascends = cases[index]![2];
    return `SELECT lower(x) ${ascends ? '<=' : '>='} ${quoteText(bound)} AS wanted FROM texts
      WHERE NOT (${sortingSieve('x', { least, most, bound }, ascends)})`;
  });
  const texts = ['', 'Ref ', 'REF ', 'ref ', 'É'].flatMap((start) => endings.map((one) => start + one));
  expect(
    await outsideSql(`
      WITH texts AS MATERIALIZED (FROM ${list(texts)})
      SELECT count(*) FILTER (wanted), count(*) > 10000 FROM (${counts.join(' UNION ALL ')})`),
  ).toEqual([['0', true]]);
});

test('both ends of a large sorted view hold the texts that its sample did not foresee', async () => {
  const rows = 300_000;
  const odd = ['ref 0', 'REF 999999', 'Abacus', 'zither', 'Ref _'];
  const sql = `
    SELECT coalesce([${odd.map(quoteText).join()}][if(i >= 150000, i - 149999, NULL)], 'Ref ' || (100000 + i * 3)) AS name
    FROM range(${rows}) AS t(i)`;
  const file = await viewFile(await writeParquet(join(temporaryFolder(), 'names.parquet'), sql));
  const order = ['Abacus', 'ref 0', 'Ref 100000', 'Ref 999997', 'REF 999999', 'Ref _', 'zither'];
  for (const descending of [false, true]) {
    const view = { sort: [{ column: 'name', descending }] };
    const head = descending ? 4 : 3;
    const ends = [await file.page(view, 0, head), await file.page(view, rows - order.length + head, 10)];
    expect(ends.flatMap(({ cells }) => cells.flat())).toEqual(descending ? order.toReversed() : order);
  }
});
