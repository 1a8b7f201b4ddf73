import { describe, expect, test } from 'vitest';
import { readStatement } from '../../src/main/engine/read/bank/read-statement.ts';
import { inventRows, PATTERNS, printExport, randomFor } from './patterns.ts';
import { statement } from './support.ts';

describe.each(PATTERNS)('$name', (pattern) => {
  test.each([
    [6, 14],
    [18, 30],
    [55, 60],
  ])('%i rows over %i days', async (count, days) => {
    const random = randomFor(`${pattern.name} ${count}`);
    const rows = inventRows(pattern, random, count, days, Date.UTC(2025, 0, Math.ceil(random() * 365)));
    const { bytes, expected } = printExport(pattern, rows);
    const { encoding, misdetected } = pattern.options;
    const result = await readStatement(bytes, 'export.csv', { choices: misdetected && { encoding } });
    const transactions = expected.map(({ date, amount, text }) => ({
      date,
      amount,
      description: expect.stringContaining(text),
    }));
    // A few rows may leave a question, one of whose answers is then right.
    if (count < 10 && result.kind === 'question')
      return expect(result.question.options).toContainEqual(
        expect.objectContaining({ rows: transactions.map((row) => expect.objectContaining(row)) }),
      );
    expect(statement(result).transactions).toMatchObject(transactions);
    expect(result.reconciliations.filter(({ status }) => status === 'broken')).toEqual([]);
  });
});
