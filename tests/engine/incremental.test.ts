import { renameSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { col, mappedConfig, num, of, str } from '../support/configs.ts';
import { makeLake } from '../support/lake.ts';

const row = fc.record({
  day: fc.constantFrom('2026-01-05', '2026-01-06', '2026-02-05', '2026-03-05'),
  name: fc.constantFrom('a', 'b', 'c', ''),
  n: fc.nat(3),
});
const name = fc.constantFrom('a.csv', 'b.csv', 'c.csv', 'd/e.csv', 'f.csv');
const settings = fc.record({
  dedup_keys: fc.constantFrom([], ['day', 'name'], ['name'], ['name', 'n'], ['day', 'name', 'nth']),
  partition_keys: fc.constantFrom([], ['month'], ['month', 'n']),
  least: fc.constantFrom(0, 0, 1),
});
const action = fc.oneof(
  { weight: 6, arbitrary: fc.record({ write: name, rows: fc.array(row, { maxLength: 7 }) }) },
  { weight: 2, arbitrary: fc.record({ remove: name }) },
  { weight: 2, arbitrary: fc.record({ rename: name, to: name }) },
  { weight: 1, arbitrary: fc.record({ settings }) },
);

const configOf = ({ least, ...table }) =>
  mappedConfig('day date, name, n int64', {
    outputs: {
      'day date': col('day'),
      name: col('name'),
      'n int64': col('n'),
      'month int64': of('month', col('day')),
      'nth int64': { kind: 'occurrence', args: [col('day'), col('name')] },
      place: { kind: 'concat', args: [{ kind: 'source_file' }, str(':'), { kind: 'source_line' }] },
    },
    mapping: least ? { where: { kind: 'ge', left: col('n'), right: num(least) } } : {},
    table,
  });

/** The places of the rows that the table must have, worked out from the files alone. */
function expectedPlaces(files: Map<string, Record<string, unknown>[]>, { dedup_keys, least }): string[] {
  const seen = new Set<string>();
  return [...files.keys()].sort().flatMap((file) =>
    files.get(file)!.flatMap((one, index, all) => {
      const nth = all
        .slice(0, index + 1)
        .filter(({ day, name }) => day === one.day && name === one.name).length;
      const key = JSON.stringify(dedup_keys.map((column) => ({ ...one, nth })[column]));
      if (Number(one.n) < least || (dedup_keys.length > 0 && seen.has(key))) return [];
      seen.add(key);
      return `in/${file}:${index + 2}`;
    }),
  );
}

test('after any adds, edits, renames, removals and config changes, the table is that of a full rebuild', async () => {
  const property = fc.asyncProperty(
    settings,
    fc.array(fc.array(action, { minLength: 1, maxLength: 2 }), { minLength: 8, maxLength: 8 }),
    async (first, rounds) => {
      let current = first;
      const lake = makeLake(configOf(current), { 'in/.keep': '', 'in/d/.keep': '' });
      const files = new Map();
      for (const round of rounds) {
        for (const step of round) {
          if ('settings' in step) lake.configure(configOf((current = step.settings)));
          if ('write' in step) {
            files.set(step.write, step.rows);
            lake.write(
              `in/${step.write}`,
              `day,name,n\n${step.rows.map(({ day, name, n }) => `${day},${name},${n}\n`).join('')}`,
            );
          }
          if ('remove' in step && files.delete(step.remove)) lake.remove(`in/${step.remove}`);
          if ('rename' in step && files.has(step.rename) && step.rename !== step.to) {
            renameSync(join(lake.path, 'in', step.rename), join(lake.path, 'in', step.to));
            files.set(step.to, files.get(step.rename));
            files.delete(step.rename);
          }
        }
        const { problems, counts } = await lake.run();
        expect(problems).toEqual([]);
        expect(counts.rows_in).toBe(counts.rows_out + counts.rows_deduped + counts.rows_filtered);
        const places = (await lake.query('SELECT place FROM t ORDER BY 1')).map(({ place }) => place);
        expect(places).toEqual(expectedPlaces(files, current).sort());
      }
      const [rows, paths] = [await lake.query('FROM t'), Object.keys(lake.stamps())];
      await lake.run({ full: true });
      expect(await lake.query('FROM t')).toEqual(rows);
      expect(Object.keys(lake.stamps())).toEqual(paths);
    },
  );
  await fc.assert(property, {
    seed: 2027,
    numRuns: Number(process.env.TARN_PROPERTY_RUNS ?? 20),
    endOnFailure: true,
  });
}, 600_000);

test('among overlapping files deduplicated by id, a change rewrites only the partitions that it touches', async () => {
  const month = (m: number, note = '') =>
    `id,month,note\n${m}b,${m},\n${m + 1}a,${m + 1},${note}\n${m}a,${m},\n`;
  const lake = makeLake(
    mappedConfig('id, month int64, note', { table: { dedup_keys: ['id'], partition_keys: ['month'] } }),
    Object.fromEntries([1, 2, 3, 4, 5, 6].map((m) => [`in/${m}.csv`, month(m)])),
  );
  await lake.run();
  const rewrittenBy = async (change: () => void) => {
    const before = lake.stamps();
    change();
    await lake.run();
    const changed = Object.entries(lake.stamps()).filter(([path, stamp]) => before[path] !== stamp);
    return changed.map(([path]) => Number(/month=(\d)/.exec(path)![1]));
  };
  expect(await rewrittenBy(() => lake.write('in/2.csv', month(2, 'late')))).toEqual([2, 3]);
  expect(await rewrittenBy(() => lake.remove('in/2.csv'))).toEqual([2, 3]);
  expect(await lake.query('SELECT id, note FROM t WHERE month IN (2, 3) ORDER BY id')).toEqual(
    ['2a', '3a', '3b'].map((id) => ({ id, note: null })),
  );
});
