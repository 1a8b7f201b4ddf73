import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { col, mappedConfig } from '../support/configs.ts';
import { makeLake } from '../support/lake.ts';

const COLUMNS = 'day date, name, amount decimal';
const ROWS = [
  { day: '2026-01-31', name: 'Café Müller', amount: 1234.5 },
  { day: '2026-02-01', name: 'Straße, "Süd" €', amount: -3 },
];
const CLEAN = 'day,name,amount\n2026-01-31,Café Müller,1234.50\n2026-02-01,"Straße, ""Süd"" €",-3\n';
const second = '"Straße, ""Süd"" €"';
const rowsWith = (separator: string, days: string[], amounts: string[]) =>
  [
    ['day', 'name', 'amount'],
    [days[0], 'Café Müller', amounts[0]],
    [days[1], second, amounts[1]],
  ]
    .map((row) => `${row.join(separator)}\n`)
    .join('');
const ISO = ['2026-01-31', '2026-02-01'];
const PLAIN = ['1234.5', '-3'];

async function read(content: string | Uint8Array, columns = COLUMNS, source = {}) {
  const lake = makeLake(mappedConfig(columns, { source }), { 'in/a.csv': content });
  const run = await lake.run();
  return { ...run, rows: await lake.query('FROM t') };
}

describe('a file as people save it gives the rows of the clean one', () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      'byte order mark': `\uFEFF${CLEAN}`,
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      'CR alone': CLEAN.replaceAll('\n', '\r'),
      'mixed line ends': CLEAN.replace('\n', '\r\n'),
      'no last line end': CLEAN.trimEnd(),
      'Windows-1252': iconv.encode(CLEAN, 'windows-1252'),
      'UTF-16': iconv.encode(CLEAN, 'utf-16le', { addBOM: true }),
      'title rows': `Export of January\n\nAccount:,12,,\n${CLEAN}`,
      'empty rows': `\n${CLEAN.replace('50\n', '50\n\n,,\n  \n')}\n\n`,
      'a sep line': `sep=;\n${rowsWith(';', ISO, PLAIN)}`,
      'a repeated header': CLEAN.replace('50\n', '50\nday,name,amount\n'),
      'other header case, order and extras': `x, AMOUNT ,Name,Day\n1,1234.5,Café Müller,2026-01-31\n2,-3,${second},2026-02-01\n`,
      'trailing separators': CLEAN.replaceAll('\n', ',\n'),
      'one trailing separator': CLEAN.replace('50\n', '50,\n'),
      'trailing separators below the header': CLEAN.replaceAll(/(?<=\d)\n/g, ',\n'),
      tabs: rowsWith('\t', ISO, PLAIN),
      pipes: rowsWith('|', ISO, PLAIN),
      'decimal commas': rowsWith(';', ['31.01.2026', '01.02.2026'], ['1.234,50', '-3,00']),
      'thousands marks': rowsWith(',', ['1/31/2026', '2/1/2026'], ['"1,234.50"', '(3.00)']),
      'spaces and symbols': rowsWith(';', ['31/01/26', '01/02/26'], ['1\u00a0234,5 €', '3-']),
      'apostrophes and a real minus': rowsWith(
        ';',
        ['31 Jan 2026', 'February 1, 2026'],
        [" 1'234.50 ", '−$3'],
      ),
      'times of day': rowsWith(',', ['2026/01/31 00:00', '20260201'], PLAIN),
    }),
  )('%s', async (_, content) => {
    expect(await read(content)).toMatchObject({ status: 'completed', problems: [], rows: ROWS });
  });
});

describe('a file that cannot be read for certain is held back', () => {
  test.each([
    [
      'a word for a number',
      'day,name,amount\n\n2026-01-01,a,1\n2026-01-02,"b\nc",2\n2026-01-03,d,abc\n',
      { line: 6, column: 'amount', message: expect.stringContaining('"abc"') },
    ],
    ['a day that does not exist', 'day,name,amount\n2026-02-30,a,1\n', { line: 2, column: 'day' }],
    ['more digits than the scale', 'day,name,amount\n2026-02-03,a,1.00005\n', { line: 2, column: 'amount' }],
    [
      'day or month first',
      'day,name,amount\n01/01/2026,a,1\n01/02/2026,a,1\n',
      { code: 'date-format', line: 3 },
    ],
    [
      'both orders in one column',
      'day,name,amount\n13/01/2026,a,1\n14/01/2026,a,1\n01/15/2026,a,1\n',
      { line: 4, column: 'day' },
    ],
    ['a thousand or a fraction', 'day;name;amount\n2026-01-01;a;1.234\n', { code: 'number-format', line: 2 }],
    ['a quoted thousand or fraction', 'day,name,amount\n2026-01-01,a,"1,234"\n', { code: 'number-format' }],
    [
      'both decimal marks',
      'day;name;amount\n2026-01-01;a;1,5\n2026-01-01;a;2,5\n2026-01-01;a;1.5\n',
      { line: 4 },
    ],
    ['an unquoted separator', 'day,name,amount\n2026-01-01,a,1,234.50\n', { code: 'malformed-row', line: 2 }],
    [
      'an unquoted separator before an empty last column',
      'day,name,amount,note\r\n2026-01-01,a,1,234.50,\r\n2026-01-02,"b,c",2,',
      { code: 'malformed-row', line: 2 },
    ],
    [
      'the same before two',
      'day;name;amount;note;tag\n2026-01-02;b;2;;\n2026-01-01;a;1;5;;\n',
      { code: 'malformed-row', line: 3 },
    ],
    ['a line cut short', 'day,name,amount\n2026-01-01,a,1\n2026-01-02,b', { code: 'malformed-row', line: 3 }],
    [
      'an open quote',
      'day,name,amount\n2026-01-01,"a,1\n2026-01-02,b,2\n',
      { code: 'malformed-row', line: 2 },
    ],
    ['a missing column', 'day,name\n2026-01-01,a\n', { code: 'missing-column', column: 'amount' }],
    ['a column named twice', 'day,name,amount,Amount\n2026-01-01,a,1,2\n', { code: 'ambiguous-column' }],
    ['no content', '', { code: 'empty-file' }],
    ['an endless line', `day,name,amount\n${'x'.repeat(3 * 2 ** 20)}`, { code: 'limit' }],
  ])('%s', async (_, content, problem) => {
    const lake = makeLake(mappedConfig(COLUMNS), { 'in/bad.csv': content, 'in/good.csv': CLEAN });
    for (const full of [false, false, true]) {
      expect(await lake.run({ full })).toMatchObject({
        status: 'attention',
        problems: [{ file: 'in/bad.csv', ...problem }],
      });
    }
    expect(await lake.query('FROM t')).toEqual(ROWS);
  });

  test.each(['1.5', '1e3', '0x1F', '1_000', '9223372036854775808'])(
    '%s is no whole number',
    async (value) => {
      expect((await read(`n,x\n${value},a\n`, 'n int64')).status).toBe('attention');
    },
  );

  test.each(['nan', 'inf', '1_0', '1e999', '12%'])('%s is no number', async (value) => {
    expect((await read(`n,x\n${value},a\n`, 'n number')).status).toBe('attention');
  });
});

test('declared types hold', async () => {
  const { rows } = await read(
    's,big,exact,flag,at\n 00123 ,9223372036854775807,12345678901234567.89,Yes,2026-01-01T10:00:00+02:00\n,,,,1/31/2026 8:05 PM\n',
    's, big int64, exact decimal, flag bool, at timestamp',
  );
  expect(rows).toMatchObject([
    {
      s: ' 00123 ',
      big: '9223372036854775807',
      exact: '12345678901234567.8900',
      flag: true,
      at: expect.stringMatching(/^2026-01-01.08:00:00/),
    },
    { s: null, big: null, exact: null, flag: null, at: expect.stringMatching(/^2026-01-31.20:05:00/) },
  ]);
});

test('a value far down the file settles the decimal mark', async () => {
  const { rows } = await read(`n;x\n${'1.234;a\n'.repeat(20_000)}2,5;b\n`, 'n number');
  expect([rows[0], rows.at(-1)]).toEqual([{ n: 1234 }, { n: 2.5 }]);
});

test('options fix what a file leaves open, for the source or for one file', async () => {
  const ambiguous = 'day;name;amount\n01/02/2026;a;1.234\n';
  const source = {
    csv: { date_format: '%d/%m/%Y', decimal_mark: ',' },
    files: { 'us.csv': { date_format: '%m/%d/%Y', decimal_mark: '.' }, 'notes.pdf': { skip: true } },
  };
  const lake = makeLake(mappedConfig(COLUMNS, { source }), {
    'in/eu.csv': ambiguous,
    'in/us.csv': ambiguous,
    'in/notes.pdf': '',
  });
  expect((await lake.run()).status).toBe('completed');
  expect(await lake.query('SELECT day, amount FROM t')).toEqual([
    { day: '2026-02-01', amount: 1234 },
    { day: '2026-01-02', amount: 1.234 },
  ]);
});

test('on_unreadable reads a bad value as null', async () => {
  expect(await read('n,x\nabc,a\n2,b\n', 'n int64', { on_unreadable: 'null' })).toMatchObject({
    status: 'completed',
    rows: [{ n: null }, { n: 2 }],
  });
});

test('files are read in code point order with their true lines, and other files are reported', async () => {
  const outputs = { file: { kind: 'source_file' }, 'line int64': { kind: 'source_line' }, a: col('a') };
  const lake = makeLake(mappedConfig('a, b', { outputs }), {
    'in/😀.csv': 'a,b\n5,x\n',
    'in/ﬁ.csv': 'b;a\nx;4\n',
    'in/sub/[x]*.CSV': 'title\na,b\n"2\n2",x\n\n3,y\n',
    'in/B.csv': 'a,b\n1,x\n',
    'in/.hidden.csv': '?',
    'in/~$B.csv': '?',
    'in/next.csv.crdownload': '?',
    'in/scan.pdf': '?',
  });
  expect(await lake.run()).toMatchObject({
    status: 'attention',
    problems: [{ code: 'unsupported-file', file: 'in/scan.pdf' }],
  });
  expect((await lake.query('FROM t')).map(Object.values)).toEqual([
    ['in/B.csv', 2, '1'],
    ['in/sub/[x]*.CSV', 3, '2\n2'],
    ['in/sub/[x]*.CSV', 6, '3'],
    ['in/ﬁ.csv', 2, '4'],
    ['in/😀.csv', 2, '5'],
  ]);
});

test('a quoted cell may run across the pieces in which a large file is read', async () => {
  const lake = makeLake(mappedConfig('n int64, note'), {
    'in/a.csv': `n,note\n${`1,"${'line\n'.repeat(100)}"\n`.repeat(6000)}`,
  });
  expect((await lake.run()).status).toBe('completed');
  expect(await lake.query('SELECT count(*) AS n, min(length(note)) AS least FROM t')).toEqual([
    { n: 6000, least: 500 },
  ]);
});

describe('large plain files, which are evaluated as they are read', () => {
  const many = (month: number, last = '') =>
    `day,n\n${Array.from({ length: 3000 }, (_, n) => `2026-0${month}-01,${n}\n`).join('')}${last}`;
  const day = { kind: 'parse_date', input: col('day'), format: '%Y-%m-%d' };
  const configOf = (table = {}) =>
    mappedConfig('day, n int64', { outputs: { 'day date': day, 'n int64': col('n') }, table });

  test.each([
    ['a fault in the mapping', 'soon,1\n', { column: 'day' }],
    ['a value of another type', '2026-02-01,x\n', { column: 'n' }],
    ['a ragged line', '2026-02-01,1,2\n', { code: 'malformed-row' }],
  ])('still hold a file back for %s', async (_, last, problem) => {
    const lake = makeLake(configOf(), {
      'in/a.csv': many(1),
      'in/b.csv': many(2, last),
      'in/c.csv': many(3),
    });
    expect((await lake.run()).problems).toMatchObject([{ file: 'in/b.csv', line: 3002, ...problem }]);
    expect(await lake.query('SELECT count(*) AS n FROM t')).toEqual([{ n: 6000 }]);
  });

  test('keep their origins through dedup and later changes', async () => {
    const config = configOf({ dedup_keys: ['day', 'n'], partition_keys: ['day'] });
    const lake = makeLake(config, { 'in/a.csv': many(1), 'in/b.csv': many(1, '2026-02-01,7\n') });
    expect((await lake.run()).counts).toMatchObject({ rows_out: 3001, rows_deduped: 3000 });
    lake.remove('in/a.csv');
    lake.configure({
      ...config,
      promotions: [
        {
          dataset_id: 'x',
          conformed_table: 'x',
          source_table: 't',
          steps: [{ type: 'filter', condition: 'n / (month(day) - 2) <> 0' }],
        },
      ],
    });
    expect((await lake.run()).problems).toMatchObject([{ file: 'in/b.csv', line: 3002 }]);
    expect(await lake.query('SELECT count(*) AS n FROM t')).toEqual([{ n: 3001 }]);
  });
});

describe('monthly files, which are written as they are read', () => {
  const rowsOf = (month: number) => Array.from({ length: 2100 }, (_, n) => `2026-0${month}-01,${n}\n`);
  const day = { kind: 'parse_date', input: col('day'), format: '%Y-%m-%d' };
  const config = mappedConfig('day, n int64', {
    outputs: {
      'day date': day,
      'n int64': { kind: 'add', left: col('n'), right: col('n') },
      'month int64': { kind: 'month', input: day },
    },
    table: { partition_keys: ['month'] },
  });
  const start = (inTheMiddle: string) => {
    const text = (month: number) =>
      `day,n\n${rowsOf(month)
        .toSpliced(1000, 0, month === 5 ? inTheMiddle : '')
        .join('')}`;
    return makeLake(
      config,
      Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((month) => [`in/${month}.csv`, text(month)])),
    );
  };

  test('give the table that any other way gives, and can be changed afterwards', async () => {
    const [direct, usual] = [start(''), start('\n')];
    for (const lake of [direct, usual]) {
      expect((await lake.run()).counts).toMatchObject({
        files_read: 8,
        rows_in: 16_800,
        rows_out: 16_800,
        partitions_written: 8,
      });
      lake.write('in/0.csv', 'day,n\n2026-03-09,-1\n');
      lake.remove('in/4.csv');
      expect((await lake.run()).counts).toMatchObject({ rows_removed: 2100, partitions_written: 1 });
    }
    expect(await direct.query('FROM t')).toEqual(await usual.query('FROM t'));
  });

  test.each([
    ['a row of another month', '2026-01-09,1\n', { status: 'completed', counts: { rows_out: 16_801 } }],
    ['a fault', 'soon,1\n', { status: 'attention', problems: [{ file: 'in/5.csv', line: 1002 }] }],
    ['an overflow', '2026-05-01,9223372036854775807\n', { status: 'failed', problems: [{ line: 1002 }] }],
    ['a null key', ',1\n', { status: 'failed', problems: [{ code: 'null-partition-key', line: 1002 }] }],
  ])('still notice %s in the middle of one', async (_, row, outcome) => {
    const lake = start(row);
    expect(await lake.run()).toMatchObject(outcome);
    expect(await lake.query('FROM t WHERE month <> month(day)')).toEqual([]);
  });
});
