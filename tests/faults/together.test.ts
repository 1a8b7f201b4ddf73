import { appendFileSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readParquet } from 'parquet-wasm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tryLock, WRITE_LOCK } from '../../src/main/engine/lake/lock.ts';
import { Service } from '../../src/main/service/service.ts';
import { CONFIG, csv, FOLDER } from '../statements/bank-lake.ts';
import { startTarn, tarn } from '../support/cli.ts';
import { makeLake } from '../support/lake.ts';
import { APPENDED, MAPPED, pendingChange, rowsCsv } from './support/changes.ts';

const PATIENT = { timeout: 50_000 };

test('the app and two commands wait their turn, and one of them does the work', async () => {
  const change = await pendingChange('appended');
  const { lake } = change;
  const release = tryLock(lake.path, WRITE_LOCK)!;
  const app = new Service(lake.path);
  onTestFinished(() => app.close());
  const own = app.context.queue.run('p', { trigger: 'manual' });
  const commands = [1, 2].map(() => tarn(lake.path, ['run', '--json']));
  await expect.poll(() => app.call('runs.list', { status: 'running' }), PATIENT).toHaveLength(3);
  expect(await change.ageOf(lake)).toBe('old');
  release();

  const runs = [await own, ...(await Promise.all(commands)).flatMap((one) => one.json())];
  expect(runs.map(({ status, rows_inserted }) => `${status} ${rows_inserted}`).sort()).toEqual([
    'completed 0',
    'completed 0',
    'completed 2',
  ]);
  await change.expectRecovery(lake);
});

test('while another process commits, a query sees one version and an outside reader only whole files', async () => {
  const PARTITIONS = 12;
  const version = (v: number) => rowsCsv(...Array.from({ length: PARTITIONS }, (_, p) => `k,${v},${p}`));
  const lake = makeLake(MAPPED, { 'in/a.csv': version(0) });
  await startTarn(lake.path, ['watch']).waitFor(/watching/);
  const files = Object.keys(lake.stamps()).map((name) => join(lake.path, 'warehouse', name));

  for (let v = 1; v <= 8; v++) {
    lake.write('in/next.tmp', version(v));
    renameSync(join(lake.path, 'in/next.tmp'), join(lake.path, 'in/a.csv'));
    for (let seen = v - 1; seen < v;) {
      const rows = await lake.query('SELECT v::INT AS v, count(*) AS n FROM t GROUP BY v');
      expect(rows).toEqual([{ v: expect.toBeOneOf([v - 1, v]), n: PARTITIONS }]);
      seen = rows[0].v as number;
      for (const file of files) readParquet(readFileSync(file)).free();
    }
  }
});

test('a file that is written slowly under a watcher leaves no trace of its pieces', async () => {
  const lake = makeLake(MAPPED, { 'in/.keep': '' });
  lake.configure(APPENDED, 'q');
  const watch = startTarn(lake.path, ['watch', '--json']);
  await watch.waitFor(/watching/);
  for (const piece of ['k,v', ',p\na,1', '0,1\n"b', '",20,', '2', '2\n']) {
    appendFileSync(join(lake.path, 'in/slow.csv'), piece);
    await sleep(120);
  }
  const whole = [
    { k: 'a', v: '10', p: 1 },
    { k: 'b', v: '20', p: 22 },
  ];
  await vi.waitFor(async () => {
    for (const slug of ['p', 'q']) expect(await lake.query(`FROM ${slug}.t`)).toEqual(whole);
  }, PATIENT);
  expect(watch.json().filter(({ status }) => status !== 'completed')).toEqual([]);
});

test('no command changes or deletes a raw file', async () => {
  const lake = makeLake(undefined, { 'may.csv': csv('2026-05-20,Rent,-900.00') });
  await tarn(lake.path, ['init']);
  lake.write(`${FOLDER}/may.csv`, `\ufeff${csv('2026-05-21,Cafe,-3.50')}`);
  lake.write(`${FOLDER}/latin.csv`, Buffer.from(csv('2026-06-21,Café,-3.50'), 'latin1'));
  lake.write(`${FOLDER}/notes.csv`, 'no statement');
  const rawFiles = () =>
    Object.entries(lake.stamps('.')).filter(
      ([name]) => !/^(\.tarn|warehouse|records)\//.test(name) && name !== CONFIG,
    );
  const before = rawFiles();

  const codes = [];
  for (const args of [
    ['run', '--full'],
    ['add', join(lake.path, 'may.csv')],
    ['forget', 'latin.csv'],
    ['restore', 'transactions', '1'],
    ['pipeline', 'delete', 'spending', '--yes'],
  ])
    codes.push((await tarn(lake.path, args)).code);
  expect(codes).not.toContain(2);
  expect(rawFiles()).toEqual(expect.arrayContaining(before.filter(([name]) => name.endsWith('.csv'))));
});
