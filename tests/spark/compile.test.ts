import { describe, expect, test } from 'vitest';
import { emitSelect } from '../../src/main/engine/compile/emit-expr.ts';
import { sparkAggregate } from '../../src/main/engine/compile/spark/aggregates.ts';
import { sparkEquals } from '../../src/main/engine/compile/spark/coerce.ts';
import { compileSpark } from '../../src/main/engine/compile/spark/compile.ts';
import { isVolatile } from '../../src/main/engine/compile/spark/tree-facts.ts';
import { toProblem } from '../../src/shared/problem.ts';
import { answerOf, columns, compile, db, table, valuesOf } from './evaluate.ts';

function refusalOf(text: string) {
  try {
    compile(text);
  } catch (error) {
    return toProblem(error);
  }
  throw new Error(`${text} was not refused`);
}

describe('refusals', () => {
  test.for([
    ['1 + uper(name)', 'The function uper() is not supported (at character 5).', 'Did you mean "upper"?'],
    ['trim(nmae)', 'There is no column "nmae" (at character 6).', 'Did you mean "name"?'],
    [
      'CAST(qty AS INTEGR)',
      'The type "integr" is not supported (at character 13).',
      'Did you mean "integer"?',
    ],
    ['id IN (SELECT 1)', 'A subquery (SELECT) is not supported in an expression (at character 8).'],
    ['1; DROP TABLE t', 'Only one expression is allowed, so ";" is not (at character 2).'],
    ["name = 'x", "The quote ' is never closed (at character 8)."],
    ['sum(qty)', 'sum() needs a window here (at character 1).'],
    ['year(active)', 'Argument 1 of "year" must be of type date, not boolean (at character 1).'],
    ['substring(name)', 'substring() takes 2 to 3 arguments, not 1 (at character 1).'],
    [
      "name RLIKE 'a++'",
      'Possessive quantifiers are not supported in a regular expression (at character 6).',
    ],
    [
      "date_format(d, 'YYYY')",
      'Spark has no "YYYY" in a date pattern (at character 1).',
      'The year is "yyyy".',
    ],
  ])('%s', ([text, message, hint]) => {
    expect(refusalOf(text!)).toMatchObject({ code: 'config-expression', message, ...(hint && { hint }) });
  });

  test.for(['(', 'NOT ', '- ', 'abs(', '1 + ', 'trim(', 'CAST(1 AS array<'])('%s without end', (opening) => {
    expect(refusalOf(`${opening.repeat(20_000)}1`).code).toBe('config-expression');
  });
});

test('a failure names the value and its line', async () => {
  await expect(answerOf('CAST(dirty AS INT)')).rejects.toThrow('"cannot be cast to int","abc",2');
});

test('text that looks like SQL or a hole stays text', async () => {
  const { values } = await answerOf(`concat("'); --", '#0', '$lambda', '\\0')`);
  expect(values[0]).toBe("'); --#0$lambda\0");
});

test.for([
  (inner: string) => `(${inner} + 1)`,
  (inner: string) => `CAST(CAST(${inner} AS STRING) AS INT)`,
  (inner: string) => `round(${inner} / 1, 2)`,
  (inner: string) => `nullif(abs(${inner}), -1)`,
  (inner: string) => `CASE ${inner} WHEN 0 THEN 0 WHEN -1 THEN 0 ELSE id END`,
])('SQL grows in step with nesting, even in a branch (%#)', async (wrap) => {
  const nested = (depth: number) =>
    `if(id > 0, ${Array.from({ length: depth }).reduce<string>(wrap, 'id')}, NULL)`;
  const sqlSize = (depth: number) =>
    emitSelect([{ name: 'value', expr: compile(nested(depth)) }], table).length;
  expect(sqlSize(16)).toBeLessThan(sqlSize(8) * 4);
  expect((await valuesOf(compile(nested(40)))).values).not.toContain(null);
});

test('empty and null arrays that are constant can be sorted and indexed', async () => {
  const { values } = await answerOf(
    'array(array_max(array()), sort_array(array(2, 1))[0], get(CAST(NULL AS ARRAY<INT>), id))',
  );
  expect(values[0]).toBe('[null, 1, null]');
});

test('a long list of alternatives is not deep', async () => {
  const { values } = await answerOf(
    Array.from({ length: 500 }, (_, index) => `id = ${index * 2}`).join(' OR '),
  );
  expect(values.slice(0, 2)).toEqual(['false', 'true']);
});

test('the clock is the instant of the run, and is volatile as chance is', async () => {
  const expr = compileSpark('CAST(now() AS STRING)', { columns, now: new Date('2024-05-06T07:08:09.5Z') });
  expect((await valuesOf(expr)).values[0]).toBe('2024-05-06 07:08:09.5');
  const texts = [
    'year(current_date)',
    'unix_timestamp()',
    'rand() + 1',
    'upper(uuid())',
    'unix_timestamp(ts)',
  ];
  expect(texts.map((text) => isVolatile(compile(text)))).toEqual([true, true, true, true, false]);
});

test('each random call draws once for each row', async () => {
  const outputs = ['a', 'b'].map((name) => ({ name, expr: compile('uuid()') }));
  const rows = await db.rows<Record<string, string>>(emitSelect(outputs, table));
  expect(new Set(rows.flatMap(Object.values)).size).toBe(rows.length * 2);
  expect((await answerOf('transform(array(rand()), x -> x = x)[0]')).values).not.toContain('false');
});

test('aggregates have the types of Spark over a group', async () => {
  const outputs = (['avg', 'sum', 'count', 'max'] as const).map((name) => ({
    name,
    expr: sparkAggregate(name, compile('amount')),
  }));
  expect(await db.rows(emitSelect(outputs, table))).toEqual([
    { avg: '14474.948571', sum: '101324.64', count: '7', max: '99999.99' },
  ]);
});

test('a join key is a plain comparison', () => {
  expect(sparkEquals(compile('num_str'), compile('qty'))).toMatchObject({ template: '#0 = #1' });
});
