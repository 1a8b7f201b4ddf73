import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { v5 } from 'uuid';
import { expect, test } from 'vitest';
import { runOrder } from '../../src/main/engine/lake/dependencies.ts';
import { loadPipeline } from '../../src/main/engine/lake/pipelines.ts';
import { tarn } from '../support/cli.ts';
import { mappedConfig } from '../support/configs.ts';
import { makeLake } from '../support/lake.ts';
import { add, promoting, tuples } from './promotions.ts';

const NAMESPACE = '6ba7b810-9dad-11d1-80b4-00c04fd430c8';
const publish = {
  type: 'id_mapping_output',
  mapping_type: 'brands',
  code_column: 'code',
  id_column: 'id',
  extra_columns: ['name'],
};
const resolve = {
  type: 'id_mapping_join',
  mapping_type: 'brands',
  source_column: 'brand',
  output_column: 'brand_id',
};

test('generate_id is UUID v5 of the documented encoding', async () => {
  const steps = [
    add('b', "if(b = 'empty', '', b)"),
    add('noise', 'rand()'),
    { type: 'generate_id', output_column: 'whole' },
    { type: 'generate_id', key_columns: ['a', 'b'], namespace: NAMESPACE },
  ];
  const lake = makeLake(promoting({ raw: 'a, b' }, [{ steps }]), {
    'raw/a.csv': 'a,b\nab,c\na,bc\né,\né,empty\n',
  });
  await lake.run();
  const rows = await lake.query('FROM t');
  expect(rows.map(({ id }) => id)).toEqual(
    ['2:ab,1:c,', '1:a,2:bc,', '2:é,-,', '2:é,0:,'].map((name) => v5(name, NAMESPACE)),
  );
  expect(rows[2].whole).toBe(v5('1:a,2:é,', '7461726e-6c61-5b65-8000-000000000001'));
});

test('each step reports its rows, fan-out and commonest misses', async () => {
  const steps = [
    { type: 'filter', condition: 'n > 0' },
    { type: 'join', target_dataset: 'other', source_column: 'k', target_column: 'k', join_type: 'inner' },
    add('m', 'n + 1'),
    { type: 'filter', condition: 'm < 3' },
    { type: 'deduplicate', columns: ['k'], strategy: 'keep_last', order_by: ['x'], order_desc: true },
  ];
  const lake = makeLake(promoting({ raw: 'k, n int64', other: 'k, x' }, [{ steps }]), {
    'raw/a.csv': 'k,n\na,1\na,0\nb,5\nz,1\nz,1\ny,7\n,1\n',
    'other/a.csv': 'k,x\na,1\na,2\nb,3\n',
  });
  expect((await lake.run()).nodes[0].steps).toEqual([
    { type: 'filter', rows_in: 7, rows_out: 6 },
    { type: 'join', rows_in: 6, rows_out: 3, fan_out: 1, misses: 3, missed_values: ['z', 'y'] },
    { type: 'add_column', rows_in: 3, rows_out: 3 },
    { type: 'filter', rows_in: 3, rows_out: 2 },
    { type: 'deduplicate', rows_in: 2, rows_out: 1 },
  ]);
  expect(lake.log.join('\n')).toContain('keeps the row with the smallest x');
  expect(tuples(await lake.query('FROM t'))).toEqual([['a', 1, '1', 2]]);
});

test('a filter shields a later cast, and a bad cast names its step, value and line through a mapped table', async () => {
  const cast = { type: 'coerce_types', columns: { n: 'INT' } };
  const configOf = (...steps: object[]) => ({
    ...mappedConfig('k, n', { table: { partition_keys: ['k'] } }),
    promotions: [{ dataset_id: 'typed', conformed_table: 'typed', source_table: 't', steps }],
  });
  const lake = makeLake(
    configOf({ type: 'filter', condition: "n RLIKE '^[0-9]+$'" }, cast, {
      type: 'filter',
      condition: 'n > 0',
    }),
    { 'in/a.csv': 'k,n\nz,1\n\ny,abc\nx,2\n' },
  );
  await lake.run();
  expect(tuples(await lake.query('FROM typed'))).toEqual([
    ['z', 1],
    ['x', 2],
  ]);
  lake.configure(configOf(add('m', '1'), cast));
  const message = expect.stringMatching(/typed, step 2 \(coerce_types\): "abc"/);
  expect((await lake.run()).problems).toMatchObject([{ message, file: 'in/a.csv', line: 4 }]);
});

test('id mappings cross pipelines, are upserted, and stay as they were when a later step fails', async () => {
  const steps = [add('id', 'code || name'), publish, add('check', 'CAST(n AS INT)')];
  const lake = makeLake(
    promoting({ sales: 'brand' }, [
      {
        source_table: 'sales',
        conformed_table: 'sold',
        steps: [{ ...resolve, extra_output_columns: ['name'] }],
      },
    ]),
    {
      'raw/a.csv': 'code,name,n\nA,x,1\nB,y,1\n',
      'sales/a.csv': 'brand\nA\nB\nC\n',
    },
  );
  lake.configure(promoting({ raw: 'code, name, n' }, [{ steps }]), 'z');
  expect(runOrder(lake.path)).toEqual([
    { slug: 'z', reads: [] },
    { slug: 'p', reads: ['z'] },
  ]);
  const sold = async () => {
    const { status } = await lake.run({ slug: 'z' });
    await lake.run();
    return [status, ...(await lake.query('FROM sold')).map(({ brand_id }) => brand_id)];
  };
  expect(await sold()).toEqual(['completed', 'Ax', 'By', null]);
  lake.write('raw/a.csv', 'code,name,n\nA,new,1\nC,z,bad\n');
  expect(await sold()).toEqual(['failed', 'Ax', 'By', null]);
  lake.write('raw/a.csv', 'code,name,n\nA,new,1\nC,z,1\n');
  lake.remove('.tarn');
  expect(await sold()).toEqual(['completed', 'Anew', 'By', 'Cz']);
});

test('a promotion can resolve the ids that it has just published', async () => {
  const steps = [
    add('id', 'lower(code)'),
    publish,
    resolve,
    { type: 'select_columns', columns: ['id', 'brand_id'] },
  ];
  const lake = makeLake(promoting({ raw: 'code, name, brand' }, [{ steps }]), {
    'raw/a.csv': 'code,name,brand\nA,x,B\nB,y,\n',
  });
  await lake.run();
  expect(tuples(await lake.query('FROM t'))).toEqual([
    ['a', 'b'],
    ['b', null],
  ]);
  expect((await lake.run()).nodes[0].outcome).toBe('unchanged');
});

test('a taxonomy goes by source id, then by label without case, accents or outer spaces', async () => {
  const entries = [
    { id: 's', label: 'Écru', aliases: ['natural', 'both'] },
    { id: 'l', label: 'Blue', aliases: ['both'], source_ids: [7] },
  ];
  const steps = [
    { type: 'taxonomy_mapping', taxonomy_type: 'colour', source_column: 'label', source_id_column: 'ref' },
  ];
  const lake = makeLake(
    promoting({ raw: 'label, ref int64' }, [{ steps }], { taxonomies: [{ type: 'colour', entries }] }),
    {
      'raw/a.csv': 'label,ref\n ECRU ,1\nNatural,\nEcru,7\nboth,\nred,\n',
    },
  );
  expect((await lake.run()).nodes[0].steps).toMatchObject([{ misses: 2, missed_values: ['both', 'red'] }]);
  expect((await lake.query('FROM t')).map(({ taxonomy_id }) => taxonomy_id)).toEqual([
    's',
    's',
    'l',
    null,
    null,
  ]);
});

test('inject_value reads the context, which a run can override, and a missing key fails', async () => {
  const steps = ['org', 'pipeline'].map((key) => ({ type: 'inject_value', column: key, value_key: key }));
  const lake = makeLake(promoting({ raw: 'a' }, [{ steps }]), { 'raw/a.csv': 'a\n1\n' });
  expect(await lake.run()).toMatchObject({
    status: 'failed',
    problems: [{ message: expect.stringContaining('"org"') }],
  });
  await lake.run({ context: { org: "o'1" } });
  expect(tuples(await lake.query('FROM t'))).toEqual([['1', "o'1", 'p']]);
});

test('source_tables are stacked by name, and what reads a failed promotion is skipped', async () => {
  const promotions = [
    { dataset_id: 'last', conformed_table: 'last', source_table: 'both' },
    {
      dataset_id: 'both',
      source_table: null,
      source_tables: ['one', 'two'],
      steps: [add('n', 'CAST(a AS INT)')],
    },
  ];
  const lake = makeLake(promoting({ one: 'a, b', two: 'c, a' }, promotions), {
    'one/a.csv': 'a,b\n1,x\n',
    'two/a.csv': 'c,a\ny,2\n',
  });
  await lake.run();
  expect(tuples(await lake.query('FROM last'))).toEqual([
    ['1', 'x', null, 1],
    ['2', null, 'y', 2],
  ]);
  lake.write('two/b.csv', 'c,a\nz,bad\n');
  expect((await lake.run()).nodes.map(({ outcome }) => outcome)).toEqual(['failed', 'skipped']);
});

test('validation checks steps one by one, and names a cycle across pipelines', () => {
  const steps = [
    add('x', 'nope + 1'),
    { type: 'filter', condition: '(SELECT 1)' },
    { type: 'rename_columns', columns: { a: 'b' } },
    add('y', 'a'),
  ];
  const lake = makeLake(promoting({ raw: 'a' }, [{ steps, merge_keys: ['a'] }]));
  expect(loadPipeline(lake.path, 'p').problems.map(({ path }) => path)).toEqual([
    '/promotions/0/steps/0/expression',
    '/promotions/0/steps/1/condition',
    '/promotions/0/steps/3/expression',
    '/promotions/0/merge_keys/0',
  ]);
  lake.configure(promoting({}, [{ source_table: 'q.t' }]));
  lake.configure(promoting({}, [{ source_table: 'p.t' }]), 'q');
  expect(loadPipeline(lake.path, 'p').problems).toMatchObject([
    { code: 'config-cycle', message: expect.stringContaining('t → q.t → t') },
  ]);
});

test('JSON keeps null apart from empty text, follows paths, keeps long decimals, and holds back a broken file', async () => {
  const schema = [
    { name: 'Name', type: 'string' },
    { name: 'city', type: 'string', path: 'homes[0].city' },
    { name: 'sum', type: 'decimal' },
  ];
  const lake = makeLake(
    {
      ...promoting({}, [{}]),
      source_containers: [{ id: 'raw', path_prefix: 'raw', format: 'json', schema }],
    },
    {
      'raw/a.json':
        '\uFEFF[{"name": "", "homes": [{"city": "12345678901234567"}], "sum": 12345678901234567.89}, {"name": null}]',
      'raw/b.ndjson': '{"Name": "x", "homes": [], "sum": "1.5"}\n',
      'raw/c.json': '[{"name": "cut',
      'raw/d.jsonl': '{"name": "a", "homes": [], "sum": 1}\n{"sum": "many"}\n',
    },
  );
  expect((await lake.run()).problems).toMatchObject([
    { file: 'raw/c.json' },
    { file: 'raw/d.jsonl', line: 2, column: 'sum' },
  ]);
  expect(tuples(await lake.query('FROM t'))).toEqual([
    ['', '12345678901234567', '12345678901234567.8900'],
    [null, null, null],
    ['x', null, 1.5],
  ]);
});

test('Parquet files of several shapes give the declared types, and a misfit is held back', async () => {
  const lake = makeLake(mappedConfig('n int64, at timestamp, y int64', { source: { format: 'parquet' } }), {
    'in/y=1/c.parquet': 'not parquet',
  });
  const db = await (await DuckDBInstance.create()).connect();
  const write = (name: string, list: string) =>
    db.run(`COPY (SELECT ${list}) TO '${join(lake.path, 'in', name)}'`);
  await write('a.parquet', `1::INTEGER AS N, TIMESTAMPTZ '2026-01-01 12:00:00+02' AS "at", 5 AS y`);
  await write('y=1/b.parquet', `'2' AS n, DATE '2026-01-02' AS "at"`);
  await write('y=1/d.parquet', `2.5::DOUBLE AS n, NULL::TIMESTAMP AS "at"`);
  expect((await lake.run()).problems).toMatchObject([
    { file: 'in/y=1/c.parquet' },
    { file: 'in/y=1/d.parquet', column: 'n' },
  ]);
  expect(tuples(await lake.query('FROM t'))).toEqual([
    [1, '2026-01-01 10:00:00', 5],
    [2, '2026-01-02 00:00:00', 1],
  ]);
});

test('the retail template runs, and every sale finds its product, brand and shop', async () => {
  const { path, query } = makeLake();
  await tarn(path, ['init', '--template', 'retail']);
  expect((await tarn(path, ['run'])).code).toBe(0);
  const [counts] = await query(
    'SELECT count(*) AS sales, count(product_id || brand_id || shop_id) AS resolved FROM sales',
  );
  expect(counts).toEqual({ sales: 203, resolved: 203 });
});

test.each([
  ['rename_columns', 'n', { n: '07' }],
  ['coerce_types', 'INT', { ['__proto__']: 7 }],
])('%s refuses the key __proto__, and takes the spelling that it suggests', async (type, to, row) => {
  const keyed = (key: string) =>
    promoting({ raw: '__proto__' }, [{ steps: [{ type, columns: { [key]: to } }] }]);
  const lake = makeLake(keyed('__proto__'), { 'raw/a.csv': '__proto__\n07\n' });
  expect((await lake.run()).problems).toMatchObject([
    { path: '/promotions/0/steps/0/columns/__proto__', hint: expect.stringContaining('__PROTO__') },
  ]);
  lake.configure(keyed('__PROTO__'));
  await lake.run();
  const [[name, value]] = Object.entries(row);
  expect(await lake.query(`SELECT "${name}" AS value FROM t`)).toEqual([{ value }]);
});
