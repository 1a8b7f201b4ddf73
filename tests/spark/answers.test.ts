import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sparkTypeName } from '../../src/main/engine/compile/spark/type-names.ts';
import fixture from '../fixtures/spark/expressions.json' with { type: 'json' };
import { answerOf, compile, valuesOf } from './evaluate.ts';

const asText = (values: unknown[]) =>
  values.map((value) => (value === null ? null : String(value as string).replace(/^(-?)\./, '$10.')));

/** A failure of the value or a refusal of the text, and not SQL that DuckDB cannot bind. */
async function expectFailure(answer: () => Promise<unknown>) {
  const error = await answer().catch((thrown) => thrown);
  expect(error.problem?.code ?? error.message).toMatch(
    /^(config-expression|Invalid Input|Out of Range|Conversion)/,
  );
}

describe('the sample of expressions', () => {
  test.for(fixture.cases)('$expression', async ({ expression, type, values }) => {
    if (!values) return expectFailure(async () => valuesOf(compile(expression)));
    const expr = compile(expression);
    expect(sparkTypeName(expr.type)).toBe(type);
    expect(asText((await valuesOf(expr)).values)).toEqual(asText(values));
  });
});

describe('awkward expressions', () => {
  const lines = readFileSync(new URL('../fixtures/spark/further-answers.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  test.for(lines.map((line) => JSON.parse(line) as [string, string?, ...unknown[]]))(
    '%s',
    async ([expression, type, ...values]) => {
      if (!type) return expectFailure(() => answerOf(expression));
      const everyRow = values.length === 1 ? fixture.input.rows.map(() => values[0]) : values;
      expect(await answerOf(expression)).toEqual({ type, values: everyRow });
    },
  );
});
