import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readStatement } from '../../src/main/engine/read/bank/read-statement.ts';
import { BANKS, statement } from './support.ts';

const FOLDER = join(BANKS, 'further');

/**
 * Each case is `=== name | encoding`, the export, `---`, and a line `date amount words` for each transaction. A title
 * that ends in `| misdetected` has its encoding given, as the user would have to.
 */
const cases = readdirSync(FOLDER).flatMap((file) =>
  readFileSync(join(FOLDER, file), 'utf8')
    .split(/^=== /m)
    .slice(1)
    .map((block) => {
      const [, title, text, rows] = /^(.*)\n([^]*)^---\n([^]*)$/m.exec(block);
      const [name, encoding = 'utf-8', misdetected] = title.split(' | ');
      const choices = misdetected && { encoding };
      return { name, choices, bytes: iconv.encode(text, encoding), rows: rows.trim().split('\n') };
    }),
);

test.each(cases)('$name', async ({ bytes, choices, rows }) => {
  const result = await readStatement(bytes, 'export.csv', { choices });
  const [, code] = /^held (.*)/.exec(rows[0]) ?? [];
  if (code) return expect((result.question ?? result.problem)?.code).toBe(code);
  const expected = rows.map((row) => {
    const [, date, amount, words] = /^(\S+) (\S+) (.*)$/.exec(row);
    return { date, amount, description: expect.stringContaining(words) };
  });
  expect(statement(result).transactions).toMatchObject(expected);
  expect(result.reconciliations.filter(({ status }) => status === 'broken')).toEqual([]);
});
