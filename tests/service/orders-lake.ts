import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { tryLock, WRITE_LOCK } from '../../src/main/engine/lake/lock.ts';
import { listManifests, rowCount } from '../../src/main/engine/write/manifest.ts';
import { Service } from '../../src/main/service/service.ts';
import type { ApiEvent } from '../../src/shared/api/contract.ts';
import { mappedConfig } from '../support/configs.ts';
import { temporaryFolder } from '../support/folder.ts';

export function put(folder: string, path: string, content: string | object): string {
  const target = join(folder, path);
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
  return target;
}

/** Maps the files of one folder into the table `t`. */
export const ordersConfig = (prefix = 'inbox/') =>
  mappedConfig('id int64, item', { source: { path_prefix: prefix } });

/** Copies another pipeline's table. */
export const copyConfig = (table: string) => ({
  version: 1,
  promotions: [{ dataset_id: 'copy', conformed_table: 'copied', source_table: table }],
});

export const ordersCsv = (...ids: number[]) =>
  ['id,item', ...ids.map((id) => `${id},item ${id}`), ''].join('\n');

/** A lake as a person makes one by hand: the pipeline `shop`, which reads `inbox/`. */
export function ordersLake(): string {
  const lake = temporaryFolder();
  put(lake, 'pipelines/shop/pipeline.json', ordersConfig());
  mkdirSync(join(lake, 'inbox'));
  return lake;
}

/** A service for the length of the test, with every event that it has sent. */
export function openService(lake: string) {
  const service = new Service(lake);
  const events: ApiEvent[] = [];
  service.events.subscribe((event) => events.push(event));
  onTestFinished(() => service.close());
  return { service, events, context: service.context };
}

export const rowsOf = (lake: string, slug = 'shop') =>
  rowCount(listManifests(lake, slug).flatMap(({ parts }) => parts));

export const eventually = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 40_000, interval: 20 });

/** Keeps every run waiting until the function that it gives is called. */
export function holdRuns(lake: string): () => void {
  const release = tryLock(lake, WRITE_LOCK)!;
  onTestFinished(() => {
    release();
  });
  return release;
}
