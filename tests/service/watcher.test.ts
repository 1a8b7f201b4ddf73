import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { QuietMoment } from '../../src/main/service/watch/quiet-moment.ts';
import { SourceIndex } from '../../src/main/service/watch/source-index.ts';
import { eventually, openService, ordersConfig, ordersCsv, ordersLake, put, rowsOf } from './orders-lake.ts';

async function watching(lake: string) {
  const opened = openService(lake);
  await opened.service.start();
  await opened.context.queue.idle();
  const expectRows = (rows: number, slug?: string) => eventually(() => expect(rowsOf(lake, slug)).toBe(rows));
  return { ...opened, expectRows };
}

test('behind a first screen, a new pipeline runs at once and one with rows a moment later', async () => {
  const lake = ordersLake();
  put(lake, 'inbox/a.csv', ordersCsv(1));
  const first = openService(lake);
  await first.service.start({ screen: true });
  await first.context.queue.idle();
  expect(rowsOf(lake)).toBe(1);
  await first.service.close();

  put(lake, 'inbox/b.csv', ordersCsv(2));
  await openService(lake).service.start({ screen: true });
  await eventually(() => expect(rowsOf(lake)).toBe(2));
});

test('follows files as they come, change, move and go', async () => {
  const lake = ordersLake();
  put(lake, 'inbox/before.csv', ordersCsv(1));
  const { expectRows } = await watching(lake);
  expect(rowsOf(lake)).toBe(1);

  put(lake, 'inbox/new/folder/a.csv', ordersCsv(2, 3));
  await expectRows(3);
  put(lake, 'inbox/new/folder/a.csv', ordersCsv(2, 3, 4));
  await expectRows(4);
  renameSync(put(lake, 'inbox/b.csv.crdownload', ordersCsv(5)), join(lake, 'inbox/b.csv'));
  await expectRows(5);
  renameSync(join(lake, 'inbox/new'), join(lake, 'elsewhere'));
  await expectRows(2);
  rmSync(join(lake, 'inbox/before.csv'));
  await expectRows(1);
});

test('follows pipelines as they are made, edited and removed outside the app', async () => {
  const lake = ordersLake();
  put(lake, 'inbox/a.csv', ordersCsv(1));
  put(lake, 'other/a.csv', ordersCsv(1, 2));
  const { expectRows, events } = await watching(lake);

  put(lake, 'pipelines/twin/pipeline.json', ordersConfig());
  await expectRows(1, 'twin');
  put(lake, 'inbox/b.csv', ordersCsv(2, 3, 4));
  await Promise.all([expectRows(4, 'twin'), expectRows(4, 'shop')]);
  put(lake, 'pipelines/twin/pipeline.json', ordersConfig('other/'));
  await expectRows(2, 'twin');
  put(lake, 'other/b.csv', ordersCsv(3));
  await expectRows(3, 'twin');

  events.length = 0;
  rmSync(join(lake, 'pipelines/twin'), { recursive: true });
  await eventually(() => expect(events).toContainEqual({ name: 'pipeline.changed', data: { slug: 'twin' } }));
});

test('watches a source folder again after it was removed and made anew', async () => {
  const lake = ordersLake();
  const { expectRows } = await watching(lake);
  rmSync(join(lake, 'inbox'), { recursive: true });
  mkdirSync(join(lake, 'inbox'));
  put(lake, 'inbox/a.csv', ordersCsv(1));
  await expectRows(1);
  put(lake, 'inbox/b.csv', ordersCsv(2));
  await expectRows(2);
});

test('500 files dropped together make at most two runs', async () => {
  const lake = ordersLake();
  const { expectRows, service } = await watching(lake);
  for (let id = 0; id < 500; id++) put(lake, `inbox/${id}.csv`, ordersCsv(id));
  await expectRows(500);
  expect(
    (await service.call('runs.list', { trigger: 'watch', status: 'completed' })).length,
  ).toBeLessThanOrEqual(2);
});

test('only a path in a source, or on the way to one, concerns a pipeline', () => {
  const lake = ordersLake();
  put(lake, 'pipelines/shop/pipeline.json', ordersConfig('banks/first/'));
  const sources = new SourceIndex(lake);
  const paths = ['banks', 'banks/first/x/a.csv', 'banks/firstly/a.csv', 'banks/first/.DS_Store', 'notes.txt'];
  expect(paths.filter((path) => sources.readersOf(path).length > 0)).toEqual([
    'banks',
    'banks/first/x/a.csv',
  ]);
});

describe('the quiet moment', () => {
  const RUN_MS = 150;
  afterEach(() => vi.useRealTimers());

  async function batches(files: number, gapMs: number): Promise<number[]> {
    vi.useFakeTimers();
    const sizes: number[] = [];
    const moment = new QuietMoment(
      (paths) => new Promise((done) => setTimeout(done, RUN_MS, sizes.push(paths.size))),
    );
    for (let file = 0; file < files; file++) {
      moment.note(`${file}.csv`);
      await vi.advanceTimersByTimeAsync(gapMs);
    }
    await vi.runAllTimersAsync();
    return sizes;
  }

  test('gathers a quick copy into one run', async () => expect(await batches(500, 20)).toEqual([500]));
  test('gathers a slow copy into two', async () => expect(await batches(150, 150)).toEqual([1, 149]));
  test('takes separate drops one by one', async () => expect(await batches(3, 300)).toEqual([1, 1, 1]));
  test('does not wait for ever', async () => expect((await batches(2000, 20)).length).toBe(2));
});
