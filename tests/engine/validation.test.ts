import { expect, test } from 'vitest';
import { loadPipeline } from '../../src/main/engine/lake/pipelines.ts';
import { col, mappedConfig, num, of, spendingExample } from '../support/configs.ts';
import { makeLake } from '../support/lake.ts';

const problemsOf = (config: object | string) =>
  loadPipeline(makeLake().path, 'p', typeof config === 'string' ? config : JSON.stringify(config)).problems;

test('mistakes of shape and of meaning are all reported at once, each with its pointer', () => {
  const config = mappedConfig('name, n int64, x float64', {
    outputs: {
      a: of('uper', col('name')),
      b: of('upper', col('n')),
      c: col('nmae'),
      'd int64': col('x'),
      e: of('lookup_ref', col('name'), { lookup_id: 'nowhere' }),
      'f date': of('parse_date', col('name'), { format: '%Y-%Q' }),
      'g float64': { kind: 'add', left: col('name'), right: num(1) },
      h: { kind: 'sql', expression: 'frobnicate(name)' },
    },
    table: { dedup_key: ['a'], partition_keys: ['g', 'zz'] },
    mapping: { where: col('c') },
    lookups: [{ id: 'l', rows: [{ input_patterns: [''], output: 'x' }] }],
  });
  config.source_containers.push({ ...config.source_containers[0], path_prefix: 'in/deeper/' });
  const problems = problemsOf(config);
  expect(problems.map(({ path }) => String(path)).sort()).toEqual([
    '/analytic_tables/0/dedup_key',
    '/analytic_tables/0/partition_keys/0',
    '/analytic_tables/0/partition_keys/1',
    '/lookup_mappings/0/rows/0/input_patterns/0',
    '/mappings/0/columns/0/expr/kind',
    '/mappings/0/columns/1/expr/input',
    '/mappings/0/columns/2/expr',
    '/mappings/0/columns/3/expr',
    '/mappings/0/columns/4/expr',
    '/mappings/0/columns/5/expr',
    '/mappings/0/columns/6/expr',
    '/mappings/0/columns/7/expr/expression',
    '/mappings/0/where',
    '/source_containers/1/id',
    '/source_containers/1/path_prefix',
  ]);
  expect(problems.map(({ hint }) => hint)).toEqual(
    expect.arrayContaining(['dedup_keys', 'upper', 'name'].map((word) => `Did you mean "${word}"?`)),
  );
});

test.each([
  '../outside/',
  'warehouse/p/',
  'Records',
  '.tarn/x',
  '/',
  '/home/me/',
  '~/Downloads',
  's3://lake/in/',
  'C:\\data',
  'a/../../b',
])('%s cannot be a source', (path_prefix) => {
  expect(problemsOf(mappedConfig('a', { source: { path_prefix } }))).toMatchObject([
    { path: '/source_containers/0/path_prefix' },
  ]);
});

test.each(['../x', 'a.b', 'CON', ''])('"%s" cannot be an id', (id) => {
  expect(problemsOf(mappedConfig('a', { mapping: { id } }))).toMatchObject([{ path: '/mappings/0/id' }]);
});

test('comments, a byte order mark and keys that other tools write are accepted', () => {
  const config = { ...spendingExample({ table: { output_prefix: 'x/' } }), layout: { raw: { x: 1, y: 2 } } };
  Object.assign(config.analytic_tables[0].schema[0], { nullable: true });
  expect(problemsOf(`\uFEFF// mine\n${JSON.stringify(config).replace(/}$/, ',}')}`)).toEqual([]);
});

test.each([
  ['{"version": 1,\n "mappings": [}', { code: 'config-syntax', line: 2 }],
  ['', { code: 'config-syntax' }],
  ['[]', { code: 'config-shape' }],
  ['{}', { path: '/version' }],
  ['{"version": 1, "name": "a", "name": "b"}', { code: 'config-duplicate', path: '/name' }],
  ['{"a":'.repeat(50_000), { code: 'config-limit' }],
  [' '.repeat(9 * 2 ** 20), { code: 'config-limit' }],
])('a broken text gets one clear problem (%#)', (text, problem) => {
  expect(problemsOf(text)).toMatchObject([problem]);
});

test.each(['latin1', 'utf16le'] as const)(
  'a config or its lookup rows saved as %s are refused',
  (encoding) => {
    const saved = (value: object) => Buffer.from(JSON.stringify(value), encoding);
    const config = { version: 1, lookup_mappings: [{ id: 'l', rows_file: 'rows.json' }] };
    const lake = makeLake(config, {
      'pipelines/p/rows.json': saved({ Café: 'Food' }),
      'pipelines/q/pipeline.json': saved({ version: 1, name: 'Café' }),
    });
    for (const slug of ['p', 'q'])
      expect(loadPipeline(lake.path, slug).problems).toMatchObject([
        { message: expect.stringContaining('UTF-8') },
      ]);
  },
);

test('the deepest expression allowed runs', async () => {
  let expr: object = col('n');
  for (let depth = 1; depth < 100; depth++) expr = { kind: 'add', left: expr, right: num(1) };
  const lake = makeLake(mappedConfig('n int64', { outputs: { 'n int64': expr } }), { 'in/a.csv': 'n\n1\n' });
  expect((await lake.run()).problems).toEqual([]);
  expect(await lake.query('FROM t')).toEqual([{ n: 100 }]);
});
