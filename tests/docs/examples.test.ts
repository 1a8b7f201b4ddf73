import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import { tarn } from '../support/cli.ts';
import { makeLake } from '../support/lake.ts';

const pageText = (page: string) => readFileSync(packagePath(`docs/${page}`), 'utf8').replaceAll('\r\n', '\n');

/** A page's code blocks that are marked `file=<path in the lake>` or `table=<slug>.<table>`, by that name. */
function blocks(page: string, mark: 'file' | 'table'): Record<string, string> {
  const found = pageText(page).matchAll(new RegExp(`^\`\`\`\\w+ ${mark}=(\\S+)\\n(.*?)^\`\`\``, 'gms'));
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

test('the commands in getting-started.md print what it shows', async () => {
  const files = blocks('getting-started.md', 'file');
  const { path } = makeLake(undefined, files);
  const session = /^```console\n(.*?)^```/ms.exec(pageText('getting-started.md'))![1];
  const commands = [...session.matchAll(/^\$ tarn (.*)\n((?:[^$\n].*\n)*)/gm)];
  expect(commands).toHaveLength(3);
  for (const [, line, shown] of commands) {
    const words = line
      .match(/"[^"]*"|\S+/g)!
      .map((word) => (word in files ? join(path, word) : word.replaceAll('"', '')));
    const { code, stdout } = await tarn(join(path, 'lake'), words);
    expect(code).toBe(0);
    if (shown) expect(stdout.replaceAll('\r\n', '\n')).toBe(shown);
  }
});

test('every link between the pages leads to a page and a heading', () => {
  const pages = [
    '../README.md',
    '../CONTRIBUTING.md',
    ...readdirSync(packagePath('docs')).filter((name) => name.endsWith('.md')),
  ];
  const anchorsOf = (text: string) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replaceAll(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = pages.flatMap((page) =>
    [
      ...pageText(page)
        .replaceAll(/```.*?```|`[^`\n]*`/gs, '')
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ].flatMap(([link, file, anchor]) => {
      const target = file ? join(dirname(page), file) : page;
      const sound =
        existsSync(packagePath('docs', target)) && (!anchor || anchorsOf(pageText(target)).includes(anchor));
      return sound ? [] : `${page}: ${link}`;
    }),
  );
  expect(broken).toEqual([]);
});
