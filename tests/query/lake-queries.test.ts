import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { queryRows } from '../support/query.ts';
import { Sandbox } from '../../src/main/engine/query/sandbox.ts';
import { temporaryFolder } from '../support/folder.ts';
import { makeLake } from '../support/lake.ts';
import { SALES_CONFIG, salesLake } from './support/sales.ts';
import { startService, viewing } from './support/viewing.ts';

const never = new AbortController().signal;

describe('names', () => {
  test('a table has its declared types and order, under its full or its bare name', async () => {
    const lake = await salesLake();
    const described = await lake.query('DESCRIBE p.t');
    expect(described.map(({ column_name }) => column_name)).toEqual(['year', 'day', 'item', 'price']);
    expect(described.map(({ column_type }) => column_type)).toEqual([
      'BIGINT',
      'DATE',
      'VARCHAR',
      expect.stringMatching(/^DECIMAL\(\d+,4\)$/),
    ]);
    expect(await lake.query('SELECT sum(price) AS total FROM T; -- all of it')).toEqual([{ total: 1183.35 }]);
    expect(await lake.query('SHOW TABLES')).toEqual([{ name: 't' }]);
  });

  test('a declared table is empty until it is written, and makes a bare name ambiguous', async () => {
    const lake = await salesLake();
    lake.configure(SALES_CONFIG, 'my-shop');
    lake.write('pipelines/broken/pipeline.json', '{');
    expect(await lake.query('SELECT count(price) AS n FROM "my-shop".t')).toEqual([{ n: 0 }]);
    await expect(lake.query('FROM t')).rejects.toMatchObject({
      problem: { hint: 'Say which: p.t or my-shop.t.' },
    });
    await expect(lake.query('FROM my-shop.t')).rejects.toMatchObject({
      problem: { hint: expect.stringContaining('double quotes') },
    });
    expect(await lake.query('WITH t AS (FROM p.t WHERE year = 2025) SELECT count(*) AS n FROM t')).toEqual([
      { n: 1 },
    ]);
  });

  test("a promotion's table is empty, with the columns of its steps, until it is written", async () => {
    const lake = await salesLake();
    const steps = [
      { type: 'add_column', column: 'dear', expression: 'price > 100' },
      { type: 'select_columns', columns: ['item', 'dear'] },
    ];
    const promotions = [
      { dataset_id: 'a', conformed_table: 'items', source_table: 'p.t', steps },
      { dataset_id: 'b', conformed_table: 'lost', source_table: 'nowhere' },
    ];
    lake.configure({ version: 1, promotions }, 'later');
    expect(await lake.query('SELECT column_name, column_type FROM (DESCRIBE later.items)')).toEqual([
      { column_name: 'item', column_type: 'VARCHAR' },
      { column_name: 'dear', column_type: 'BOOLEAN' },
    ]);
    expect(await lake.query('SELECT count(*) AS n FROM items WHERE dear')).toEqual([{ n: 0 }]);
    await expect(lake.query('FROM lost')).rejects.toMatchObject({ problem: { code: 'unknown-table' } });
  });

  test('a mistyped column is named, with the one that was meant', async () => {
    const lake = await salesLake();
    await expect(lake.query('SELECT prise FROM t')).rejects.toMatchObject({
      problem: { message: 'There is no column named "prise".', hint: 'Did you mean "price"?', line: 1 },
    });
  });

  test.each(['main', 'temp', 'memory', 'system'])(
    'a pipeline may be called %s, like a part of DuckDB',
    async (slug) => {
      const lake = await salesLake();
      lake.configure(SALES_CONFIG, slug);
      await lake.run({ slug });
      expect(await lake.query(`SELECT count(*) AS n /* é */ FROM ${slug}.t`)).toEqual([{ n: 3 }]);
    },
  );

  test('a lake can be reached through a link', async () => {
    const link = join(temporaryFolder(), "Bo's [lake]");
    symlinkSync((await salesLake()).path, link, 'junction');
    expect((await queryRows(link, { sql: 'FROM t' }, never)).total).toBe(3);
    expect(
      (await viewing(startService(link), { kind: 'table', slug: 'p', table: 't' }).page()).places,
    ).toEqual([0, 1, 2]);
  });

  test('a slip is placed, and the nearest name offered', async () => {
    const lake = await salesLake();
    await expect(lake.query('FROM p.tt')).rejects.toMatchObject({ problem: { hint: 'Did you mean "p.t"?' } });
    await expect(lake.query('SELECT item,\n  prize\nFROM t')).rejects.toMatchObject({
      problem: { code: 'query', line: 2, hint: expect.stringContaining('price') },
    });
  });
});

test('parameters are bound, never spliced', async () => {
  const { path } = await salesLake();
  const sql = 'SELECT count(*) AS n FROM t WHERE item = $item AND day >= $since::DATE';
  const count = async (params) => (await queryRows(path, { sql, params }, never)).rows[0].n;
  expect(await count({ item: 'tea', since: '2026-01-01', unused: 1 })).toBe(1);
  expect(await count({ item: "x' OR true --", since: '2000-01-01' })).toBe(0);
  await expect(count({ item: 'tea' })).rejects.toThrow('no value for $since');
});

test('a number is a JSON number only where its digits survive', async () => {
  const [row] = await makeLake().query(`
    SELECT 12.3400 AS a, 9007199254740991 AS b, 9007199254740993 AS c, 12345678901234567.89 AS d, 0.1::FLOAT AS e,
      'nan'::DOUBLE AS f, 1e300 AS g, [1, 9007199254740993] AS h, TIMESTAMPTZ '2026-01-01 00:30:00+01' AS i, ';--' AS j`);
  expect(row).toEqual({
    a: 12.34,
    b: 9007199254740991,
    c: '9007199254740993',
    d: '12345678901234567.89',
    e: 0.1,
    f: 'nan',
    g: 1e300,
    h: [1, '9007199254740993'],
    i: '2025-12-31 23:30:00+00',
    j: ';--',
  });
});

describe('guards', () => {
  test('nothing but a read of the tables runs', async () => {
    const lake = await salesLake();
    const [raw, out] = [join(lake.path, 'in/sales.csv'), join(lake.path, 'out.csv')];
    const before = lake.stamps('');
    for (const sql of [
      `COPY t TO '${out}'`,
      `ATTACH '${out}'`,
      'DELETE FROM t',
      'CREATE TABLE x AS SELECT 1',
      'SET enable_external_access = true',
      'LOAD json',
      `EXPLAIN ANALYZE COPY t TO '${out}'`,
      `SELECT 1; COPY t TO '${out}'`,
      'SELECT 1; SELECT 2',
      `FROM '${raw}'`,
      `SELECT (SELECT content FROM read_text('${join(lake.path, 'records/tables/p/t.json')}'))`,
      `FROM glob('${lake.path}/*')`,
      "FROM query('SELECT 1')",
      `SELECT * FROM (WITH "${raw}" AS (SELECT 1) SELECT 1), "${raw}"`,
      '-- nothing',
    ]) {
      await expect(lake.query(sql), sql).rejects.toHaveProperty('problem.code');
    }
    expect(lake.stamps('')).toEqual(before);
  });

  test('a locked sandbox reaches no other file even without the check of the statement, and leaves nothing behind', async () => {
    const lake = await salesLake();
    const sandbox = await Sandbox.open(async (opened) => opened);
    await sandbox.lock([], never);
    const run = (sql: string) => sandbox.use(never, (db) => db.run(sql));
    await expect(run(`FROM read_csv('${join(lake.path, 'in/sales.csv')}')`)).rejects.toThrow('Permission');
    await expect(run('SET enable_external_access = true')).rejects.toThrow('locked');
    await sandbox.close();
    expect(existsSync(sandbox.dir)).toBe(false);
  });

  test('cancel stops a query that would not end', async () => {
    const sql = 'SELECT sum(a.range * b.range) FROM range(10000000) a, range(10000000) b';
    await expect(queryRows(makeLake().path, { sql }, AbortSignal.timeout(150))).rejects.toThrow('timeout');
  });

  test('a file deleted by hand fails its own table only', async () => {
    const lake = await salesLake();
    lake.remove(`warehouse/p/t/year=2025/${readdirSync(join(lake.path, 'warehouse/p/t/year=2025'))[0]}`);
    await expect(lake.query('FROM t')).rejects.toHaveProperty('problem.code', 'unreadable-table');
    expect(await lake.query('SELECT 1 AS one')).toEqual([{ one: 1 }]);
  });
});

test('queries and pages beside commits see one version of the table', async () => {
  const lake = await salesLake();
  const table = viewing(startService(lake.path), { kind: 'table', slug: 'p', table: 't' });
  const version = (n: number) =>
    ['year,day,item,price', ...[2023, 2024, 2025, 2026].map((year) => `${year},,v${'.'.repeat(n)},1`)].join(
      '\n',
    );
  lake.write('in/sales.csv', version(0));
  await lake.run();
  let isWriting = true;
  const writing = (async () => {
    for (let n = 1; n <= 8; n++) {
      lake.write('in/sales.csv', version(n));
      await lake.run();
    }
  })().finally(() => (isWriting = false));
  while (isWriting) {
    expect(await lake.query('SELECT count(*) AS n, count(DISTINCT item) AS versions FROM t')).toEqual([
      { n: 4, versions: 1 },
    ]);
    expect(new Set((await table.page()).cells.map((cells) => cells[2])).size).toBe(1);
  }
  await writing;
  expect((await table.page()).cells[0][2]).toBe('v........');
});

test('a row of a filtered view leads to its file and line', async () => {
  const lake = await salesLake();
  const service = startService(lake.path);
  const { source, page } = viewing(service, { kind: 'table', slug: 'p', table: 't' });
  const { names, places } = await page({
    filters: [{ column: 'year', test: 'eq', values: ['2026'] }],
    sort: [{ column: 'price', descending: true }],
  });
  expect(names).toEqual(['year', 'day', 'item', 'price']);
  expect(await service.call('viewer.origin', { source, place: places[0] })).toEqual({
    file: 'in/sales.csv',
    line: 4,
  });
  lake.remove('in/sales.csv');
  await lake.run();
  expect(await page()).toMatchObject({ names, total: 0 });
});

test('saved queries are plain files, and a name cannot lead out of their folder', async () => {
  const service = startService();
  const save = (name: string, replace = false) =>
    service.call('queries.save', { name, sql: 'SELECT 1', replace });
  await save('Café (2026)');
  expect(readdirSync(join(service.context.lake, 'queries'))).toEqual(['Café (2026).sql']);
  expect(await service.call('queries.list', {})).toEqual([{ name: 'Café (2026)', sql: 'SELECT 1' }]);
  await expect(save('Café (2026)')).rejects.toHaveProperty('problem.code', 'conflict');
  await expect(save('../pipelines/x', true)).rejects.toHaveProperty('problem.code', 'bad-call');
  await service.call('queries.delete', { name: 'Café (2026)' });
  expect(await service.call('queries.list', {})).toEqual([]);
});
