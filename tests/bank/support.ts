import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { readStatement } from '../../src/main/engine/read/bank/read-statement.ts';

export const BANKS = join(import.meta.dirname, '../fixtures/banks');

/** The sample exports, each with what it should give. */
export const LAYOUTS = readdirSync(join(BANKS, 'layouts')).map((name) => {
  const folder = join(BANKS, 'layouts', name);
  const file = readdirSync(folder).find((entry) => entry.startsWith('export'));
  const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'));
  return { name, file, bytes: readFileSync(join(folder, file)), expected };
});

export const read = (text, options?, fileName = 'export.csv') =>
  readStatement(Buffer.from(text), fileName, options);

/** Fails with the question or the problem when the file was not read. */
export function statement(result) {
  expect(result.problem ?? result.question).toBeUndefined();
  return result;
}

export const rowsOf = (result) =>
  statement(result).transactions.map(({ date, amount }) => `${date} ${amount}`);
