import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import { loadPipeline } from '../../src/main/engine/lake/pipelines.ts';
import { withValueAt } from '../../src/shared/json/value.ts';
import { jsonPointer } from '../../src/shared/problem.ts';
import { col, mappedConfig, of, spendingExample } from '../support/configs.ts';
import { makeLake } from '../support/lake.ts';

vi.setConfig({ testTimeout: 300_000 });

const pieces = (all: string[], maxLength: number) =>
  fc.array(fc.constantFrom(...all), { maxLength, size: 'max' }).map((parts) => parts.join(''));

const unclear = (problems: { code: string }[]) => problems.filter(({ code }) => code === 'unexpected');

/** One run reads many files, each under its number. Gives each one's rows, or the problem that held it back. */
async function readAll(contents: string[]) {
  const files = Object.fromEntries(contents.map((content, index) => [`in/${index}.csv`, content]));
  const outputs = {
    a: col('a'),
    b: col('b'),
    file: { kind: 'source_file' },
    'line int64': { kind: 'source_line' },
  };
  const lake = makeLake(mappedConfig('a, b', { outputs }), files);
  const { status, problems } = await lake.run();
  expect([status, unclear(problems)]).toEqual([expect.not.stringMatching('failed'), []]);
  const rows = Map.groupBy(
    await lake.query('FROM t ORDER BY line'),
    ({ file }) => /\d+/.exec(file as string)![0],
  );
  return contents.map((_, index) => ({
    problem: problems.find(({ file }) => file === `in/${index}.csv`),
    rows: (rows.get(String(index)) ?? []).map(({ a, b }) => [a, b]),
  }));
}

test('any cells, written in any layout, come back as they were', async () => {
  const cell = pieces(['x', '7', ',', ';', '\t', '|', '"', '\n', ' ', 'é', "'", '\\', '#', '='], 5).map(
    (text) => `<${text}>`,
  );
  const table = fc.record({
    rows: fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 5 }),
    delimiter: fc.constantFrom(',', ';', '\t', '|'),
    newline: fc.constantFrom('\n', '\r\n'),
    start: fc.constantFrom('', '\ufeff', 'A title\n\n'),
    end: fc.nat(2),
    quoteAll: fc.boolean(),
  });
  const tables = await fc.sample(table, { seed: 1, numRuns: 200 });
  const results = await readAll(
    tables.map(({ rows, delimiter, newline, start, end, quoteAll }) => {
      const write = (text: string) =>
        quoteAll || text.includes(delimiter) || /["\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
      const lines = [['a', 'b'], ...rows].map((cells) => cells.map(write).join(delimiter));
      return start + lines.join(newline) + newline.repeat(end);
    }),
  );
  expect(results).toEqual(tables.map(({ rows }) => ({ problem: undefined, rows })));
});

test('any run of separators, quotes and text is read with no word lost, or held back with a reason', async () => {
  const body = pieces(
    ['w', 'w', 'w', ',', ',', ';', '"', '""', '\n', '\n', '\r', '\r\n', ' ', '\0', '\t', '\ufeff'],
    12,
  );
  const bodies = await fc.sample(body, { seed: 2, numRuns: 300 });
  const results = await readAll(bodies.map((text) => `a,b\n${text}`));
  const words = (text: string) => text.split('w').length;
  results.forEach(({ problem, rows }, index) => {
    const name = JSON.stringify(bodies[index]);
    expect.soft(words(rows.join()), name).toBe(problem ? 1 : words(bodies[index]));
  });
});

test('any date format is refused, or reads text or holds its file back', async () => {
  const format = pieces(
    'YYYymdejHIMSbBaApzZFDTfsUc%'
      .split('')
      .map((field) => `%${field}`)
      .concat('%', '%-', '%.', '%.3f', '%:z', ...'-/ T.(\\\'"[é#\0'.split('')),
    6,
  );
  const lake = makeLake(undefined, { 'in/a.csv': 'a\n2026-09-30\n' });
  const check = async (text: string) => {
    const outputs = { 'day date': of('parse_date', col('a'), { format: `%Y${text}` }) };
    lake.configure(mappedConfig('a', { outputs }));
    const { problems } = await lake.run();
    for (const problem of problems)
      expect(problem).toMatchObject({ code: expect.stringMatching(/^(config|unreadable-value)/) });
  };
  await fc.assert(fc.asyncProperty(format, check), { seed: 3, numRuns: 80 });
});

const pointersIn = (value: unknown, path: string[] = []): string[] =>
  typeof value === 'object' && value !== null
    ? Object.entries(value)
        .slice(0, Array.isArray(value) ? 6 : undefined)
        .flatMap(([key, inner]) => [jsonPointer(...path, key), ...pointersIn(inner, [...path, key])])
    : [];

test('a config with any values in any places is valid or has clear problems', async () => {
  const templates = packagePath('resources/templates');
  const configs = readdirSync(templates, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('pipeline.json'))
    .map((name) => JSON.parse(readFileSync(`${templates}/${name}`, 'utf8')))
    .concat(spendingExample());
  const odd = [
    undefined,
    null,
    '',
    ' ',
    0,
    -1,
    1e99,
    true,
    [],
    {},
    [null],
    [[]],
    '__proto__',
    'constructor',
    'a.b',
    '(',
    '\0',
  ];
  const value = fc.constantFrom(...odd, 'date', 'amount', 'decimal', 'id', col('date'), { kind: 'null' });
  const edited = fc.constantFrom(...configs).chain((config) => {
    const edit = fc.tuple(fc.constantFrom(...pointersIn(config)), value);
    return edit.map(([pointer, one]) => ({
      pointer,
      one,
      text: () => JSON.stringify(withValueAt(config, pointer, one)),
    }));
  });
  const lake = makeLake().path;
  const check = ({ text }) => {
    expect(unclear(loadPipeline(lake, 'p', text()).problems)).toEqual([]);
  };
  await fc.assert(fc.property(edited, check), { seed: 4, numRuns: 1000 });
});
