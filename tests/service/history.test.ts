import { once } from 'node:events';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, test } from 'vitest';
import { outcomeOf } from '../../src/main/service/runs/outcomes.ts';
import { Store } from '../../src/main/store/store.ts';
import { startTarn, tarn } from '../support/cli.ts';
import { temporaryFolder } from '../support/folder.ts';
import { eventually, holdRuns, openService, ordersCsv, ordersLake, put, rowsOf } from './orders-lake.ts';

test("the app follows a command's runs, and marks those of a killed one interrupted", async () => {
  const lake = ordersLake();
  const { service, context, events } = openService(lake);
  await service.start();
  await context.queue.idle();
  const heard = (status: string) =>
    eventually(() =>
      expect(events).toContainEqual({
        name: 'run.changed',
        data: expect.objectContaining({ status, trigger: 'manual' }),
      }),
    );

  const release = holdRuns(lake);
  const command = startTarn(lake, ['run']);
  await heard('running');
  const [run] = await service.call('runs.list', { status: 'running' });
  await expect(service.call('runs.cancel', { id: run!.id })).rejects.toThrow(/outside this app/);
  await command.stop('SIGKILL');
  await heard('interrupted');
  release();

  const added = await tarn(lake, ['add', put(lake, 'a.csv', ordersCsv(1, 2)), '--json']);
  expect(added.json()).toMatchObject([{ rows_out: 2 }]);
  await heard('completed');
  expect(events).toContainEqual({ name: 'tables.changed', data: { slug: 'shop', tables: ['t'] } });
});

test.for([
  ['history-damaged', (lake: string) => put(lake, '.tarn/tarn.db', 'not a database'.repeat(100))],
  ['history-missing', (lake: string) => rmSync(join(lake, '.tarn'), { recursive: true })],
] as const)('%s: a new history starts, and the tables are unharmed', async ([code, harm]) => {
  const lake = ordersLake();
  put(lake, 'inbox/a.csv', ordersCsv(1, 2));
  const before = openService(lake);
  await before.context.queue.run('shop', { trigger: 'manual' });
  await before.service.close();
  harm(lake);

  const { service, context } = openService(lake);
  expect((await service.call('lake.info', {})).notices).toMatchObject([{ code }]);
  expect(readdirSync(join(lake, '.tarn')).some((name) => name.includes('damaged'))).toBe(
    code === 'history-damaged',
  );
  expect(await context.queue.run('shop', { trigger: 'manual' })).toMatchObject({ status: 'completed' });
  expect(rowsOf(lake)).toBe(2);
});

test('old runs leave with their logs', () => {
  const { queue, store } = openService(ordersLake()).context;
  const fail = (slug: string) =>
    queue.record(slug, { trigger: 'manual' }, outcomeOf({ code: 'x', message: 'x' })).id;
  const [other, oldest, ...kept] = ['other', 'shop', 'shop', 'shop'].map(fail);
  queue.journal.log(oldest!, 'info', 'a line');
  store.runs.trim('shop', 2);
  expect(store.runs.list({ limit: 10 }).map(({ id }) => id)).toEqual([...kept.reverse(), other]);
  expect(store.runs.logOf(oldest!)).toEqual([]);
});

test('a history written by a newer Tarn is refused, not replaced', () => {
  const lake = ordersLake();
  openService(lake).context.store.db.pragma('user_version = 999');
  expect(() => new Store(lake)).toThrow(/A newer Tarn/);
});

test('of several that open a new or damaged history at once, one makes it and none fails', async () => {
  const [threads, rounds] = [4, 30];
  const lakes = Array.from({ length: rounds }, (_, round) => {
    const lake = temporaryFolder();
    mkdirSync(join(lake, '.tarn'));
    if (round % 2) put(lake, '.tarn/tarn.db', 'not a database'.repeat(100));
    return lake;
  });
  const workerData = { lakes, threads, arrived: new Int32Array(new SharedArrayBuffer(4 * rounds)) };
  const reports = Array.from({ length: threads }, () =>
    once(new Worker(new URL('open-together.ts', import.meta.url), { workerData }), 'message'),
  );
  expect((await Promise.all(reports)).flat(2)).toEqual(Array(rounds / 2).fill('history-damaged'));
});
