import { mkdirSync, readFileSync, renameSync, symlinkSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { promoting, tuples } from '../promotions/promotions.ts';
import { col, mappedConfig, of } from '../support/configs.ts';
import { temporaryFolder } from '../support/folder.ts';
import { makeLake } from '../support/lake.ts';

async function parquet(query: string) {
  const path = join(temporaryFolder(), 'rows.parquet');
  const instance = await DuckDBInstance.create();
  await (await instance.connect()).run(`COPY (${query}) TO '${path}'`);
  instance.closeSync();
  return readFileSync(path);
}

describe('names that mean something to DuckDB or JavaScript', () => {
  test('a source may have a column named rowid, and its lines stay right', async () => {
    const outputs = { 'id int64': col('RowID'), 'line int64': { kind: 'source_line' } };
    const lake = makeLake(mappedConfig('RowID int64', { outputs }), { 'in/a.csv': 'RowID\n70\n5\n' });
    await lake.run();
    expect(tuples(await lake.query('FROM t'))).toEqual([
      [70, 2],
      [5, 3],
    ]);
  });

  test.each([['p'], ['RowID']])('so may a table, partitioned by %s, and those made from it', async (key) => {
    const table = { dedup_keys: ['RowID'], partition_keys: [key] };
    const promotions = [{ merge_keys: ['rowid'] }, { write_mode: 'append' }, {}].map((mode, index) => ({
      dataset_id: `u${index}`,
      conformed_table: `u${index}`,
      source_table: 't',
      ...mode,
    }));
    const lake = makeLake(
      { ...mappedConfig('RowID int64, p', { table }), promotions },
      {
        'in/b.csv': 'RowID,p\n70,x\n5,y\n70,z\n',
      },
    );
    await lake.run();
    lake.write('in/a.csv', 'RowID,p\n5,w\n');
    expect((await lake.run()).problems).toEqual([]);
    const rowsOf = (name: string) => lake.query(`FROM ${name} ORDER BY p`);
    const rows = [
      { RowID: 5, p: 'w' },
      { RowID: 70, p: 'x' },
    ];
    for (const name of ['t', 'u0', 'u2']) expect(await rowsOf(name)).toEqual(rows);
    expect(await rowsOf('u1')).toEqual([...rows, { RowID: 5, p: 'y' }]);
  });

  test('its values do not order the rows of a partition', async () => {
    const lake = makeLake(mappedConfig('rowid int64, p', { table: { partition_keys: ['p'] } }), {
      'in/a.csv': 'rowid,p\n9,x\n8,y\n7,x\n6,y\n',
    });
    await lake.run();
    expect(tuples(await lake.query('SELECT rowid FROM t')).flat()).toEqual([9, 7, 8, 6]);
  });

  test('a table with a file_index column is deduplicated across partitions', async () => {
    const table = { dedup_keys: ['k'], partition_keys: ['p'] };
    const lake = makeLake(mappedConfig('file_index int64, k, p int64', { table }), {
      'in/a.csv': 'file_index,k,p\n0,a,1\n0,b,2\n',
    });
    await lake.run();
    lake.write('in/b.csv', 'file_index,k,p\n0,b,3\n');
    expect((await lake.run()).status).toBe('completed');
    expect(tuples(await lake.query('SELECT k, p FROM t ORDER BY k'))).toEqual([
      ['a', 1],
      ['b', 2],
    ]);
  });

  test('a Parquet file may have file_index and file_row_number', async () => {
    const outputs = {
      'n int64': col('file_index'),
      file: { kind: 'source_file' },
      'row int64': { kind: 'source_line' },
    };
    const lake = makeLake(mappedConfig('file_index int64', { outputs, source: { format: 'parquet' } }), {
      'in/a.parquet': await parquet('SELECT 9 AS file_row_number, 7 AS file_index'),
    });
    await lake.run();
    expect(tuples(await lake.query('FROM t'))).toEqual([[7, 'in/a.parquet', 1]]);
  });

  test('a mapping named constructor can join a table that exists', async () => {
    const config = mappedConfig('a');
    const lake = makeLake(config, { 'in/constructor.csv': 'a\nx\n' });
    await lake.run();
    lake.configure({
      ...config,
      mappings: [...config.mappings, { ...config.mappings[0], id: 'constructor' }],
    });
    expect((await lake.run()).status).toBe('completed');
    expect(await lake.query('FROM t')).toHaveLength(2);
  });

  test('__proto__ is no id', async () => {
    const { problems } = await makeLake(mappedConfig('a', { mapping: { id: '__proto__' } })).run();
    expect(problems).toMatchObject([{ path: '/mappings/0/id' }]);
  });

  test('a lake in a folder that looks like one of its partitions is refused', async () => {
    const lake = makeLake(mappedConfig('a, year int64', { table: { partition_keys: ['year'] } }), {
      'in/a.csv': 'a,year\nx,2026\n',
    });
    const moved = join(lake.path, 'year=1999');
    mkdirSync(moved);
    for (const name of ['in', 'pipelines']) renameSync(join(lake.path, name), join(moved, name));
    expect((await lake.run({ lake: moved })).problems).toMatchObject([{ code: 'lake-path' }]);
  });
});

test.each(['int64', 'string, m decimal'])(
  'a Parquet file damaged behind a sound footer is held back (n %s)',
  async (type) => {
    const damaged = await parquet('SELECT i AS n, i::DOUBLE AS m FROM range(5000) AS rows(i)');
    const lake = makeLake(mappedConfig(`n ${type}`, { source: { format: 'parquet' } }), {
      'in/a.parquet': await parquet('SELECT 1::BIGINT AS n, 1::DOUBLE AS m'),
      'in/b.parquet': damaged.fill(255, 4, 3000),
    });
    expect(await lake.run()).toMatchObject({
      status: 'attention',
      problems: [{ code: 'malformed-parquet', file: 'in/b.parquet' }],
    });
    expect(await lake.query('FROM t')).toHaveLength(1);
  },
);

test('Parquet files that store a column in different types each keep their values', async () => {
  const lake = makeLake(mappedConfig('k, n decimal, at timestamp', { source: { format: 'parquet' } }), {
    'in/a.parquet': await parquet("SELECT 1 AS k, 1.5 AS n, DATE '2026-01-01' AS at"),
    'in/b.parquet': await parquet("SELECT 'x' AS k, 1.2345 AS n, TIMESTAMP '2026-01-01 10:00:00' AS at"),
  });
  expect((await lake.run()).problems).toEqual([]);
  expect(tuples(await lake.query('FROM t'))).toEqual([
    ['1', 1.5, '2026-01-01 00:00:00'],
    ['x', 1.2345, '2026-01-01 10:00:00'],
  ]);
});

test('Parquet bytes and nested values are read as text, and a decimal that is too large is held back', async () => {
  const lake = makeLake(mappedConfig('a, b, c, n decimal', { source: { format: 'parquet' } }), {
    'in/a.parquet': await parquet("SELECT encode('é') AS a, {k: ['x']} AS b, NULL::INTEGER[] AS c, 1.5 AS n"),
    'in/b.parquet': await parquet("SELECT '' AS a, '' AS b, '' AS c, 1e37::DECIMAL(38, 0) AS n"),
  });
  expect((await lake.run()).problems).toMatchObject([{ code: 'unreadable-value', file: 'in/b.parquet' }]);
  expect(await lake.query('FROM t')).toEqual([{ a: 'é', b: '{"k":["x"]}', c: null, n: 1.5 }]);
});

describe('JSON records', () => {
  const lakeOf = (column: object, files: Record<string, string>, table = 'a') =>
    makeLake(
      mappedConfig(table, { source: { format: 'json', schema: [{ name: 'a', type: 'string', ...column }] } }),
      files,
    );

  test('one that is no object holds its file back', async () => {
    const lake = lakeOf(
      {},
      {
        'in/array.json': '[{"a": "x"}, null]',
        'in/good.json': '[\n  {"a": "y"},\n\t{"a": "z"}\n]',
        'in/indented.jsonl': '  {"a": "w"}\r\n',
        'in/lines.jsonl': '{"a": "x"}\n5\n',
      },
    );
    expect((await lake.run()).problems).toMatchObject([
      { file: 'in/array.json', message: 'In record 2, "null" is not a JSON object.' },
      { file: 'in/lines.jsonl', line: 2 },
    ]);
    expect(tuples(await lake.query('FROM t')).flat()).toEqual(['y', 'z', 'w']);
  });

  test.each([
    ['a.jsonl', '{"a": 1}\n\n\n{"a": "x"}\n', 'unreadable-value', 4],
    ['a.json', '[\n  {\n    "a": 1, "b": [{}]\n  },\n  {\n    "a": "x"\n  }\n]', 'unreadable-value', 5],
    ['a.jsonl', '{"a": 1}\n{"a":\n{"a": 3}\n{"a": 4}\n', 'malformed-json', 2],
    ['a.jsonl', '{"a": 1}\n{"a": 2}\nDone\n', 'malformed-json', 3],
    ['a.json', '[\n{"a": 1},\n{"a": 2', 'malformed-json', 3],
    ['a.json', '', 'empty-file', undefined],
    ['a.json', '\uFEFF\r\n', 'empty-file', undefined],
  ])('%s of %j is held back with the line of the record', async (name, text, code, line) => {
    const { problems } = await lakeOf({ type: 'int64' }, { [`in/${name}`]: text }, 'a int64').run();
    expect(problems.map((problem) => [problem.code, problem.line])).toEqual([[code, line]]);
  });

  test('a text column keeps every digit of a number, and a nested one stays a number', async () => {
    const values = [
      '12345678901234.567891',
      '0.10000000000000000001',
      '2.5',
      '[12345678901234567]',
      '"x"',
      'null',
    ];
    const lines = values.map((value) => `{"b": 1.0000000000000001, "a": ${value}}\n`);
    const lake = lakeOf({}, { 'in/a.jsonl': lines.join('') });
    await lake.run();
    expect(tuples(await lake.query('FROM t')).flat()).toEqual([...values.slice(0, 4), 'x', null]);
  });

  test("a key matches in any case, and the schema's spelling wins", async () => {
    const lake = lakeOf({}, { 'in/a.json': '[{"a": "x"}, {"A": "y"}, {"A": "z", "a": null}]' });
    await lake.run();
    expect(tuples(await lake.query('FROM t')).flat()).toEqual(['x', 'y', null]);
  });

  test('a path that no record has holds the file back, unless it ends at a null', async () => {
    const lake = lakeOf(
      { path: 'shop.address.city' },
      {
        'in/mistyped.json': '[{"shop": {"address": {"City": "Oslo"}}}]',
        'in/nulls.json': '[{"shop": null}, {"shop": {"address": {"city": null}}}, {"shop": {}}]',
      },
    );
    expect((await lake.run()).problems).toMatchObject([{ code: 'missing-column', file: 'in/mistyped.json' }]);
    expect(await lake.query('FROM t')).toHaveLength(3);
  });
});

test('a date column reads month names of other languages', async () => {
  const days = ['3. März 2026', '1er févr. 2026', '3 de marzo de 2026', '17 stycznia 2026', '22nd May 2026'];
  const lake = makeLake(mappedConfig('d date'), {
    'in/a.csv': ['d', ...days].join('\n'),
    'in/b.csv': 'd\n3 apples 2026',
  });
  expect((await lake.run()).problems).toMatchObject([{ file: 'in/b.csv' }]);
  expect(tuples(await lake.query('FROM t')).flat()).toEqual([
    '2026-03-03',
    '2026-02-01',
    '2026-03-03',
    '2026-01-17',
    '2026-05-22',
  ]);
});

describe('a time with a zone', () => {
  test.each([
    [undefined, '2026-01-13 10:00:00 UTC', '2026-01-13 10:00:00'],
    [undefined, '2026-01-13 10:00:00.25 +02:00', '2026-01-13 08:00:00.25'],
    [undefined, '13/01/2026 11:00 PM -0530', '2026-01-14 04:30:00'],
    [undefined, 'Jan 13, 2026 00:30 GMT+01', '2026-01-12 23:30:00'],
    [undefined, '13-01-2026', '2026-01-13 00:00:00'],
    [undefined, '2026-01-13 10:00 CST', undefined],
    ['%d/%m/%Y %H:%M %z', '13/01/2026 10:00 +0200', '2026-01-13 08:00:00'],
    ['%Y%m%d%H%M%S%z', '20260113100000-0100', '2026-01-13 11:00:00'],
    ['%d/%m/%Y %H:%M %Z', '13/01/2026 10:00 GMT', '2026-01-13 10:00:00'],
    ['%d/%m/%Y %H:%M %Z', '13/01/2026 10:00 CST', undefined],
    ['%d.%m.%Y %H:%M Uhr', '13.01.2026 10:00 Uhr', '2026-01-13 10:00:00'],
  ])('is read in UTC, or not at all (%s, %s)', async (date_format, written, at) => {
    const lake = makeLake(mappedConfig('at timestamp', { source: { csv: { date_format } } }), {
      'in/a.csv': `at\n"${written}"\n`,
    });
    expect((await lake.run()).problems).toMatchObject(at ? [] : [{ code: 'unreadable-value', line: 2 }]);
    expect(await lake.query('FROM t')).toEqual(at ? [{ at }] : []);
  });

  test('keeps its time of day through parse_date where a timestamp is wanted, and else its day', async () => {
    const parsed = of('parse_date', col('a'), { format: '%d/%m/%Y %H:%M %z' });
    const outputs = {
      'at timestamp': parsed,
      'either timestamp': { kind: 'coalesce', args: [parsed, col('d')] },
      text: of('cast', of('cast', parsed, { to: 'timestamp' }), { to: 'string' }),
      'day date': parsed,
      'midnight timestamp': of('cast', parsed, { to: 'date' }),
    };
    const lake = makeLake(mappedConfig('a, d date', { outputs }), {
      'in/a.csv': 'a,d\n13/01/2026 23:00 -0200,\n,2026-02-01\n',
    });
    await lake.run();
    const at = '2026-01-14 01:00:00';
    expect(tuples(await lake.query('FROM t'))).toEqual([
      [at, at, at, '2026-01-13', '2026-01-13 00:00:00'],
      [null, '2026-02-01 00:00:00', null, null, null],
    ]);
  });
});

test('a decimal takes an exponent where that loses no digit', async () => {
  const lake = makeLake(mappedConfig('n decimal'), {
    'in/a.csv': 'n\n1e-4\n-2.5E-3\n1.25E7\n1e+16\n',
    'in/b.csv': 'n\n1.5e-4\n',
    'in/c.csv': 'n\n1.23457E+15\n',
    'in/d.csv': 'n\n1e-40\n',
  });
  expect((await lake.run()).problems.map(({ file }) => file)).toEqual(['in/b.csv', 'in/c.csv', 'in/d.csv']);
  expect(tuples(await lake.query('SELECT n::VARCHAR FROM t')).flat()).toEqual([
    '0.0001',
    '-0.0025',
    '12500000.0000',
    '10000000000000000.0000',
  ]);
});

test.each(['k,v', '"k","v"'])(
  'the header %s is no data where files with byte order marks were joined',
  async (header) => {
    const lake = makeLake(mappedConfig('k, v'), {
      'in/a.csv': `\uFEFF${header}\na,1\n\uFEFF${header}\nb,2\n`,
    });
    expect((await lake.run()).problems).toEqual([]);
    expect(tuples(await lake.query('FROM t')).flat()).toEqual(['a', '1', 'b', '2']);
  },
);

describe('a link that leads nowhere', () => {
  test('is reported, and the other files land', async () => {
    const lake = makeLake(mappedConfig('k'), { 'in/a.csv': 'k\nx\n' });
    symlinkSync(join(lake.path, 'disk'), join(lake.path, 'in/more'), 'junction');
    expect(await lake.run()).toMatchObject({
      status: 'attention',
      problems: [{ code: 'unreadable-file', file: 'in/more' }],
    });
    expect(await lake.query('FROM t')).toEqual([{ k: 'x' }]);
  });

  test.each([
    ['in', mappedConfig('k')],
    ['raw', promoting({ raw: 'k' }, [{}])],
  ])('keeps the rows that came through it until it is removed (%s)', async (folder, config) => {
    const lake = makeLake(config, { [`${folder}/a.csv`]: 'k\nx\n', 'disk/b.csv': 'k\ny\n' });
    symlinkSync(join(lake.path, 'disk'), join(lake.path, folder, 'more'), 'junction');
    await lake.run();
    lake.remove('disk');
    expect((await lake.run()).problems).toContainEqual(expect.objectContaining({ code: 'source-missing' }));
    expect(await lake.query('FROM t')).toEqual([{ k: 'x' }, { k: 'y' }]);
    unlinkSync(join(lake.path, folder, 'more'));
    expect((await lake.run()).status).toBe('completed');
    expect(await lake.query('FROM t')).toEqual([{ k: 'x' }]);
  });
});

test('a file with a few accents is read in its own code page', async () => {
  const written = [
    ...['20°C', 'Città', 'Ångström µm', 'crêpe', 'BJØRN', 'naïve', '€', '1\u00a0000', '£5'].map(
      (name) => [name, 'windows-1252'] as const,
    ),
    ['Děkujeme za nákup v naší prodejně a přejeme příjemný den', 'windows-1250'],
    ['Łódź Żabka zakupy spożywcze', 'windows-1250'],
    ['Оплата товаров и услуг в магазине на проспекте', 'windows-1251'],
    ['東京都のコンビニで買い物', 'shift_jis'],
  ] as const;
  const files = written.map(([name, encoding], id) => [
    `in/${id}.csv`,
    iconv.encode(`id,name,day,amount\n${id},${name},2026-01-05,-4.50\n`, encoding),
  ]);
  const lake = makeLake(mappedConfig('id int64, name'), Object.fromEntries(files));
  expect((await lake.run()).problems).toEqual([]);
  expect(tuples(await lake.query('SELECT name FROM t ORDER BY id')).flat()).toEqual(
    written.map(([name]) => name),
  );
});
