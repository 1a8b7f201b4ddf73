import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { describe, expect, it } from 'vitest';
import { tarn } from '../support/cli.ts';
import { makeLake } from '../support/lake.ts';
import { feedLake, row } from './support/feed.ts';

describe('rows with an id', () => {
  it('are merged, and counted', async () => {
    const lake = await feedLake();
    await lake.fetch([row(1, 'a'), row(2, 'b'), row(3, 'c')]);
    const { counts } = await lake.fetch([row(2, 'b'), row(3, null), row(4, 'd'), row(4, 'd')]);
    expect(counts).toMatchObject({
      rows_in: 4,
      rows_deduped: 1,
      rows_inserted: 1,
      rows_updated: 1,
      rows_unchanged: 1,
    });
    expect(await lake.rows()).toEqual([row(1, 'a'), row(2, 'b'), row(3, null), row(4, 'd')]);
  });

  it('are merged on merge_keys instead, which may not be null', async () => {
    const lake = await feedLake({ merge_keys: ['V'] });
    await lake.fetch([row(1, 'a'), row(1, 'b')]);
    await lake.fetch([row(2, 'b')]);
    expect((await lake.fetch([row(3, null)])).problems).toMatchObject([{ code: 'null-merge-key' }]);
    expect(await lake.rows()).toEqual([row(1, 'a'), row(2, 'b')]);
  });

  it('may stand beside rows without one', async () => {
    const lake = await feedLake();
    await lake.fetch([row(1, 'a')]);
    await lake.fetch([row(1, 'b'), { v: 'c' }, { v: 'c' }]);
    await lake.fetch([{ v: 'c' }, row(2, 'd')]);
    expect(await lake.column('v')).toEqual(['b', 'c', 'c', 'd']);
  });

  it.each([
    ['replace', [row(1, 'b'), row(2, 'a')]],
    ['append', [row(1, 'a'), row(2, 'a'), row(3, 'a'), row(1, 'b')]],
  ])('can be written by %s', async (write_mode, expected) => {
    const lake = await feedLake({ write_mode });
    await lake.fetch([row(1, 'a'), row(2, 'a'), row(3, 'a')]);
    await lake.fetch([row(1, 'b'), row(2, 'a')]);
    expect(await lake.rows()).toEqual(expected);
    await lake.fetch([]);
    expect(await lake.rows()).toEqual(write_mode === 'replace' ? [] : expected);
  });
});

describe('rows without one', () => {
  it('are added once, and equal ones as often as one fetch has them', async () => {
    const lake = await feedLake();
    await lake.fetch([
      { item: 'coffee', price: 3 },
      { item: 'coffee', price: 3 },
    ]);
    const first = await lake.column('id');
    await lake.fetch(
      '[{"item":"tea","price":2.5,"new":1},{"price":3.0,"item":"coffee"},{"item":"coffee","price":3},{"item":"coffee","price":3}]',
    );
    const ids = await lake.column('id');
    expect([ids.slice(0, 2), new Set(ids).size]).toEqual([first, 4]);
    // Stored ids must stay the same in every later version of Tarn.
    expect(first).toEqual(['a1436e85-2bd7-51d1-a4af-fc4bcaa07dbf', '0c8f26da-da60-5480-b6b0-97cf5414e5c5']);
  });

  it('are appended in the same way', async () => {
    const lake = await feedLake({ write_mode: 'append' });
    await lake.fetch([{ v: 1 }, { v: 1 }]);
    await lake.fetch([{ v: 2.5 }, { v: 1 }, { v: 1 }, { v: 1 }]);
    expect(await lake.column('v')).toEqual([1, 1, 2.5, 1]);
  });

  it('are not told apart by the clock', async () => {
    const lake = await feedLake({
      transforms: [{ type: 'add_column', column: 'at', expression: 'current_timestamp()' }],
    });
    await lake.fetch([{ v: 1 }]);
    expect((await lake.fetch([{ v: 1 }, { v: 2 }])).counts).toMatchObject({
      rows_inserted: 1,
      rows_updated: 0,
    });
  });

  it('replace their earlier rows when they come from a query', async () => {
    const connector = {
      type: 'sql',
      config: { connectionString: 'sqlite:shop.db', query: 'SELECT * FROM stock' },
    };
    const lake = makeLake({ version: 1, imports: [{ id: 'i', targetStore: 't', connector }] });
    const change = (sql: string) => new Database(join(lake.path, 'shop.db')).exec(sql).close();
    change(
      "CREATE TABLE stock (item TEXT, price DECIMAL, day DATE); INSERT INTO stock VALUES ('a', 1.5, '2026-03-01'), ('b', 2, NULL)",
    );
    await lake.run({ fetch: 'all' });
    change("UPDATE stock SET price = 2.125 WHERE item = 'b'");
    expect((await lake.run({ fetch: 'all' })).counts).toMatchObject({ rows_inserted: 1, rows_removed: 1 });
    expect(await lake.query('SELECT price, typeof(price) AS type, day FROM t')).toEqual([
      { price: 1.5, type: 'DECIMAL(22,3)', day: '2026-03-01' },
      { price: 2.125, type: 'DECIMAL(22,3)', day: null },
    ]);
  });
});

describe('columns', () => {
  it('may be named rowid', async () => {
    const lake = await feedLake();
    await lake.fetch([
      { id: 1, rowid: 9 },
      { id: 2, rowid: 9 },
    ]);
    await lake.fetch([{ id: 2, rowid: 7 }]);
    expect(await lake.column('rowid')).toEqual([9, 7]);
  });

  it('widen as values need, and take their type from the first value', async () => {
    const lake = await feedLake();
    await lake.fetch([]);
    await lake.fetch([{ id: 1, price: 10, code: 7, late: null, odd: true }]);
    await lake.fetch([{ id: 2, price: 10.5, code: 'x', late: 5, odd: 1, added: true }]);
    expect(await lake.rows()).toEqual([
      { id: 1, price: 10, code: '7', late: null, odd: 'true', added: null },
      { id: 2, price: 10.5, code: 'x', late: 5, odd: '1', added: true },
    ]);
  });

  it('keep the spelling of numbers that become text, in a rebuild too', async () => {
    const lake = await feedLake();
    await lake.fetch([row(1, 1.5), row(2, 2)]);
    await lake.fetch([row(1, 'x')]);
    expect(await lake.rows()).toEqual([row(1, 'x'), row(2, '2')]);
    await lake.run({ full: true });
    expect(await lake.rows()).toEqual([row(1, 'x'), row(2, '2')]);
  });
});

describe('two imports that share a table', () => {
  it('each have their own rows', async () => {
    const lake = await feedLake();
    const other = {
      id: 'j',
      write_mode: 'replace',
      transforms: [{ type: 'map', config: { mappings: { id: 'id', v: 'w' } } }],
    };
    lake.configure({ version: 1, imports: [lake.importOf({}), lake.importOf(other)] });
    await lake.fetch([row(1, 'a')]);
    await lake.fetch([row(2, 'b')]);
    const expected = [
      { id: 1, v: 'a', w: null },
      { id: 2, v: 'b', w: null },
      { id: 2, v: null, w: 'b' },
    ];
    expect(await lake.query('FROM t ORDER BY ALL')).toEqual(expected);
    lake.remove('warehouse');
    expect((await lake.run()).problems).toEqual([]);
    expect(await lake.query('FROM t ORDER BY ALL')).toEqual(expected);
  });

  it('are not what a renamed import becomes', async () => {
    const lake = await feedLake();
    await lake.fetch([row(1, 'a'), row(2, 'b')]);
    lake.change({ id: 'renamed' });
    await lake.fetch([row(2, 'c')]);
    await lake.run({ full: true });
    expect(await lake.rows()).toEqual([row(1, 'a'), row(2, 'c')]);
  });
});

describe('chaining', () => {
  it('leads from an import through a promotion to an import of another pipeline', async () => {
    const lake = await feedLake();
    const steps = [{ type: 'add_column', column: 'twice', expression: 'v * 2' }];
    const promotions = [{ dataset_id: 'd', source_table: 't', conformed_table: 'doubled', steps }];
    lake.configure({ version: 1, imports: [lake.importOf({})], promotions });
    const connector = { type: 'table', config: { table: 'p.doubled' } };
    const transforms = [{ type: 'map', config: { mappings: { twice: 'n' } } }];
    lake.configure(
      { version: 1, imports: [{ id: 'copy', targetStore: 'copied', connector, transforms }] },
      'a',
    );

    lake.site.answer = () => [row(1, 2)];
    expect((await tarn(lake.path, ['run'])).code).toBe(0);
    expect((await lake.run({ slug: 'a' })).nodes).toMatchObject([{ outcome: 'unchanged' }]);
    await lake.fetch([row(1, 5)]);
    lake.site.stop();
    expect((await tarn(lake.path, ['run', '--offline'])).code).toBe(0);
    expect(await lake.query('SELECT n FROM copied')).toEqual([{ n: 10 }]);
  });
});

describe('tarn imports', () => {
  it('tests without keeping, fetches, and lists', async () => {
    const lake = await feedLake({ schedule: { cron: '0 7 * * *' } });
    lake.site.answer = () => [row(1, 'first')];
    expect((await tarn(lake.path, ['imports', 'test', 'p', 'i'])).stdout).toBe('id  v\n1   first\n');
    expect(lake.stamps('records')).toEqual({});
    expect((await tarn(lake.path, ['imports', 'fetch', 'p', 'i'])).code).toBe(0);
    const [[listed]] = (await tarn(lake.path, ['imports', '--json'])).json();
    expect(listed).toMatchObject({
      id: 'i',
      origin: lake.site.host,
      kept: 1,
      history: [{ outcome: 'written' }],
    });
    expect(new Date(listed.nextRun).getHours()).toBe(7);
  });
});

it.each([
  ['Sales\n\na,b\n1,2\n', { a: '1', b: '2' }],
  ['Sales,\n,\na,b\n1,2\n', { a: '1', b: '2' }],
  ['Sales;;;\nFrom;2026;;\na;b;c;d\n1;2;3;4\n', { a: '1', b: '2', c: '3', d: '4' }],
  ['a,\n1,2\n3,4\n', { a: '1', column_2: '2' }],
  [',a\n\n0,x\n\n1,y\n', { column_1: '0', a: 'x' }],
])('the header of the CSV reply %j is found below any titles', async (reply, first) => {
  const lake = await feedLake({}, 'csv');
  await lake.fetch(reply);
  expect((await lake.rows('* EXCLUDE (id)'))[0]).toEqual(first);
});

it('a method may be written in any case', async () => {
  const lake = await feedLake();
  lake.change({
    connector: { type: 'rest', config: { url: lake.site.url, method: 'post', body: { q: 1 } } },
  });
  await lake.fetch([{ id: 1 }]);
  expect(lake.site.seen).toMatchObject([{ method: 'POST' }]);
});

describe('a promotion that reads an import', () => {
  async function promoted(promotion: object) {
    const lake = await feedLake();
    const promotions = [{ dataset_id: 'u', conformed_table: 'u', source_table: 't', ...promotion }];
    lake.configure({ version: 1, imports: [lake.importOf({})], promotions });
    return lake;
  }

  it.each([{}, { merge_keys: ['id'] }, { write_mode: 'append' }])(
    'follows when a column of nulls gets its type (%j)',
    async (mode) => {
      const lake = await promoted(mode);
      await lake.fetch([row(1, null)]);
      expect((await lake.fetch([row(2, 5)])).problems).toEqual([]);
      expect(await lake.query('FROM u')).toEqual([row(1, null), row(2, 5)]);
    },
  );

  it('lets the latest fetch win a merge', async () => {
    const lake = await promoted({ merge_keys: ['v'] });
    for (const id of [1, 2, 3, 4, 5]) {
      await lake.fetch([row(id, 'same')]);
      expect(await lake.query('FROM u')).toEqual([row(id, 'same')]);
    }
  });

  it('appends no row again when a column widens', async () => {
    const steps = [{ type: 'coerce_types', columns: { v: 'STRING' } }];
    const lake = await promoted({ write_mode: 'append', steps });
    for (const next of [row(1, 2), row(2, 2.5), row(3, 'x')])
      expect((await lake.fetch([next])).problems).toEqual([]);
    expect(await lake.query('FROM u')).toEqual([row(1, '2'), row(2, '2.5'), row(3, 'x')]);
  });
});

it('applies its steps to the same reply again once what they read has changed', async () => {
  const lake = await feedLake({ transforms: [{ type: 'inject_value', column: 'v', value_key: 'v' }] });
  lake.site.answer = () => [{ id: 1 }];
  await lake.run({ fetch: 'all', context: { v: 'old' } });
  await lake.run({ fetch: 'all', context: { v: 'new' } });
  expect(await lake.rows()).toEqual([row(1, 'new')]);
  expect((await lake.run({ fetch: 'all', context: { v: 'new' } })).nodes[0]!.outcome).not.toBe('written');
});

it('refuses a compressed file in place of CSV', async () => {
  const lake = await feedLake({}, 'csv');
  expect((await lake.fetch(gzipSync('id,v\n1,x\n'))).problems).toMatchObject([
    { code: 'not-data', message: expect.stringContaining('compressed') },
  ]);
});

it.each([
  ['9007199254740993', '0.5'],
  ['0.5', '9007199254740993'],
  ['0.1234567890123456789012', '0.5'],
])('keeps every digit of %s and %s in one column', async (...values) => {
  const lake = await feedLake();
  for (const [id, value] of values.entries()) await lake.fetch(`[{"id": ${id}, "v": ${value}}]`);
  expect(await lake.column('v')).toEqual(values);
  await lake.run({ full: true });
  expect(await lake.column('v')).toEqual(values);
});
