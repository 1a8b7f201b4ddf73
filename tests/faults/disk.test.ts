import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { chmodSync, cpSync, readdirSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { promoting } from '../promotions/promotions.ts';
import { tarn } from '../support/cli.ts';
import { makeLake, type TestLake } from '../support/lake.ts';
import { COLUMNS, copyOf, expectWholeFiles, pendingChange, rowsCsv, struckBy } from './support/changes.ts';
import { type BeforeStep, systemError, watchSteps } from './support/disk-steps.ts';

function runWith(lake: TestLake, before: BeforeStep) {
  const stop = watchSteps(before);
  return lake.run().finally(stop);
}

describe('a full disk', () => {
  test.each(['mapped', 'merged', 'appended', 'statements'])(
    'from any step on leaves a %s table old or new',
    async (kind) => {
      const change = await pendingChange(kind);
      let step = 1;
      for (; ; step++) {
        const lake = copyOf(change.lake);
        let steps = 0;
        const { status, problems } = await runWith(lake, (call) => {
          if (!call.startsWith('rm') && ++steps >= step) throw systemError('ENOSPC');
        });
        if (steps < step) break;
        const age = await change.ageOf(lake);
        expect([status, problems[0].code, age].join()).toMatch(
          /^failed,(disk-full,old|commit-unfinished,new)$/,
        );
        await change.expectRecovery(lake);
      }
      expect(step).toBeGreaterThan(8);
    },
    180_000,
  );

  /** Puts a lake on a small disk of its own, where this user may mount one. */
  function onSmallDisk(original: TestLake): TestLake | undefined {
    const lake = makeLake();
    if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'tmpfs', lake.path]).status !== 0)
      return undefined;
    onTestFinished(() => void spawnSync('umount', ['-l', lake.path]));
    cpSync(original.path, lake.path, { recursive: true, preserveTimestamps: true });
    return lake;
  }

  test.each([0, 200_000])('with %i bytes left is named by the command, and the table stays', async (left) => {
    const change = await pendingChange('merged');
    const small = onSmallDisk(change.lake);
    const lake = small ?? change.lake;
    lake.write(
      'in/b.csv',
      rowsCsv(...Array.from({ length: 5000 }, (_, k) => `${k},${randomBytes(60).toString('hex')},1`)),
    );
    const { bavail, bsize } = statfsSync(lake.path);
    writeFileSync(join(lake.path, 'ballast'), Buffer.alloc(small ? bavail * bsize - left : 0));

    const { code, stderr } = await tarn(lake.path, ['run'], small ? {} : struckBy('full 1'));
    expect([code, stderr]).toEqual([1, expect.stringContaining('the disk is full')]);
    expect(await change.ageOf(lake)).toBe('old');
    expect(lake.stamps('.tarn/staging')).toEqual({});

    lake.remove('ballast');
    expect((await tarn(lake.path, ['run'])).code).toBe(0);
    expect(await lake.query('SELECT count(*) AS n FROM t')).toEqual([{ n: 5003 }]);
  });
});

test('a read-only lake can be queried, and a run says why it cannot write', async () => {
  const { lake } = await pendingChange('mapped');
  await tarn(lake.path, ['runs']);
  const paths = ['.', ...readdirSync(lake.path, { recursive: true, encoding: 'utf8' })].map((name) =>
    join(lake.path, name),
  );
  for (const path of paths) chmodSync(path, statSync(path).mode & 0o555);
  onTestFinished(() => paths.forEach((path) => chmodSync(path, 0o700)));
  // Permissions bind root only once it has given up the right to override them.
  const through =
    process.getuid?.() === 0 ? ['setpriv', '--inh-caps=-all', '--bounding-set=-dac_override'] : [];
  const before = lake.stamps('.');

  const query = await tarn(lake.path, ['query', 'SELECT count(*) AS n FROM t', '--format', 'csv'], {
    through,
  });
  expect(query.stdout).toMatch(/^n\s+3\s+$/);
  const run = await tarn(lake.path, ['run'], { through });
  expect([run.code, run.stderr]).toEqual([1, expect.stringContaining('it is read-only')]);
  expect(lake.stamps('.')).toEqual(before);
});

describe('a Parquet file that another program holds open, as Windows has it', () => {
  const holding =
    (times: number): BeforeStep =>
    (_, paths) => {
      if (paths.at(-1)!.endsWith(join('p=1', 't.parquet')) && times-- > 0) throw systemError('EBUSY');
    };

  test('for a moment is waited for', async () => {
    const change = await pendingChange('merged');
    expect((await runWith(change.lake, holding(3))).status).toBe('completed');
    expect(await change.ageOf(change.lake)).toBe('new');
  });

  test('for longer stops the run before another promotion builds on the half-placed table', async () => {
    const writers = ['in', 'more'].map((id) => ({
      dataset_id: id,
      source_table: id,
      merge_keys: ['k'],
      partition_columns: ['p'],
    }));
    const lake = makeLake(promoting({ in: COLUMNS, more: COLUMNS }, writers), {
      'in/a.csv': rowsCsv('a,1,1'),
      'more/a.csv': rowsCsv('b,1,2'),
    });
    await lake.run();
    lake.write('in/a.csv', rowsCsv('a,2,1'));
    lake.write('more/a.csv', rowsCsv('b,2,2'));
    const release = watchSteps(holding(Infinity));
    onTestFinished(release);
    expect((await lake.run()).problems).toMatchObject([{ code: 'commit-unfinished' }]);
    expectWholeFiles(lake);
    await expect(lake.query('FROM t')).rejects.toHaveProperty('problem.code', 'commit-unfinished');
    expect(await lake.query('SELECT 1 AS one')).toEqual([{ one: 1 }]);
    release();
    expect((await lake.run()).status).toBe('completed');
    expect(await lake.query('SELECT v FROM t')).toEqual([{ v: '2' }, { v: '2' }]);
  });
});

test('a file system without hard links still commits, and keeps the earlier version', async () => {
  const change = await pendingChange('merged');
  const { status } = await runWith(change.lake, (call) => {
    if (call === 'linkSync') throw systemError('ENOTSUP');
  });
  expect([status, await change.ageOf(change.lake)]).toEqual(['completed', 'new']);
  expect(Object.keys(change.lake.stamps('.tarn/versions/p/t/1'))).toHaveLength(6);
});
