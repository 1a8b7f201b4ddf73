import { describe, expect, test } from 'vitest';
import { readStatement } from '../../src/main/engine/read/bank/read-statement.ts';
import { decode } from '../../src/main/engine/read/text/decode.ts';
import { splitLines } from '../../src/main/engine/read/text/records.ts';
import { LAYOUTS, statement } from './support.ts';

function expectRight(result, expected) {
  if (expected.ask) return expect(result.question?.code).toBe(expected.ask);
  expect(statement(result).transactions).toMatchObject(
    expected.transactions.map(({ date, amount, description_contains }) => ({
      date,
      amount,
      description: expect.stringContaining(description_contains),
    })),
  );
}

describe.each(LAYOUTS)('$name', ({ name, file, bytes, expected }) => {
  test('is read', async () => expectRight(await readStatement(bytes, file), expected));

  test('is read without the list of known layouts', async () => {
    // Its dates fit either order, and nothing else in the file tells.
    const tied = name === 'us-discover-card';
    const result = await readStatement(bytes, file, {}, []);
    expectRight(result, tied ? { ask: 'date-order' } : expected);
    if (tied) expectRight(await readStatement(bytes, file, { choices: { date_order: 'mdy' } }, []), expected);
  });

  if (expected.ask) return;

  test('accounts for every line, and its balances add up', async () => {
    const { lines, transactions, reconciliations } = statement(await readStatement(bytes, file));
    expect(lines).toHaveLength(splitLines(decode(bytes).text).length);
    expect(lines.flatMap((fate, index) => (fate === 'transaction' ? [index + 1] : []))).toEqual(
      transactions.map(({ line }) => line),
    );
    const hasBalances = expected.traits.some((trait) => /balance$|balance-rows/.test(trait));
    for (const { status } of reconciliations) expect(status).toBe(hasBalances ? 'reconciled' : 'unchecked');
  });

  test('gives no rows, and no problem, when cut down to its header', async () => {
    const { reading } = statement(await readStatement(bytes, file));
    const header = splitLines(decode(bytes).text)[reading.header_line - 1];
    const result = await readStatement(Buffer.from(`${header ?? ''}\n`), file);
    expect(result.transactions).toEqual(header ? [] : undefined);
  });

  test('gives the same rows from its saved reading', async () => {
    const first = statement(await readStatement(bytes, file));
    const saved = JSON.parse(JSON.stringify(first.reading));
    const again = await readStatement(bytes, file, { saved }, []);
    expect({ ...again, evidence: [] }).toEqual({ ...first, evidence: [] });
  });
});
