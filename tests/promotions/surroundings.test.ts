import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { schemaOf } from '../support/configs.ts';
import { makeLake } from '../support/lake.ts';
import { promoting, tuples } from './promotions.ts';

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
