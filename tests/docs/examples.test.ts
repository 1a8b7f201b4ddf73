import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import { makeLake } from '../support/lake.ts';

/** A page's code blocks that are marked `file=<path in the lake>` or `table=<slug>.<table>`, by that name. */
function blocks(page: string, mark: 'file' | 'table'): Record<string, string> {
  const text = readFileSync(packagePath(`docs/${page}`), 'utf8').replaceAll('\r\n', '\n');
  const found = text.matchAll(new RegExp(`^\`\`\`\\w+ ${mark}=(\\S+)\\n(.*?)^\`\`\``, 'gms'));
  return Object.fromEntries([...found].map(([, name, content]) => [name, content]));
}

test.each([
  ['config.md', 'home'],
  ['promotions.md', 'shop'],
])('the example in %s gives the tables that it shows', async (page, slug) => {
  const lake = makeLake(undefined, blocks(page, 'file'));
  expect(await lake.run({ slug })).toMatchObject({ status: 'completed', problems: [] });

  const tables = Object.entries(blocks(page, 'table'));
  expect(tables).not.toEqual([]);
  for (const [table, shown] of tables) {
    const rows = await lake.query(`SELECT coalesce(COLUMNS(*)::VARCHAR, '') AS "\\0" FROM ${table}`);
    expect([Object.keys(rows[0]!), ...rows.map(Object.values)]).toEqual(parse(shown));
  }
});
