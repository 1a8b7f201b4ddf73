import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { promptDependents } from '../../src/main/service/runs/dependents.ts';
import { coalesce } from '../../src/main/service/runs/run-options.ts';
import { serve } from '../imports/support/web.ts';
import {
  copyConfig,
  eventually,
  holdRuns,
  openService,
  ordersConfig,
  ordersCsv,
  ordersLake,
  put,
  rowsOf,
} from './orders-lake.ts';

test('a run is kept with its trigger, counts and log', async () => {
  const lake = ordersLake();
  put(lake, 'inbox/a.csv', ordersCsv(1, 2));
  const { service, context, events } = openService(lake);
  const { id } = await service.call('runs.start', { slug: 'shop' });
  await context.queue.idle();

  const { run, log } = await service.call('runs.get', { id });
  expect(run).toMatchObject({ status: 'completed', trigger: 'manual', files_read: 1, rows_out: 2 });
  expect(log).not.toEqual([]);
  expect(events.flatMap(({ name, data }) => (name === 'run.changed' ? data.status : []))).toEqual([
    'queued',
    'running',
    'completed',
  ]);
  expect(events).toContainEqual({ name: 'tables.changed', data: { slug: 'shop', tables: ['t'] } });
});

test('prompts that come during a run become one further run, and either can be cancelled', async () => {
  const lake = ordersLake();
  put(lake, 'inbox/a.csv', ordersCsv(1));
  const { service, context } = openService(lake);
  holdRuns(lake);
  const first = context.queue.enqueue('shop', { trigger: 'manual' });
  await eventually(() => expect(context.store.runs.find(first.run.id)?.status).toBe('running'));
  const second = context.queue.enqueue('shop', { trigger: 'watch' });
  const third = context.queue.enqueue('shop', { trigger: 'manual', full: true });
  expect(third.run).toMatchObject({ id: second.run.id, trigger: 'manual', full: true });

  await service.call('runs.cancel', { id: third.run.id });
  await service.call('runs.cancel', { id: first.run.id });
  expect((await service.call('runs.list', {})).map(({ status }) => status)).toEqual([
    'cancelled',
    'cancelled',
  ]);
  expect(rowsOf(lake)).toBe(0);
});

test('a slow fetch holds up its own pipeline alone', async () => {
  const reply = Promise.withResolvers();
  const { url } = await serve(() => reply.promise);
  const lake = ordersLake();
  put(lake, 'inbox/a.csv', ordersCsv(1, 2));
  const imports = [{ id: 'i', targetStore: 'fetched', connector: { type: 'json', config: { url } } }];
  put(lake, 'pipelines/feed/pipeline.json', { version: 1, imports });
  const { context } = openService(lake);
  const fetching = context.queue.enqueue('feed', { trigger: 'manual', fetch: 'all' });
  await eventually(() => expect(context.store.runs.find(fetching.run.id)?.status).toBe('running'));
  const next = context.queue.enqueue('feed', { trigger: 'manual' });

  expect(await context.queue.run('shop', { trigger: 'watch' })).toMatchObject({ rows_out: 2 });
  expect(context.store.runs.find(next.run.id)?.status).toBe('queued');
  reply.resolve([{ id: 1 }]);
  await context.queue.idle();
  expect(context.store.runs.find(next.run.id)?.status).toBe('completed');
  expect(await fetching.done).toMatchObject({ status: 'completed', rows_out: 1 });
});

test('joined prompts fetch all that either would have', () => {
  const scheduled = (id: string) => ({ trigger: 'schedule' as const, fetch: [id] });
  expect(coalesce(scheduled('a'), scheduled('b')).fetch).toEqual(['a', 'b']);
  expect(coalesce(scheduled('a'), { trigger: 'watch' })).toMatchObject({ trigger: 'schedule', fetch: ['a'] });
  expect(coalesce({ trigger: 'manual', fetch: 'all' }, scheduled('a')).fetch).toBe('all');
});

test('a prompted run is kept only when it has news', async () => {
  const lake = ordersLake();
  const { service, context } = openService(lake);
  const look = async () => {
    await context.queue.run('shop', { trigger: 'watch' });
    return (await service.call('runs.list', {})).map(({ status }) => status);
  };
  put(lake, 'inbox/a.csv', ordersCsv(1));
  expect(await look()).toEqual(['completed']);
  expect(await look()).toEqual(['completed']);
  // A file that may still be growing is not complained of.
  utimesSync(put(lake, 'inbox/b.csv', 'id,item\nten,pen\n'), 0, 0);
  expect(await look()).toEqual(['attention', 'completed']);
  expect(await look()).toEqual(['attention', 'completed']);
  put(lake, 'inbox/b.csv', ordersCsv(10));
  expect(await look()).toEqual(['completed', 'attention', 'completed']);
});

test('a changed table prompts the pipelines that read it, in order', async () => {
  const lake = ordersLake();
  put(lake, 'inbox/a.csv', ordersCsv(1, 2, 3));
  put(lake, 'pipelines/middle/pipeline.json', copyConfig('shop.t'));
  put(lake, 'pipelines/last/pipeline.json', copyConfig('middle.copied'));
  const { service, context } = openService(lake);
  promptDependents(context);
  await context.queue.run('shop', { trigger: 'manual' });
  await context.queue.idle();

  const runs = await service.call('runs.list', {});
  expect(runs.map(({ pipeline, trigger }) => `${pipeline} ${trigger}`)).toEqual([
    'last dependency',
    'middle dependency',
    'shop manual',
  ]);
  expect(rowsOf(lake, 'last')).toBe(3);
});

test.for(['manual', 'watch'] as const)(
  'a %s run gets a file that was too fresh to merge',
  async (trigger) => {
    const lake = ordersLake();
    const promotions = [
      { dataset_id: 'p', conformed_table: 'merged', source_table: 'raw', merge_keys: ['id'] },
    ];
    put(lake, 'pipelines/shop/pipeline.json', {
      version: 1,
      source_containers: ordersConfig().source_containers,
      promotions,
    });
    const { context } = openService(lake);
    put(lake, 'inbox/a.csv', ordersCsv(1, 2));
    const run = await context.queue.run('shop', { trigger });
    if (trigger === 'manual') expect(run).toMatchObject({ status: 'completed', rows_inserted: 2 });
    await eventually(() => expect(rowsOf(lake)).toBe(2));
  },
);
