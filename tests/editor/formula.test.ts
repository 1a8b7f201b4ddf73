import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { FUNCTIONS } from '../../src/renderer/features/editor/formula/grammar.ts';
import { parseFormula } from '../../src/renderer/features/editor/formula/parse.ts';
import { printFormula } from '../../src/renderer/features/editor/formula/print.ts';
import { FormulaError } from '../../src/renderer/features/editor/formula/tokens.ts';
import { columnType } from '../../src/shared/config/column.ts';
import { BINARY_KINDS, exprNode, UNARY_KINDS } from '../../src/shared/config/node.ts';

const text = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 6 }),
  fc.string({ unit: fc.constantFrom(...'[]"\'\\ \n\t(),-a1é'.split('')), maxLength: 6 }),
  fc.constantFrom('amount', 'NOT', 'null', 'year', 'e1', '1e3'),
);

const shape = (kinds, required = {}, optional = {}) =>
  fc.record(
    { kind: fc.constantFrom(...kinds), ...required, ...optional },
    { requiredKeys: ['kind', ...Object.keys(required)], noNullPrototype: true },
  );

const { node: anyNode } = fc.letrec((tie) => {
  const input = tie('node');
  const args = fc.array(input, { minLength: 1, maxLength: 3 });
  return {
    node: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(
        shape(['col'], { name: text }),
        shape(['str'], { value: text }),
        shape(['num'], { value: fc.double({ noNaN: true, noDefaultInfinity: true }) }),
        shape(['bool'], { value: fc.boolean() }),
        shape(['null', 'source_file', 'source_line']),
        shape(['sql'], { expression: text }),
      ),
      { arbitrary: shape(BINARY_KINDS, { left: input, right: input }), weight: 8 },
      { arbitrary: shape(UNARY_KINDS, { input }), weight: 3 },
      shape(['concat'], { args }, { sep: text }),
      shape(['substring'], { input, start: fc.integer() }, { length: fc.option(fc.nat()) }),
      shape(['contains'], { input, pattern: input }),
      shape(['if'], Object.fromEntries(['cond', 'then', 'else'].map((key) => [key, input]))),
      shape(['coalesce', 'occurrence'], { args }),
      shape(['parse_date'], { input, format: text }),
      shape(['from_unix'], { input }, { unit: fc.constantFrom('s', 'ms') }),
      shape(['cast'], { input, to: fc.constantFrom(...columnType.options) }, { scale: fc.nat(18) }),
      shape(['lookup_ref'], { lookup_id: text, input }),
    ),
  };
});

describe('formulas', () => {
  test('every node comes back exactly from its one line of text', async () => {
    const kinds = new Set();
    await fc.assert(
      fc.property(anyNode, (node) => {
        kinds.add(node.kind);
        const formula = printFormula(node);
        expect(formula).not.toMatch(/[\r\n]/);
        expect(parseFormula(formula).node).toStrictEqual(node);
      }),
      { seed: 7, numRuns: 2000 },
    );
    const inSchema = exprNode.unwrap().options.flatMap((option) => [...option.shape.kind.values]);
    expect(kinds).toEqual(new Set(inSchema));
  });

  test('any text is read, or refused at a place inside it', async () => {
    const pieces = fc.constantFrom(...'( ) , - * = not and if( cast( "a" \' [ ] 1 . x'.split(' '), ' ');
    await fc.assert(
      fc.property(fc.string({ unit: pieces, maxLength: 8 }), (formula) => {
        const parsed = parseFormula(formula);
        if (parsed instanceof FormulaError) expect(parsed.span.to).toBeLessThanOrEqual(formula.length);
        else expect(exprNode.safeParse(parsed.node).success).toBe(true);
      }),
      { seed: 7, numRuns: 2000 },
    );
  });

  test.each(FUNCTIONS)('the example of $name is a formula', ({ example, kind }) => {
    expect(parseFormula(example).node.kind).toBe(kind);
  });

  test.each([
    ['UPPER( Trim(description) )', 'upper(trim(description))'],
    ["a <> 'it''s' AND NOT b == 1", 'a != "it\'s" and not b = 1'],
    ['-amount', 'amount * -1'],
    ['(a + b) * c - (d - 1.50)', '(a + b) * c - (d - 1.5)'],
    ['cast([Paid out], decimal, 2)', 'cast([Paid out], "decimal", 2)'],
  ])('%s is written back as %s', (typed, printed) => {
    expect(printFormula(parseFormula(typed).node)).toBe(printed);
  });

  test.each([
    ['uper(a)', 'uper', 'Did you mean "upper"?'],
    ['trim(a, b)', 'b', 'more than trim takes'],
    ['1 + if(a, b)', 'if(a, b)', 'needs more'],
    ['trim(upper(a)', '(', 'never closed'],
    ['Paid out', 'out', '[brackets]'],
    ['concat(a, "b)', '"b)', 'closing "'],
    ['cast(a, "money")', '"money"', 'one of "string"'],
    ['parse_date(a, b)', 'b', 'in quotes'],
    ['1 < a < 3', '<', '"and"'],
    ['a = 9007199254740993', '9007199254740993', 'exactly'],
    ['a & b', '&', 'no meaning'],
    ['('.repeat(5000), '(', 'too deeply'],
  ])('mistake %# is marked where it is', (formula, marked, message) => {
    const error = parseFormula(formula);
    expect(formula.slice(error.span.from, error.span.to)).toBe(marked);
    expect(error.message).toContain(message);
  });
});
