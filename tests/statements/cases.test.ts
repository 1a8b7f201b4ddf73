import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BANKS, LAYOUTS } from '../bank/support.ts';
import { bankLake } from './bank-lake.ts';

function expectRows(rows, transactions) {
  const left = [...rows];
  const missing = transactions.filter(({ date, amount, description_contains }) => {
    const at = left.findIndex(
      (row) =>
        row.date === date &&
        Number(row.amount) === Number(amount) &&
        row.description.includes(description_contains),
    );
    return at < 0 || !left.splice(at, 1);
  });
  expect({ missing, extra: left }).toEqual({ missing: [], extra: [] });
}

test.each(LAYOUTS)('$name goes from the folder to the table', async ({ file, bytes, expected }) => {
  const bank = bankLake();
  const { status, problems } = await bank.drop(file, bytes);
  expect(problems.map(({ code }) => code)).toEqual(expected.ask ? [expected.ask] : []);
  expect(status).toBe(expected.ask ? 'attention' : 'completed');
  if (!expected.ask) expectRows(await bank.rows(), expected.transactions);
});

const SCENARIOS = readdirSync(join(BANKS, 'overlap')).map((name) => {
  const read = (file: string) => readFileSync(join(BANKS, 'overlap', name, file));
  const names = readdirSync(join(BANKS, 'overlap', name)).filter((file) => file.endsWith('.csv'));
  return {
    name,
    files: names.sort().map((file) => [file, read(file)] as const),
    expected: JSON.parse(String(read('expected.json'))),
  };
});

describe.each(SCENARIOS)('$name', ({ files, expected }) => {
  async function expectMerged(bank) {
    expectRows(await bank.rows(), expected.transactions);
    expect(await bank.accounts()).toHaveLength(expected.accounts ?? 1);
    expect(new Set(await bank.ids()).size).toBe(expected.transactions.length);
  }

  test('gives the same rows and ids one by one, at once and rebuilt', async () => {
    const [singly, together] = [bankLake(), bankLake()];
    for (const [name, bytes] of files) {
      expect(await singly.drop(name, bytes)).toMatchObject({ status: 'completed' });
      together.put(name, bytes);
    }
    await together.run();
    await expectMerged(singly);
    const rows = await singly.rows();
    expect(await together.rows()).toEqual(rows);

    singly.remove('.tarn');
    await singly.run({ full: true });
    expect(await singly.rows()).toEqual(rows);
  });

  test('loses nothing in the opposite order, with every file called export.csv', async () => {
    const bank = bankLake();
    for (const [, bytes] of files.toReversed()) await bank.drop('export.csv', bytes);
    await expectMerged(bank);
  });
});
