import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { col, mappedConfig, num, of, str } from '../support/configs.ts';
import { makeLake } from '../support/lake.ts';
import { evaluate, lookUp } from './reference.ts';

const TEXTS = [
  '12',
  ' -3.9 ',
  '1e2',
  'abc',
  "o'neil",
  'Straße',
  '\u00a0Café 😀\t',
  '31/01/2026',
  '1/2/2026',
  '30/02/2026',
  '1/2/26',
  'CURRENT rent',
  '%_\\"',
  ' ',
];
const ROWS = [...TEXTS, null].map((s, index) => ({
  s,
  t: TEXTS[(index * 5) % TEXTS.length],
  i: index % 5 === 4 ? null : BigInt(index - 6),
  f: index % 7 === 3 ? null : (index - 4) * 0.75,
}));
const cell = (value) => (value === null ? '' : `"${String(value).replaceAll('"', '""')}"`);
const csvOf = (rows: object[]) =>
  `${Object.keys(rows[0]).join()}\n${rows.map((row) => `${Object.values(row).map(cell).join()}\n`).join('')}`;

const LOOKUP = {
  id: 'l',
  match: 'keyword_word',
  case_insensitive: true,
  rows: [{ input_patterns: ['rent', 'STRASSE', 'café'], output: '7' }],
};

const node = (kind: string, fields = {}) => fc.record({ kind: fc.constant(kind), ...fields });
const among = (kinds: string[], fields) => fc.oneof(...kinds.map((kind) => node(kind, fields)));

const nodes = fc.letrec((tie) => {
  const [text, int, float, bool, date] = ['string', 'int64', 'float64', 'bool', 'date'].map(tie);
  const typed = (self, leaves: object[], ...composite) =>
    fc.oneof(
      { maxDepth: 4, depthSize: 'large', depthIdentifier: 'node' },
      fc.constantFrom(...leaves),
      node('if', { cond: bool, then: self, else: self }),
      node('coalesce', { args: fc.array(self, { minLength: 1, maxLength: 3 }) }),
      ...composite,
    );
  const compared = (side) => among(['eq', 'ne', 'gt', 'lt', 'ge', 'le'], { left: side, right: side });
  const parsed = { format: fc.constant('%d/%m/%Y') };
  return {
    string: typed(
      text,
      [col('s'), col('t'), str("a'b"), str(''), { kind: 'null' }],
      among(['upper', 'lower', 'trim'], { input: text }),
      node('concat', {
        sep: fc.constantFrom('', '-'),
        args: fc.array(fc.oneof(text, int, date), { minLength: 1, maxLength: 3 }),
      }),
      node('substring', {
        input: text,
        start: fc.integer({ min: -6, max: 4 }),
        length: fc.constantFrom(undefined, 0, 2, 20),
      }),
      node('lookup_ref', { lookup_id: fc.constant('l'), input: text }),
    ),
    int64: typed(
      int,
      [col('i'), num(0), num(-7)],
      among(['add', 'sub', 'mul'], { left: int, right: int }),
      node('cast', { to: fc.constant('int64'), input: fc.oneof(fc.constantFrom(col('s'), col('t')), float) }),
      among(['year', 'month', 'day'], { input: date }),
    ),
    float64: typed(
      float,
      [col('f'), num(2.5)],
      among(['add', 'sub', 'mul', 'div'], { left: float, right: fc.oneof(int, float) }),
      node('div', { left: int, right: int }),
      node('cast', { to: fc.constant('float64'), input: fc.oneof(text, int) }),
    ),
    bool: typed(
      bool,
      [
        { kind: 'bool', value: true },
        { kind: 'gt', left: col('i'), right: num(0) },
      ],
      fc.oneof(compared(text), compared(fc.oneof(int, float)), compared(date)),
      among(['and', 'or'], { left: bool, right: bool }),
      node('not', { input: bool }),
      node('contains', { input: text, pattern: text }),
    ),
    date: typed(
      date,
      [of('parse_date', col('s'), { format: '%d/%m/%Y' })],
      node('parse_date', { input: text, ...parsed }),
    ),
  };
});

const asQueried = (value) =>
  value instanceof Date
    ? value.toISOString().slice(0, 10)
    : typeof value === 'bigint'
      ? Number(value)
      : value === 0
        ? 0
        : value;

test.each(Object.keys(nodes))(
  'compiled %s expressions give the values of the reference evaluator',
  async (type) => {
    const sample = await fc.sample(nodes[type], { seed: 20_270_104, numRuns: 80 });
    const outputs = Object.fromEntries(sample.map((expr, index) => [`c${index} ${type}`, expr]));
    const config = mappedConfig('s, t, i int64, f float64', {
      outputs,
      lookups: [LOOKUP],
      source: { on_unreadable: 'null' },
    });
    const lake = makeLake(config, { 'in/a.csv': csvOf(ROWS) });
    expect((await lake.run()).problems).toEqual([]);

    const rows = await lake.query('FROM t');
    sample.forEach((expr, index) => {
      const expected = ROWS.map((row) => asQueried(evaluate(expr, row, { l: LOOKUP }).value));
      expect(
        rows.map((row) => asQueried(row[`c${index}`])),
        JSON.stringify(expr),
      ).toEqual(expected);
    });
  },
);

test('a file is held back exactly when the reference evaluator finds a fault in it', async () => {
  const lake = makeLake(
    undefined,
    Object.fromEntries(ROWS.map((row, index) => [`in/${index + 10}.csv`, csvOf([row])])),
  );
  const sample = await fc.sample(
    nodes.int64.filter((expr) => /cast|parse_date/.test(JSON.stringify(expr))),
    { seed: 7, numRuns: 40 },
  );
  for (const [index, expr] of sample.entries()) {
    lake.configure(
      mappedConfig('s, t, i int64, f float64', { outputs: { 'c int64': expr }, lookups: [LOOKUP] }),
      `p${index}`,
    );
    const { problems } = await lake.run({ slug: `p${index}` });
    const faulty = ROWS.flatMap((row, at) =>
      evaluate(expr, row, { l: LOOKUP }).fault ? `in/${at + 10}.csv` : [],
    );
    expect(
      problems.map(({ file }) => file),
      JSON.stringify(expr),
    ).toEqual(faulty);
  }
});

test('nested lookups give the answers of the reference', async () => {
  const word = (maxLength: number) =>
    fc.string({ unit: fc.constantFrom('a', 'b', 'A', 'é', 'É', ' ', '.', '1'), minLength: 1, maxLength });
  const flat = {
    match: fc.constantFrom('exact', 'keyword_substring', 'keyword_word'),
    case_insensitive: fc.boolean(),
    rows: fc.array(
      fc.record({
        input_patterns: fc.array(word(3), { maxLength: 3 }),
        output: fc.uuid(),
        priority: fc.constantFrom(undefined, 1, -1),
      }),
      { maxLength: 6 },
    ),
    catch_all: fc.constantFrom(undefined, { output: 'other' }),
  };
  const nested = (children) =>
    fc.record({
      ...flat,
      children: fc
        .array(children, { maxLength: 2 })
        .map((all) => all.map((one: object, index) => ({ ...one, id: `k${index}` }))),
    });
  const lookups = (await fc.sample(nested(nested(fc.record(flat))), { seed: 11, numRuns: 25 })).map(
    (one, index) => ({ ...one, id: `l${index}` }),
  );
  const addressed = lookups.flatMap((one) => [
    [one.id, one],
    ...one.children.map((child) => [`${one.id}.${child.id}`, child]),
  ]);
  const inputs = await fc.sample(fc.oneof(word(3), word(24)), { seed: 12, numRuns: 300 });

  const outputs = Object.fromEntries(
    addressed.map(([id], index) => [`c${index}`, of('lookup_ref', col('s'), { lookup_id: id })]),
  );
  const lake = makeLake(mappedConfig('s, n', { outputs, lookups }), {
    'in/a.csv': csvOf([...inputs, null].map((s) => ({ s, n: 1 }))),
  });
  expect((await lake.run()).problems).toEqual([]);
  const expected = inputs.map((input) => addressed.map(([, lookup]) => lookUp(lookup, input)));
  expect((await lake.query('FROM t')).map(Object.values)).toEqual([...expected, addressed.map(() => null)]);
});

async function valueOf(expr: object, type: string, csv = 'a,b,n\n10.10,0.20,3\n') {
  const lake = makeLake(mappedConfig('a decimal, b decimal, n int64', { outputs: { [`v ${type}`]: expr } }), {
    'in/a.csv': csv,
  });
  const { problems } = await lake.run();
  return problems[0] ?? (await lake.query('SELECT v::VARCHAR AS v FROM t'))[0].v;
}

test.each([
  [{ kind: 'add', left: col('a'), right: col('b') }, 'decimal', '10.3000'],
  [{ kind: 'mul', left: col('a'), right: num(1.1) }, 'decimal', '11.1100'],
  [{ kind: 'div', left: col('b'), right: col('n') }, 'decimal', '0.0667'],
  [{ kind: 'div', left: col('a'), right: num(0) }, 'decimal', null],
  [{ kind: 'eq', left: { kind: 'add', left: col('b'), right: num(0.1) }, right: num(0.3) }, 'bool', 'true'],
  [of('cast', { kind: 'sub', left: col('b'), right: col('a') }, { to: 'int64' }), 'int64', '-9'],
  [of('cast', num(1.00005), { to: 'decimal' }), 'decimal', '1.0001'],
  [of('from_unix', num(1_700_000_000)), 'timestamp', '2023-11-14 22:13:20'],
  [of('from_unix', num(1_700_000_000_123), { unit: 'ms' }), 'date', '2023-11-14'],
  [of('parse_date', str('5 Mar 2026 23:30 -0500'), { format: '%e %b %Y %H:%M %z' }), 'date', '2026-03-05'],
  [{ kind: 'sql', expression: "CASE WHEN n > 2 THEN lpad(n, 3, '0') END" }, 'string', '003'],
  [{ kind: 'add', left: { kind: 'sql', expression: 'length(a)' }, right: num(1) }, 'int64', '8'],
])('%j', async (expr, type, expected) => {
  expect(await valueOf(expr, type)).toBe(expected);
});

test('dividing a long decimal loses no digit', async () => {
  const expr = { kind: 'div', left: col('a'), right: num(100) };
  expect(await valueOf(expr, 'decimal', 'a,b,n\n1234567890123456789.01,0,0\n')).toBe(
    '12345678901234567.8901',
  );
});

test('overflow is an error that names its line, except in a branch not taken', async () => {
  const square = { kind: 'mul', left: col('n'), right: col('n') };
  const csv = 'a,b,n\n1,1,2\n1,1,9223372036854775807\n';
  expect(await valueOf(square, 'int64', csv)).toMatchObject({
    file: 'in/a.csv',
    line: 3,
    message: expect.stringContaining('overflows'),
  });
  const guarded = {
    kind: 'if',
    cond: { kind: 'lt', left: col('n'), right: num(9) },
    then: { kind: 'add', left: square, right: square },
    else: num(0),
  };
  expect(await valueOf(guarded, 'int64', csv)).toBe('8');
});
