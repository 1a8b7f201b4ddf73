import { cpSync, openAsBlob, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { tableFromIPC } from 'apache-arrow';
import { ParquetFile } from 'parquet-wasm';
import { describe, expect, test } from 'vitest';
import { col, mappedConfig, num, of, spendingExample, str } from '../support/configs.ts';
import { makeLake, type TestLake } from '../support/lake.ts';

const monthly = (table = {}, mapping = {}) =>
  mappedConfig('day date, name, n int64', {
    outputs: {
      'day date': col('day'),
      name: col('name'),
      'n int64': col('n'),
      'month int64': of('month', col('day')),
    },
    table: { partition_keys: ['month'], ...table },
    mapping,
  });
const csv = (...rows: string[]) => `day,name,n\n${rows.map((row) => `2026-${row}\n`).join('')}`;
const names = async (lake: TestLake) => (await lake.query('FROM t')).map(({ name }) => name);

test('the spending example writes Hive partitions that parquet-wasm reads, without the key columns', async () => {
  const lake = makeLake(spendingExample(), {
    'pipelines/spending/transactions/a.csv':
      'date,description,amount,account\n2026-09-03,Uber to the Cafe,-4.5,visa\n2026-10-01, corner shop ,12,visa\n',
  });
  expect(await lake.run()).toMatchObject({
    status: 'completed',
    counts: { files_read: 1, rows_in: 2, rows_out: 2, partitions_written: 2 },
  });
  const paths = Object.keys(lake.stamps());
  expect(paths).toEqual(
    [10, 9].map((month) => `p/transactions/year=2026/month=${month}/transactions_mapping.parquet`),
  );

  const file = await ParquetFile.fromFile((await openAsBlob(join(lake.path, 'warehouse', paths[1]))) as File);
  const rows = tableFromIPC((await file.read()).intoIPCStream())
    .toArray()
    .map((row) => row.toJSON());
  expect(rows).toEqual([
    {
      date: Date.UTC(2026, 8, 3),
      description: 'UBER TO THE CAFE',
      amount: -4.5,
      account: 'visa',
      category: 'FOOD',
      merchant: 'FOOD',
    },
  ]);
  expect(await lake.query('SELECT category, merchant FROM transactions WHERE month = 10')).toEqual([
    { category: null, merchant: 'CORNER SHOP' },
  ]);
});

test('awkward partition values come back as they went in, for Tarn and for an outside reader', async () => {
  const values = [
    'Food',
    'FOOD',
    'food',
    '007',
    'NULL',
    'a/b=c',
    '..',
    '100%',
    'é 😀',
    '2026-01-01',
    '__HIVE_DEFAULT_PARTITION__',
    "it's",
    ' ',
  ];
  const config = mappedConfig('key, n int64', { table: { partition_keys: ['key'] } });
  for (const some of [values, ['007', '12'], ['2026-01-01']]) {
    const lake = makeLake(config, {
      'in/a.csv': `key,n\n${some.map((value, index) => `"${value}",${index}\n`).join('')}`,
    });
    await lake.run();
    const folders = Object.keys(lake.stamps()).map((path) => path.toLowerCase());
    expect(new Set(folders).size).toBe(some.length);
    expect((await lake.query('FROM t ORDER BY n')).map(({ key }) => key)).toEqual(some);
    const outside = await (await DuckDBInstance.create()).connect();
    const read = await outside.runAndReadAll(
      `SELECT key FROM read_parquet('${lake.path}/warehouse/p/t/**/*.parquet', hive_partitioning = true) ORDER BY n`,
    );
    expect(read.getRows().flat()).toEqual(some);
  }
});

describe('a run does only what its changes call for', () => {
  const start = async (table = {}) => {
    const lake = makeLake(monthly(table), {
      'in/jan.csv': csv('01-05,a,1', '01-06,b,2'),
      'in/feb.csv': csv('02-05,c,3'),
    });
    await lake.run();
    return lake;
  };

  test('with nothing changed, or a file only saved again, it writes nothing', async () => {
    const lake = await start();
    const before = lake.stamps('.');
    expect((await lake.run()).counts).toMatchObject({ files_read: 0, partitions_written: 0 });
    expect(lake.stamps('.')).toEqual(before);
    lake.write('in/feb.csv', csv('02-05,c,3'));
    expect((await lake.run()).changedTables).toEqual([]);
  });

  test('an overlapping file under any name counts its duplicates and leaves other partitions alone', async () => {
    for (const name of ['a.csv', 'z.csv']) {
      const lake = await start({ dedup_keys: ['day', 'name'] });
      const before = lake.stamps();
      lake.write(`in/${name}`, csv('01-06,b,9', '01-07,d,4'));
      expect((await lake.run()).counts).toMatchObject({
        files_read: 1,
        rows_in: 2,
        rows_out: 1,
        rows_deduped: 1,
        partitions_written: 1,
      });
      expect(lake.stamps()['p/t/month=2/m.parquet']).toBe(before['p/t/month=2/m.parquet']);
      expect(await lake.query("SELECT n FROM t WHERE name = 'b'")).toEqual([{ n: name === 'a.csv' ? 9 : 2 }]);
    }
  });

  test('a removed file takes its rows and its empty partition with it', async () => {
    const lake = await start();
    lake.remove('in/jan.csv');
    expect((await lake.run()).counts).toMatchObject({ rows_removed: 2, partitions_written: 0 });
    expect(Object.keys(lake.stamps())).toEqual(['p/t/month=2/m.parquet']);
  });

  test.each([
    [
      'a file of the table becomes unreadable',
      (lake: TestLake) => lake.write('in/jan.csv', csv('01-05,a,x')),
      'unreadable-value',
    ],
    ['the source folder vanishes', (lake: TestLake) => lake.remove('in'), 'source-missing'],
    [
      'a partition key is null',
      (lake: TestLake) => lake.write('in/new.csv', 'day,name,n\n,a,1\n'),
      'null-partition-key',
    ],
  ])('when %s, it fails and the table stays', async (_, change, code) => {
    const lake = await start();
    const before = lake.stamps();
    lake.write('in/mar.csv', csv('03-01,e,5'));
    change(lake);
    expect(await lake.run()).toMatchObject({ status: 'failed', problems: [{ code }] });
    expect(lake.stamps()).toEqual(before);
  });

  test.each(['.tarn', 'warehouse/p/t/month=1/m.parquet', 'records'])(
    'after %s is deleted, the next run is right',
    async (path) => {
      const lake = await start({ dedup_keys: ['name'] });
      lake.remove(path);
      lake.write('in/mar.csv', csv('03-01,e,5', '03-02,a,6'));
      expect((await lake.run()).status).toBe('completed');
      expect(await names(lake)).toEqual(['a', 'b', 'c', 'e']);
    },
  );

  test('a copy of the lake has nothing to do, and holds no absolute path', async () => {
    const [lake, copy] = [await start(), makeLake()];
    cpSync(lake.path, copy.path, { recursive: true });
    expect(await copy.run()).toMatchObject({ status: 'completed', changedTables: [] });
    expect(readFileSync(join(copy.path, 'records/tables/p/t.json'), 'utf8')).not.toContain(lake.path);
  });

  test('a cancelled run leaves the table as it was', async () => {
    const lake = await start();
    const before = lake.stamps();
    const stop = new AbortController();
    const running = lake.run({ full: true, signal: stop.signal });
    stop.abort();
    expect((await running).status).toBe('cancelled');
    expect(lake.stamps()).toEqual(before);
  });
});

test('assertions see the rows that pass `where`, before dedup, and name their lines', async () => {
  const check = async (assertions: object, ...rows: string[]) => {
    const config = monthly(
      { dedup_keys: ['name'] },
      { where: { kind: 'ne', left: col('name'), right: str('skip') } },
    );
    Object.assign(config.analytic_tables[0].schema[2], { assertions });
    return (await makeLake(config, { 'in/a.csv': csv('01-01,skip,-9', '01-01,a,1', ...rows) }).run())
      .problems;
  };
  const broken = [{ code: 'assertion', file: 'in/a.csv', line: 4, column: 'n' }];
  expect(
    await check({ not_null: true, min: 0, max: 1, unique: true, accepted_values: [0, 1] }, '01-02,b,0'),
  ).toEqual([]);
  expect(await check({ not_null: true }, '01-02,b,')).toMatchObject(broken);
  expect(await check({ min: 0.5 }, '01-02,b,0')).toMatchObject(broken);
  expect(await check({ max: 1 }, '01-02,a,2')).toMatchObject(broken);
  expect(await check({ unique: true }, '02-02,a,1')).toMatchObject(broken);
  expect(await check({ accepted_values: [1] }, '01-02,b,2')).toMatchObject(broken);
});

test('mappings share a table without being deduplicated against each other, and pipelines share a source', async () => {
  const config = monthly({ dedup_keys: ['name'] });
  const second = { ...config.mappings[0], id: 'again', where: { kind: 'gt', left: col('n'), right: num(1) } };
  const lake = makeLake(
    { ...config, mappings: [...config.mappings, second] },
    { 'in/a.csv': csv('01-01,a,1', '01-02,b,2') },
  );
  lake.configure(monthly(), 'other');
  expect((await lake.run()).counts).toMatchObject({ files_read: 1, rows_out: 3, rows_filtered: 1 });
  await lake.run({ slug: 'other' });
  expect(Object.keys(lake.stamps())).toEqual([
    'other/t/month=1/m.parquet',
    'p/t/month=1/again.parquet',
    'p/t/month=1/m.parquet',
  ]);

  lake.configure(config);
  await lake.run();
  expect(await lake.query('SELECT count(*) AS n FROM p.t')).toEqual([{ n: 2 }]);
});

test('too many partitions are refused', async () => {
  const config = mappedConfig('key int64, n', { table: { partition_keys: ['key'] } });
  const lake = makeLake(config, {
    'in/a.csv': `key,n\n${Array.from({ length: 10_001 }, (_, key) => `${key},x\n`).join('')}`,
  });
  expect(await lake.run()).toMatchObject({ status: 'failed', problems: [{ code: 'limit' }] });
});
