import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitLines } from '../../src/main/engine/read/text/records.ts';
import { decode } from '../../src/main/engine/read/text/decode.ts';
import { readStatement } from '../../src/main/engine/read/bank/read-statement.ts';
import { randomExport } from './random-export.ts';
import { LAYOUTS, read, statement } from './support.ts';

test('a random ledger in random traits is right, or asked and then right', async () => {
  let asked = 0;
  const numRuns = 800;
  const property = fc.asyncProperty(randomExport, async ({ text, truth, answers }) => {
    let choices = {};
    let result = await read(text);
    const open = () => answers[(result.question ?? result.problem)?.code];
    if (open()) asked++;
    for (let round = 0; round < 3 && open(); round++) {
      choices = { ...choices, ...open() };
      result = await read(text, { choices });
    }
    const { transactions, reconciliations } = statement(result);
    expect(transactions.map(({ date, amount, description }) => `${date} ${amount} ${description}`)).toEqual(
      truth,
    );
    expect(reconciliations.filter(({ status }) => status === 'broken')).toEqual([]);
  });
  await fc.assert(property, { seed: 3, numRuns });
  expect(asked / numRuns).toBeLessThan(0.1);
});

test('a damaged file gives an answer or a clear problem', async () => {
  const damage = fc.record({
    at: fc.nat(),
    cut: fc.constantFrom(0, 0, 1, 3, 40, 400),
    insert: fc.oneof(
      fc
        .constantFrom(
          '"',
          '\n',
          ',',
          ';',
          '\t',
          '-',
          '\0',
          '\r',
          '""',
          '=',
          '(',
          '9',
          '31/02/2024',
          'Total',
          '<OFX>',
        )
        .map((text) => Buffer.from(text)),
      fc.uint8Array({ maxLength: 6 }),
    ),
  });
  const property = fc.asyncProperty(
    fc.constantFrom(...LAYOUTS),
    fc.array(damage, { minLength: 1, maxLength: 6 }),
    async (layout, damages) => {
      const bytes = damages.reduce((whole, { at, cut, insert }) => {
        const start = at % (whole.length + 1);
        return Buffer.concat([whole.subarray(0, start), insert, whole.subarray(start + cut)]);
      }, layout.bytes);
      const result = await readStatement(bytes, layout.file);
      if (result.kind === 'refused')
        expect(result.problem).toMatchObject({ message: expect.any(String), hint: expect.any(String) });
      if (result.kind === 'question') expect(result.question.options.length).toBeGreaterThan(1);
      if (result.kind !== 'read') return;
      expect(result.lines).toHaveLength(splitLines(decode(bytes).text).length);
      for (const { date, amount } of result.transactions)
        expect(`${date} ${amount}`).toMatch(/^(?:19|20)\d\d-\d\d-\d\d -?\d+\.\d{2,8}$/);
    },
  );
  await fc.assert(property, { seed: 3, numRuns: 600 });
});
