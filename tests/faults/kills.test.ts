import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { tryLock, WRITE_LOCK } from '../../src/main/engine/lake/lock.ts';
import { Service } from '../../src/main/service/service.ts';
import { startTarn, tarn } from '../support/cli.ts';
import type { TestLake } from '../support/lake.ts';
import { copyOf, expectWholeFiles, layoutOf, pendingChange, struckBy } from './support/changes.ts';

const KINDS = ['mapped', 'merged', 'statements'];

vi.setConfig({ testTimeout: 600_000 });

async function statuses(lake: TestLake): Promise<string[]> {
  const service = new Service(lake.path);
  const runs = await service.call('runs.list', {}).finally(() => service.close());
  return runs.map(({ status }) => status);
}

test.each(KINDS)(
  'killed at each step of its commit, a %s table is old up to one step and new from then on',
  async (kind) => {
    const change = await pendingChange(kind);
    const ages: string[] = [];

    /** Gives false when the run has fewer steps. */
    async function killAt(step: number): Promise<boolean> {
      const lake = copyOf(change.lake);
      if ((await tarn(lake.path, ['run'], struckBy(`kill ${step}`))).code === 0) return false;
      expectWholeFiles(lake);
      // A query and a run each have to cope with being the first to come.
      ages[step - 1] = await change.ageOf(copyOf(lake));
      expect(await statuses(lake)).toEqual(['interrupted']);
      await change.expectRecovery(lake);
      return true;
    }
    let step = 1;
    while ((await Promise.all([killAt(step), killAt(step + 1)])).every(Boolean)) step += 2;

    expect(ages.join(' ')).toMatch(/^(old ){4,}(new ){4,}new$/);
  },
);

test.each(KINDS)('killed at random moments of a run, a %s table is old or new', async (kind) => {
  const change = await pendingChange(kind);
  for (const delay of await fc.sample(fc.noBias(fc.nat(150)), { seed: KINDS.indexOf(kind), numRuns: 3 })) {
    const lake = copyOf(change.lake);
    const run = startTarn(lake.path, ['run']);
    const isMade = (name: string) => existsSync(join(lake.path, '.tarn', name));
    await vi.waitUntil(() => [`locks/${WRITE_LOCK}`, 'tarn.db'].every(isMade), {
      timeout: 50_000,
      interval: 5,
    });
    await sleep(delay);
    await run.stop('SIGKILL');
    expectWholeFiles(lake);
    expect(await change.ageOf(lake)).toMatch(/^(old|new)$/);
    await change.expectRecovery(lake);
  }
});

test("a dead holder's lock is free at once, and the next command tells of the run", async () => {
  const { lake } = await pendingChange('merged');
  await tarn(lake.path, ['run'], struckBy('kill 3'));
  const release = tryLock(lake.path, WRITE_LOCK);
  expect(release).toBeDefined();
  release!();
  expect((await tarn(lake.path, ['runs', '--json'])).json()).toMatchObject([
    [{ status: 'interrupted', problems: [{ code: 'interrupted' }] }],
  ]);
});

test('a worker that crashes in a commit fails its run, and frees the lock while its process lives on', async () => {
  const change = await pendingChange('merged');
  const { lake } = change;
  const watch = startTarn(lake.path, ['watch', '--json'], struckBy('crash 13'));
  await watch.waitFor(/watching/);
  expect(watch.json()).toMatchObject([{ status: 'failed', problems: [{ code: 'engine-crashed' }] }]);
  await change.expectRecovery(lake);
});

test('a table that is killed while being removed goes whole', async () => {
  const { lake } = await pendingChange('mapped');
  lake.configure({ version: 1 });
  await tarn(lake.path, ['run'], struckBy('kill 4'));
  expect(lake.stamps('records/tables')).toEqual({});
  expect(lake.stamps()).not.toEqual({});
  await lake.run();
  expect(layoutOf(lake)).toEqual(['in/a.csv', 'pipelines/p/pipeline.json']);
});
