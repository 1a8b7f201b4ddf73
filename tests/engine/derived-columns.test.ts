import { expect, test } from 'vitest';
import { readManifest } from '../../src/main/engine/write/manifest.ts';
import { rowOrigin } from '../../src/main/engine/write/origins.ts';
import { Duck } from '../../src/main/engine/duck.ts';
import { previewEngine } from '../../src/main/engine/run/session.ts';
import { col, mappedConfig, of, str } from '../support/configs.ts';
import { makeLake, type TestLake } from '../support/lake.ts';

const sql = (expression: string) => ({ kind: 'sql', expression });
const SHOP = of('upper', col('text'));
const KIND = of('lookup_ref', SHOP, { lookup_id: 'kinds' });

const configOf = (rules: Record<string, string>, outputs = {}, more = {}) =>
  mappedConfig('month int64, text, n int64', {
    outputs: { 'month int64': col('month'), shop: SHOP, kind: KIND, 'n int64': col('n'), ...outputs },
    lookups: [
      {
        id: 'kinds',
        match: 'exact',
        rows: Object.entries(rules).map(([pattern, output]) => ({ input_patterns: [pattern], output })),
      },
    ],
    table: { partition_keys: ['month'] },
    ...more,
  });

async function shopLake(config = configOf({ TEA: 'drink' })) {
  const lake = makeLake(config, {
    'in/a.csv': 'month,text,n\n2,tea,1\n1,tea,2\n3,Bun,3\n2,bun,4\n',
    'in/b.csv': 'month,text,n\n3,,5\n2,BUN,6\n',
  });
  await lake.run();
  return lake;
}

async function runWith(lake: TestLake, config: object) {
  lake.configure(config);
  return lake.run();
}

const kindsIn = async (lake: TestLake) =>
  (await lake.query('SELECT kind FROM t ORDER BY n')).map(({ kind }) => kind);

test('a new rule reads no file, and rewrites only the partitions whose rows it changes', async () => {
  const lake = await shopLake();
  const before = lake.stamps();
  const { counts, nodes } = await runWith(lake, configOf({ TEA: 'drink', BUN: 'food' }));
  expect(counts).toMatchObject({ files_read: 0, rows_in: 6, rows_updated: 3, partitions_written: 2 });
  expect(nodes[0]!.reason).toBe('the formula or a lookup of kind changed');
  expect(await kindsIn(lake)).toEqual(['drink', 'drink', 'food', 'food', null, 'food']);
  const kept = Object.entries(lake.stamps()).filter(([path, stamp]) => before[path] === stamp);
  expect(kept.map(([path]) => path)).toEqual(['p/t/month=1/m.parquet']);

  const manifest = readManifest(lake.path, 'p', 't')!;
  const db = new Duck(await previewEngine(), new AbortController().signal);
  const origins = await Promise.all(
    [0, 1, 2].map((row) => rowOrigin(db, lake.path, manifest, manifest.parts[1]!, row)),
  );
  await db.close();
  expect(origins.map((origin) => `${origin!.file}:${origin!.line}`)).toEqual([
    'in/a.csv:2',
    'in/a.csv:5',
    'in/b.csv:3',
  ]);

  lake.remove('in/a.csv');
  await lake.run();
  expect(await kindsIn(lake)).toEqual([null, 'food']);
});

test('a rule that changes no row makes no new version', async () => {
  const lake = await shopLake();
  expect((await runWith(lake, configOf({ TEA: 'drink', JAM: 'food' }))).changedTables).toEqual([]);
  expect((await lake.run()).nodes[0]!.outcome).toBe('unchanged');
});

const RULES = { BUN: 'food' };

test.each([
  ['a formula over two stored columns', 0, configOf(RULES, { kind: sql("concat(upper(text), '-', n)") })],
  ['a constant', 0, configOf(RULES, { kind: str('same') })],
  ['a source column that is not stored', 2, configOf(RULES, { kind: col('text') })],
  ['a column that the other reads', 2, configOf(RULES, { shop: of('lower', col('text')) })],
  ['a line number', 2, configOf(RULES, { 'n int64': { kind: 'source_line' } })],
  [
    'a count of equal rows',
    2,
    configOf(RULES, { kind: of('cast', { kind: 'occurrence', args: [SHOP] }, { to: 'string' }) }),
  ],
  ['a partition key', 2, configOf(RULES, { 'month int64': col('n') })],
  ['a new column', 2, configOf(RULES, { more: SHOP })],
  ['dedup keys', 2, configOf(RULES, {}, { table: { partition_keys: ['month'], dedup_keys: ['kind'] } })],
  [
    'a where',
    2,
    configOf(RULES, {}, { mapping: { where: { kind: 'eq', left: col('kind'), right: str('food') } } }),
  ],
])('a change to %s reads %i files and gives the table of a rebuild', async (_, files, config) => {
  const lake = await shopLake();
  expect(await runWith(lake, config)).toMatchObject({ problems: [], counts: { files_read: files } });
  expect(await lake.query('FROM t')).toEqual(await (await shopLake(config)).query('FROM t'));
});

test('a rule that comes with a new file reaches its rows too', async () => {
  const lake = await shopLake();
  lake.write('in/c.csv', 'month,text,n\n1,bun,7\n');
  await runWith(lake, configOf(RULES));
  expect(await kindsIn(lake)).toEqual([null, null, 'food', 'food', null, 'food', 'food']);
});

test('a rule that breaks an assertion is refused at the line of its row', async () => {
  const asserting = (rules: Record<string, string>) => {
    const config = configOf(rules);
    Object.assign(config.analytic_tables[0]!.schema[2]!, { assertions: { accepted_values: ['drink'] } });
    return config;
  };
  const lake = await shopLake(asserting({ TEA: 'drink' }));
  const { problems } = await runWith(lake, asserting(RULES));
  expect(problems).toMatchObject([{ code: 'assertion', file: 'in/a.csv', line: 4, column: 'kind' }]);
  expect(await kindsIn(lake)).toEqual(['drink', 'drink', null, null, null, null]);
});
