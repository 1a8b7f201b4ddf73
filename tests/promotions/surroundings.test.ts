import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { mappedConfig, schemaOf } from '../support/configs.ts';
import { makeLake } from '../support/lake.ts';
import { add, promoting, tuples } from './promotions.ts';

describe('a merge that reads another promotion', () => {
  const chain = promoting({ raw: 'k, v' }, [
    { dataset_id: 'staged', conformed_table: 'staged' },
    { source_table: 'staged', merge_keys: ['k'] },
  ]);

  test('lets the file that arrived last win', async () => {
    const lake = makeLake(chain, { 'raw/export.csv': 'k,v\na,old\n' });
    await lake.run();
    lake.write('raw/export (1).csv', 'k,v\na,new\n');
    await lake.run();
    expect(await lake.query('FROM t')).toEqual([{ k: 'a', v: 'new' }]);
  });

  test('takes nothing from a file that is still growing', async () => {
    const lake = makeLake(chain, { 'raw/a.csv': 'k,v\na,1\n' });
    await lake.run();
    lake.write('raw/b.csv', 'k,v\nhalf,1');
    vi.setSystemTime(Date.now());
    onTestFinished(() => void vi.useRealTimers());
    utimesSync(join(lake.path, 'raw/b.csv'), new Date(), new Date());
    await lake.run({ trigger: 'watch' });
    lake.write('raw/b.csv', 'k,v\nwhole,12\n');
    await lake.run({ trigger: 'watch' });
    expect(tuples(await lake.query('SELECT k FROM t ORDER BY k')).flat()).toEqual(['a', 'whole']);
  });
});

describe("a promotion's table that is declared", () => {
  const declaring = (table: object) =>
    promoting({ raw: 'k, year' }, [{}], {
      analytic_tables: [{ id: 't', schema: schemaOf('k, year int64'), ...table }],
    });

  test('has its declared types and partitions', async () => {
    const lake = makeLake(declaring({ partition_keys: ['year'] }), { 'raw/a.csv': 'k,year\na,2026\n' });
    await lake.run();
    expect(await lake.query('FROM t')).toEqual([{ k: 'a', year: 2026 }]);
    expect(Object.keys(lake.stamps())).toEqual(['p/t/year=2026/t.parquet']);
  });

  test('cannot declare dedup keys that nothing would apply', async () => {
    const { problems } = await makeLake(declaring({ dedup_keys: ['k'] })).run();
    expect(problems).toMatchObject([{ code: 'config-table-kind', path: '/promotions/0/conformed_table' }]);
  });
});

test("a context value from the command line keeps the type of the config's", async () => {
  const steps = [{ type: 'inject_value', column: 'shop', value_key: 'shop' }];
  const config = promoting({ raw: 'k' }, [{ merge_keys: ['shop', 'k'], steps }], { context: { shop: 1 } });
  const lake = makeLake(config, { 'raw/a.csv': 'k\na\n' });
  await lake.run();
  await lake.run({ context: { shop: '2' } });
  expect(tuples(await lake.query('SELECT shop FROM t ORDER BY shop')).flat()).toEqual([1, 2]);
});

test('a large table is read in ingest order, through a mapping and a promotion, and a fault names its line', async () => {
  const lines = (from: number) =>
    Array.from({ length: 130_000 }, (_, n) => `${from + n},${(n + 1) % 3},${n % 5}\n`);
  const first = { type: 'deduplicate', columns: ['k'], strategy: 'keep_first' };
  const promotions = (steps: object[]) => [
    { dataset_id: 'copy', conformed_table: 'copy', source_table: 't', partition_columns: ['k'] },
    { dataset_id: 'firsts', conformed_table: 'firsts', source_table: 'copy', steps },
  ];
  const mapped = mappedConfig('n int64, p int64, k int64', { table: { partition_keys: ['p'] } });
  const lake = makeLake(
    { ...mapped, promotions: promotions([first]) },
    { 'in/a.csv': `n,p,k\n${lines(0).join('')}`, 'in/b.csv': `n,p,k\n${lines(130_000).join('')}` },
  );
  expect((await lake.run()).problems).toEqual([]);
  expect(tuples(await lake.query('SELECT n FROM firsts')).flat()).toEqual([0, 1, 2, 3, 4]);

  const cast = add('x', "CAST(CASE WHEN n = 130007 THEN 'seven' END AS INT)");
  lake.configure({ ...mapped, promotions: promotions([cast]) });
  expect((await lake.run()).problems).toMatchObject([{ file: 'in/b.csv', line: 9 }]);
});

test('a source whose folder has never been there does not stop later runs', async () => {
  const stacked = { source_table: undefined, source_tables: ['raw', 'later'] };
  const lake = makeLake(promoting({ raw: 'k', later: 'k' }, [stacked]), { 'raw/a.csv': 'k\nx\n' });
  await lake.run();
  lake.remove('raw/a.csv');
  lake.write('raw/b.csv', 'k\ny\n');
  expect((await lake.run()).problems).toEqual([]);
  expect(await lake.query('FROM t')).toEqual([{ k: 'y' }]);
});

describe('the file that arrived last', () => {
  const publish = { type: 'id_mapping_output', mapping_type: 'ids', code_column: 'k', id_column: 'v' };
  const resolve = { type: 'id_mapping_join', mapping_type: 'ids', source_column: 'k', output_column: 'id' };

  async function afterTwoExports() {
    const reader = { dataset_id: 'u', conformed_table: 'u', source_table: 't', steps: [resolve] };
    const lake = makeLake(promoting({ raw: 'k, v' }, [{ merge_keys: ['k'], steps: [publish] }, reader]), {
      'raw/export.csv': 'k,v\na,first\n',
    });
    await lake.run();
    lake.write('raw/export (1).csv', 'k,v\na,second\n');
    await lake.run();
    return lake;
  }

  test("wins in a merge's id mapping too", async () => {
    const lake = await afterTwoExports();
    expect(await lake.query('FROM u')).toEqual([{ k: 'a', v: 'second', id: 'second' }]);
  });

  test.each(['export.csv', 'again.csv'])('may be one that had gone, sent again as %s', async (name) => {
    const lake = await afterTwoExports();
    lake.remove('raw/export.csv');
    await lake.run();
    lake.write(`raw/${name}`, 'k,v\na,first\n');
    await lake.run();
    expect(await lake.query('FROM t')).toEqual([{ k: 'a', v: 'first' }]);
  });

  test('stays so when all files go and are copied back', async () => {
    const lake = await afterTwoExports();
    lake.remove('raw/export.csv');
    lake.remove('raw/export (1).csv');
    await lake.run();
    lake.write('raw/export (1).csv', 'k,v\na,second\n');
    lake.write('raw/export.csv', 'k,v\na,first\n');
    await lake.run();
    expect(await lake.query('FROM t')).toEqual([{ k: 'a', v: 'second' }]);
  });
});

test('a sum that overflows names its step and value', async () => {
  const lake = makeLake(promoting({ raw: 'v int64' }, [{ steps: [add('total', 'sum(v) OVER ()')] }]), {
    'raw/a.csv': 'v\n9223372036854775807\n1\n',
  });
  expect((await lake.run()).problems).toMatchObject([
    { message: 'Promotion t, step 1 (add_column): "9223372036854775808" overflows its type.' },
  ]);
});
