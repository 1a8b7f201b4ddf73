import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Expr } from '../../src/main/engine/compile/expr.ts';
import { FUNCTIONS } from '../../src/main/engine/compile/spark/functions/catalog.ts';
import { roundDecimal } from '../../src/main/engine/compile/spark/scalar/decimals.ts';
import { parametersOf } from '../../src/main/engine/compile/spark/signature.ts';
import { toProblem } from '../../src/shared/problem.ts';
import { answerOf, compile, valuesOf } from './evaluate.ts';

const seeded = (numRuns: number) => ({ seed: 4, numRuns });
const joined = (pieces: string[], separator: string) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 8 }).map((parts) => parts.join(separator));

function compiledOrRefused(text: string): Expr | undefined {
  try {
    return compile(text);
  } catch (error) {
    expect(toProblem(error)).toMatchObject({
      code: 'config-expression',
      message: expect.stringMatching(/at character \d+/),
    });
    return undefined;
  }
}

/** What compiles is SQL that DuckDB binds, though a value may still fail. */
async function expectBindable(text: string) {
  const expr = compiledOrRefused(text);
  if (!expr) return;
  await valuesOf(expr).catch((error) =>
    expect(error.message).toMatch(/^(Invalid Input|Out of Range|Conversion)/),
  );
}

test('any run of tokens compiles, or is refused with its position', async () => {
  const words = `( ) , [ ] . :: -> + - * / || = < qty name d 1 2.5 1e999 'a' ' " \` CASE WHEN THEN END NOT AND IN IS NULL LIKE BETWEEN CAST( AS INT INTERVAL DAY TO OVER ORDER BY trim( sum( transform( struct( constructor \\ é`;
  await fc.assert(fc.asyncProperty(joined(words.split(' '), ' '), expectBindable), seeded(3000));
});

test('every function takes or refuses arguments of any type', async () => {
  const values = [
    'qty',
    'big',
    'price',
    'amount',
    'grp',
    "'a'",
    '2',
    'd',
    'ts',
    'active',
    'NULL',
    'array(qty, n)',
    "map('a', id)",
    'struct(id)',
    "X'41'",
    'INTERVAL 1 DAY',
  ];
  const calls = fc
    .constantFrom(
      ...[...FUNCTIONS].filter(
        ([name]) => name !== 'repeat' && !/pad$|space|sequence|array_(repeat|insert)/.test(name),
      ),
    )
    .chain(([name, { signature }]) =>
      fc
        .array(fc.constantFrom(...values), {
          minLength: signature.match(/\w( |$)/g)?.length ?? 0,
          maxLength: parametersOf(signature).length,
        })
        .map((args) => `\`${name}\`(${args.join(', ')})`),
    );
  await fc.assert(fc.asyncProperty(calls, expectBindable), seeded(1000));
});

test('any date pattern works or is refused', async () => {
  const pattern = joined(
    [
      'y',
      'yyyy',
      'M',
      'MMM',
      'd',
      'D',
      'H',
      'h',
      'a',
      'S',
      'E',
      'Q',
      'X',
      'z',
      'w',
      "'",
      '[',
      ']',
      '%',
      '-',
      '(',
      ' ',
    ],
    '',
  );
  const check = (written: string) =>
    expectBindable(`try_to_timestamp(date_format(ts, "${written}"), "${written}")`);
  await fc.assert(fc.asyncProperty(pattern, check), seeded(300));
});

test('a timestamp that is formatted parses back', async () => {
  const fields = [
    ['yyyy', 'y'],
    ['M', 'MM', 'MMM', 'MMMM'],
    ['d', 'dd'],
    ['H', 'HH', 'h a', 'kk'],
    ['m', 'mm'],
    ['ss', 'ss.SSS', 's XXX'],
  ];
  const pattern = fc
    .tuple(fc.constantFrom(' ', '/', "'at'"), ...fields.map((forms) => fc.constantFrom(...forms)))
    .map(([separator, ...parts]) => parts.join(separator));
  const check = async (written: string) => {
    const { values } = await answerOf(`to_timestamp(date_format(ts, "${written}"), "${written}") <=> ts`);
    expect(new Set(values)).toEqual(new Set(['true']));
  };
  await fc.assert(fc.asyncProperty(pattern, check), seeded(50));
});

test('a double rounds as its printed digits do', async () => {
  const numbers = (await fc.sample(fc.tuple(fc.integer(), fc.integer({ min: 1, max: 5 })), seeded(1000))).map(
    ([digits, places]) => `${digits}5e-${places}`,
  );
  const { values } = await valuesOf(compile(`transform(array(${numbers.join(', ')}), x -> round(x, 2))`));
  expect(values[0]).toEqual(numbers.map((number) => Number(roundDecimal(number, '2', 'half-up'))));
});
