import { renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { tarn } from '../support/cli.ts';
import { mappedConfig } from '../support/configs.ts';
import { makeLake, type TestLake } from '../support/lake.ts';
import { add, promoting, tuples } from './promotions.ts';

const RAW = { raw: 'k, v, p int64' };
const csv = (...rows: string[]) => `k,v,p\n${rows.join('\n')}\n`;
const rows = async (lake: TestLake) => tuples(await lake.query('SELECT k, v, p FROM t ORDER BY ALL'));

async function start(promotion: object, ...lines: string[]) {
  const config = promoting(RAW, [
    { partition_columns: ['p'], steps: [add('at', 'current_timestamp()')], ...promotion },
  ]);
  const lake = makeLake(config, { 'raw/export.csv': csv(...lines) });
  expect((await lake.run()).problems).toEqual([]);
  return lake;
}

test.each([{ merge_keys: ['k'] }, { write_mode: 'append' }, {}])(
  '%j changes nothing when run again, in full, or without .tarn',
  async (mode) => {
    const lake = await start(mode, 'a,1,1', 'b,2,2', 'c,3,');
    const before = lake.stamps();
    await lake.run();
    expect((await lake.run({ full: true })).counts).toMatchObject({
      rows_inserted: 0,
      rows_updated: 0,
      rows_unchanged: 3,
    });
    lake.remove('.tarn');
    expect(await lake.run({ full: true })).toMatchObject({ status: 'completed', changedTables: [] });
    expect(lake.stamps()).toEqual(before);
    expect(await rows(lake)).toEqual([
      ['a', '1', 1],
      ['b', '2', 2],
      ['c', '3', null],
    ]);
  },
);

describe('merge', () => {
  test('the file that arrived last wins, rows move between partitions, and other rows stay', async () => {
    const lake = await start({ merge_keys: ['k'] }, 'a,1,1', 'b,2,2', 'c,3,3');
    const before = lake.stamps();
    lake.write('raw/export (1).csv', csv('a,old,1', 'a,new,2', 'd,4,2'));
    expect((await lake.run()).counts).toMatchObject({
      rows_inserted: 1,
      rows_updated: 1,
      rows_unchanged: 2,
      rows_deduped: 2,
      partitions_written: 1,
    });
    expect(lake.stamps()).toEqual({
      'p/t/p=2/t.parquet': expect.any(String),
      'p/t/p=3/t.parquet': before['p/t/p=3/t.parquet'],
    });

    renameSync(join(lake.path, 'raw/export.csv'), join(lake.path, 'raw/z.csv'));
    expect((await lake.run()).changedTables).toEqual([]);
    lake.remove('raw/z.csv');
    await lake.run({ full: true });
    expect(await rows(lake)).toEqual([
      ['a', 'new', 2],
      ['b', '2', 2],
      ['c', '3', 3],
      ['d', '4', 2],
    ]);
  });

  test.each(['raw', 'mapped'])(
    'an old file that gets options of its own still loses, read from %s',
    async (from) => {
      const configWith = (files: object) => {
        const config = promoting(RAW, [{ source_table: from, merge_keys: ['k'] }]);
        const source_containers = [{ ...config.source_containers[0], files }];
        const { analytic_tables, mappings } = mappedConfig(RAW.raw, {
          table: { id: 'mapped' },
          mapping: { source_container_id: 'raw', analytic_table_id: 'mapped' },
        });
        return { ...config, source_containers, analytic_tables, mappings };
      };
      const lake = makeLake(configWith({}), { 'raw/old.csv': csv('a,old,1') });
      await lake.run();
      lake.write('raw/new.csv', csv('a,new,1'));
      for (const files of [{}, { 'old.csv': { delimiter: ',' } }, { 'old.csv': { encoding: 'utf-8' } }, {}]) {
        lake.configure(configWith(files));
        expect((await lake.run()).problems).toEqual([]);
        expect(await rows(lake)).toEqual([['a', 'new', 1]]);
      }
      lake.write('raw/old.csv', csv('a,corrected,1'));
      await lake.run();
      expect(await rows(lake)).toEqual([['a', 'corrected', 1]]);
    },
  );

  test('the file that arrived last still wins after the promotion is renamed', async () => {
    const lake = await start({ merge_keys: ['k'], steps: [] }, 'a,old,1');
    lake.write('raw/copied.csv', csv('a,new,1'));
    utimesSync(join(lake.path, 'raw/copied.csv'), 1e9, 1e9);
    await lake.run();
    lake.configure(promoting(RAW, [{ dataset_id: 'renamed', merge_keys: ['k'], partition_columns: ['p'] }]));
    expect((await lake.run()).problems).toEqual([]);
    expect(await rows(lake)).toEqual([['a', 'new', 1]]);
  });

  test('a second promotion enriches only its update_columns, and adds new columns', async () => {
    const enrich = { dataset_id: 'e', source_table: 'extra', merge_keys: ['k'], update_columns: ['zip'] };
    const config = promoting({ ...RAW, extra: 'k, v, zip' }, [
      { merge_keys: ['k'], partition_columns: ['p'] },
      enrich,
    ]);
    const lake = makeLake(config, {
      'raw/a.csv': csv('a,1,1', 'b,2,2'),
      'extra/a.csv': 'k,v,zip\na,ignored,007\n',
    });
    await lake.run();
    lake.write('raw/b.csv', csv('a,5,1'));
    await lake.run();
    expect(tuples(await lake.query('FROM t ORDER BY k'))).toEqual([
      ['a', '5', 1, '007'],
      ['b', '2', 2, null],
    ]);
    expect((await lake.run()).changedTables).toEqual([]);
  });

  test('a null key, a changed type or a key that the table lacks fails, and the table stays', async () => {
    const lake = await start({ merge_keys: ['k'] }, 'a,1,1');
    const before = lake.stamps();
    lake.write('raw/b.csv', csv('b,2,1', ',3,1'));
    expect((await lake.run()).problems).toMatchObject([
      { code: 'null-merge-key', file: 'raw/b.csv', line: 3, column: 'k' },
    ]);
    lake.remove('raw/b.csv');
    lake.configure(
      promoting(RAW, [{ merge_keys: ['k'], steps: [{ type: 'coerce_types', columns: { v: 'INT' } }] }]),
    );
    expect((await lake.run({ full: true })).problems).toMatchObject([{ code: 'type-changed', column: 'v' }]);
    lake.configure(promoting(RAW, [{ merge_keys: ['k', 'org'], steps: [add('org', '1')] }]));
    expect((await lake.run()).problems).toMatchObject([{ code: 'merge-key-changed', column: 'org' }]);
    expect(lake.stamps()).toEqual(before);
  });

  test('a file still being written leaves no trace', async () => {
    const lake = await start({ merge_keys: ['k'] }, 'a,1,1');
    writeFileSync(join(lake.path, 'raw/b.csv'), 'v,p,k\n2,1,b');
    expect(await lake.run({ trigger: 'watch' })).toMatchObject({
      status: 'completed',
      changedTables: [],
      lookAgainMs: expect.any(Number),
    });
    lake.write('raw/b.csv', 'v,p,k\n2,1,bcd\n');
    await lake.run({ trigger: 'watch' });
    expect(await rows(lake)).toEqual([
      ['a', '1', 1],
      ['bcd', '2', 1],
    ]);
  });
});

test('append adds each source row once, through growth, renaming and removal, and keeps equal rows', async () => {
  const lake = await start({ write_mode: 'append' }, 'a,1,1', 'a,1,1');
  lake.write('raw/export.csv', csv('b,2,2', 'a,1,1', 'a,1,1'));
  expect((await lake.run()).counts).toMatchObject({ rows_inserted: 1, partitions_written: 1 });
  renameSync(join(lake.path, 'raw/export.csv'), join(lake.path, 'raw/old.csv'));
  lake.write('raw/next.csv', csv('a,1,1'));
  expect((await lake.run()).counts.rows_inserted).toBe(1);
  lake.remove('raw/old.csv');
  await lake.run({ full: true });
  expect((await rows(lake)).map(([k]) => k)).toEqual(['a', 'a', 'a', 'b']);
});

test('overwrite_partition replaces the partitions that the result has, or else the whole table', async () => {
  for (const partition_columns of [['p'], []]) {
    const lake = await start({ partition_columns }, 'a,1,1', 'b,2,2');
    lake.write('raw/export.csv', csv('c,3,2'));
    await lake.run();
    expect((await rows(lake)).map(([k]) => k)).toEqual(partition_columns.length > 0 ? ['a', 'c'] : ['c']);
  }
});

test('a new column reaches every partition, those that the result lacks included', async () => {
  const lake = await start({}, 'a,1,1', 'b,2,2');
  lake.write('raw/export.csv', csv('c,3,2'));
  lake.configure(promoting(RAW, [{ partition_columns: ['p'], steps: [add('twice', 'p * 2')] }]));
  await lake.run();
  expect(tuples(await lake.query('SELECT k, twice FROM t'))).toEqual([
    ['a', null],
    ['c', 4],
  ]);
});

describe('a large table of which little changes', () => {
  const many = (p: number | '', v = 'x') => Array.from({ length: 3000 }, (_, n) => `${p}-${n},${v}${n},${p}`);
  const count = async (lake: TestLake, where: string) =>
    tuples(await lake.query(`SELECT count(*)::INTEGER FROM t WHERE ${where}`))[0]![0];

  test.each([
    [{ merge_keys: ['k'] }, { rows_inserted: 0, rows_updated: 2 }],
    [{}, { rows_inserted: 2, rows_removed: 2 }],
  ])('%j finds two values that changed places, and leaves the other partitions', async (mode, counts) => {
    const lake = await start(mode, ...many(1), ...many(2), ...many(''));
    const before = lake.stamps();
    lake.write('raw/export.csv', csv(...many(''), ...many(1), '2-0,x1,2', '2-1,x0,2', ...many(2).slice(2)));
    expect((await lake.run()).counts).toMatchObject({
      ...counts,
      rows_unchanged: 8998,
      partitions_written: 1,
    });
    expect(lake.stamps()).toEqual({ ...before, 'p/t/p=2/t.parquet': expect.any(String) });
    expect([await count(lake, 'true'), await count(lake, "k = '2-0' AND v = 'x1'")]).toEqual([9000, 1]);
  });

  test('a merge that takes over updates both rows of a key that was appended twice', async () => {
    const lake = await start({ write_mode: 'append', steps: [] }, ...many(1), ...many(2), '1-7,stale,3');
    lake.write('raw/export.csv', csv(...many(1), ...many(2)));
    lake.configure(promoting(RAW, [{ partition_columns: ['p'], merge_keys: ['k'] }]));
    expect((await lake.run()).counts).toMatchObject({ rows_updated: 1 });
    expect([await count(lake, 'true'), await count(lake, "k = '1-7' AND v = 'x7'")]).toEqual([6001, 2]);
  });
});

test('an overwrite sees an empty array become null', async () => {
  const lake = await start(
    { steps: [add('v', "CASE WHEN v = '1' THEN array_remove(array(v), v) END")] },
    'a,1,1',
  );
  lake.write('raw/export.csv', csv('a,2,1'));
  await lake.run();
  expect(await rows(lake)).toEqual([['a', null, 1]]);
});

test('an unreadable file under the name of one that has gone is only held back', async () => {
  const lake = await start({ merge_keys: ['k'] }, 'a,1,1');
  lake.write('raw/export.csv', csv('a,1,one'));
  expect((await lake.run()).status).toBe('failed');
  lake.remove('raw/export.csv');
  await lake.run();
  lake.write('raw/export.csv', csv('a,1,one'));
  lake.write('raw/other.csv', csv('b,2,2'));
  expect((await lake.run()).status).toBe('attention');
  expect((await rows(lake)).map(([k]) => k)).toEqual(['a', 'b']);
});

test('an append knows a file with options of its own that has both grown and moved', async () => {
  const config = promoting(RAW, [{ write_mode: 'append' }]);
  const files = { 'log.csv': { delimiter: ',' } };
  const source_containers = [{ ...config.source_containers[0], files }];
  const lake = makeLake({ ...config, source_containers }, { 'raw/log.csv': csv('a,1,1') });
  await lake.run();
  lake.remove('raw/log.csv');
  lake.write('raw/log.1.csv', csv('a,1,1', 'b,2,2'));
  await lake.run();
  expect(await rows(lake)).toEqual([
    ['a', '1', 1],
    ['b', '2', 2],
  ]);
});

test.each([
  [{ merge_keys: ['k'] }, '1 row written, 1 updated, 2 already there'],
  [{ write_mode: 'append' }, '2 rows written, 2 already there'],
])('with %j the command counts no unchanged row as written', async (promotion, words) => {
  const lake = await start(promotion, 'a,1,1', 'b,2,2');
  lake.write('raw/later.csv', csv('a,changed,1', 'c,3,3'));
  expect((await tarn(lake.path, ['run'])).stdout).toContain(`2 files read, ${words}`);
});
