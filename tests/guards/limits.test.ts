import { expect, test } from 'vitest';
import { LIMITS } from '../../src/shared/limits.ts';
import { add, promoting } from '../promotions/promotions.ts';
import { tarn } from '../support/cli.ts';
import { col, mappedConfig, of } from '../support/configs.ts';
import { makeLake } from '../support/lake.ts';

const list = (length: number, each: (index: number) => unknown) =>
  Array.from({ length }, (_, index) => each(index));
const nested = (depth: number): object => (depth === 0 ? col('a') : of('trim', nested(depth - 1)));
const throughBank = {
  ...mappedConfig('description'),
  source_containers: [{ id: 'raw', path_prefix: 'in/', format: 'bank_statement' }],
};
const LONG = 'x'.repeat(LIMITS.lineBytes + 1);
const WIDE = list(LIMITS.columns + 1, (index) => `c${index}`);
const DEEP = 2 * LIMITS.expressionDepth;

test('tarn run names each limit, and what is within them still lands', async () => {
  const cases: Record<string, [config: object, files: Record<string, string>, words: RegExp]> = {
    line: [mappedConfig('a'), { 'a.csv': `a\n${LONG}\n` }, /2 MiB/],
    bank_line: [throughBank, { 'a.csv': `Date,Description,Amount\n2026-01-20,${LONG},1.00\n` }, /2 MiB/],
    columns: [mappedConfig('c0'), { 'a.csv': `${WIDE.join()}\n${WIDE.join()}\n` }, /4,?096 columns/],
    declared: [mappedConfig(WIDE.join(', ')), {}, /4,?096/],
    config: [{ version: 1, name: 'x'.repeat(LIMITS.configBytes) }, {}, /8 MiB/],
    nodes: [mappedConfig('a', { outputs: { a: nested(DEEP) } }), {}, /100 levels/],
    just_too_deep: [
      mappedConfig('a', { outputs: { a: nested(LIMITS.expressionDepth + 1) } }),
      {},
      /100 levels/,
    ],
    sql: [
      promoting({ raw: 'a' }, [{ steps: [add('b', `${'('.repeat(DEEP)}1${')'.repeat(DEEP)}`)] }]),
      {},
      /100/,
    ],
    partitions: [
      mappedConfig('a, p', { table: { partition_keys: ['p'] } }),
      { 'a.csv': `a,p\n${list(LIMITS.partitions + 1, (index) => `a,${index}\n`).join('')}` },
      /10,000 partitions/,
    ],
    folder: [
      mappedConfig('a, p', { table: { partition_keys: ['p'] } }),
      { 'a.csv': `a,p\na,${'x'.repeat(300)}\n` },
      /too long to name a folder/,
    ],
    json: [mappedConfig('a', { source: { format: 'json' } }), { 'a.json': '['.repeat(100_000) }, /JSON/],
  };
  const lake = makeLake(mappedConfig('a'), { 'in/a.csv': 'a\n1\n' });
  for (const [slug, [config, files]] of Object.entries(cases)) {
    lake.write(`pipelines/${slug}/pipeline.json`, JSON.stringify(config).replace('"in/"', `"${slug}/"`));
    for (const [name, content] of Object.entries(files)) lake.write(`${slug}/${name}`, content);
  }

  const runs = (await tarn(lake.path, ['run', '--json'])).json();
  const runOf = (slug: string) => runs.find(({ pipeline }) => pipeline === slug);
  for (const [slug, [, , words]] of Object.entries(cases)) {
    expect.soft(runOf(slug).problems[0]?.message, slug).toMatch(words);
    expect.soft(JSON.stringify(runOf(slug).problems).length, slug).toBeLessThan(2000);
  }
  expect(runOf('p')).toMatchObject({ status: 'completed', rows_out: 1 });
  expect(Object.keys(lake.stamps())).toEqual(['p/t/m.parquet']);
});
