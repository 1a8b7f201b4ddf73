import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadPipeline } from '../../src/main/engine/lake/pipelines.ts';
import { prepareFirstStart } from '../../src/main/service/lake/first-start.ts';
import { createPipelines } from '../../src/main/service/pipelines/create-pipeline.ts';
import { listTemplates } from '../../src/main/service/pipelines/templates.ts';
import { Service } from '../../src/main/service/service.ts';
import { temporaryFolder } from '../support/folder.ts';
import { makeLake } from '../support/lake.ts';
import { openService, ordersConfig, ordersCsv, ordersLake, put, rowsOf } from './orders-lake.ts';

const problem = (code: string) => ({ problem: { code } });

describe('the lake', () => {
  test('a first start has an empty Spending and a sample, whose removal spares what the user added', async () => {
    const lake = join(temporaryFolder(), 'lake');
    prepareFirstStart(lake);
    if (process.platform !== 'win32') expect(statSync(lake).mode & 0o777).toBe(0o700);
    const { service, context } = openService(lake);
    await service.start();
    await context.queue.idle();
    expect(await service.call('pipelines.list', {})).toMatchObject([
      { slug: 'sample', sample: true, problems: [], lastRun: { status: 'completed' } },
      { slug: 'spending', sample: false, problems: [] },
    ]);
    expect([rowsOf(lake, 'sample') > 0, rowsOf(lake, 'spending')]).toEqual([true, 0]);

    put(lake, 'pipelines/sample/mine.csv', 'mine');
    await service.call('pipelines.delete', { slug: 'sample' });
    expect(readdirSync(join(lake, 'pipelines/sample'))).toEqual(['mine.csv']);
    expect(existsSync(join(lake, 'warehouse/sample'))).toBe(false);
    expect(prepareFirstStart(lake)).toBe(false);
  });

  test('a newer format is refused, and the open lake stays open', async () => {
    const newer = ordersLake();
    put(newer, 'records/lake.json', { format: 99 });
    expect(() => new Service(newer)).toThrow(/A newer Tarn/);

    const { service, context } = openService(ordersLake());
    await expect(service.call('lake.open', { path: newer })).rejects.toMatchObject(problem('lake-format'));
    await expect(service.call('lake.open', { path: put(newer, 'a-file', '') })).rejects.toMatchObject(
      problem('not-a-folder'),
    );
    expect((await service.call('lake.info', {})).path).toBe(context.lake);
  });

  test('another lake can be opened', async () => {
    const other = ordersLake();
    put(other, 'inbox/a.csv', ordersCsv(1));
    const { service, events } = openService(ordersLake());
    const info = await service.call('lake.open', { path: other });
    await service.context.queue.idle();
    expect(events).toContainEqual({ name: 'lake.opened', data: { ...info, path: other } });
    expect(rowsOf(other)).toBe(1);
  });

  test('every call is checked', async () => {
    const { service } = openService(ordersLake());
    const reply = (name: string, params: unknown) =>
      service.reply(name, params, new AbortController().signal);
    expect(await reply('constructor', {})).toMatchObject(problem('bad-call'));
    expect(await reply('config.read', { slug: '../shop' })).toMatchObject(problem('bad-call'));
    expect(await reply('host.reveal', { path: '../..' })).toMatchObject(problem('unsafe-path'));
    expect(await reply('config.read', { slug: 'shpo' })).toMatchObject({
      problem: { hint: 'Did you mean "shop"?' },
    });
  });
});

describe('templates', () => {
  test.for(listTemplates().map(({ id }) => id))(
    '%s is valid under any name, and reads its own folders',
    (id) => {
      const lake = temporaryFolder();
      const slugs = [
        createPipelines(lake, id),
        createPipelines(lake, id, 'Café "Nord"'),
        createPipelines(lake, id, 'cafe nord'),
      ];
      expect(new Set(slugs.flat()).size).toBe(3 * slugs[0]!.length);
      expect(loadPipeline(lake, slugs[1]![0]!).config?.name).toBe('Café "Nord"');
      for (const group of slugs) {
        for (const slug of group) {
          const { config, problems } = loadPipeline(lake, slug);
          expect(problems).toEqual([]);
          for (const source of config!.source_containers)
            expect(group).toContain(source.path_prefix.split('/')[1]);
        }
      }
    },
  );
});

describe('the config', () => {
  test('a save over a change made elsewhere is refused', async () => {
    const lake = ordersLake();
    const { service } = openService(lake);
    const { revision } = await service.call('config.read', { slug: 'shop' });
    const saved = await service.call('config.save', { slug: 'shop', text: '{ "version": 2 }', revision });
    expect(saved.problems).toMatchObject([{ path: '/version' }]);
    await expect(service.call('config.save', { slug: 'shop', text: '{}', revision })).rejects.toMatchObject(
      problem('conflict'),
    );
  });

  test('an edit keeps the rest as typed, and is refused if it breaks the config', () => {
    const lake = ordersLake();
    const path = put(lake, 'pipelines/shop/pipeline.json', '{\n\t"version":1,   "name": "Old"\n}\n');
    const { configs } = openService(lake).context;
    configs.edit('shop', [{ path: ['name'], value: 'New' }]);
    expect(() => configs.edit('shop', [{ path: ['nmae'], value: 'x' }])).toThrow(/nmae/);
    expect(readFileSync(path, 'utf8')).toBe('{\n\t"version":1,   "name": "New"\n}\n');

    configs.edit('shop', [
      { path: ['lookup_mappings', -1], value: { id: 'b' } },
      { path: ['lookup_mappings', 0], value: { id: 'a' }, insert: true },
    ]);
    expect(configs.load('shop').lookup_mappings.map(({ id }) => id)).toEqual(['a', 'b']);
  });
});

describe('adding files', () => {
  test('never writes over a file, and never adds the same one twice', async () => {
    const lake = ordersLake();
    const { service } = openService(lake);
    await service.start();
    const add = (csv: string, account?: string) =>
      service.call('files.add', { paths: [put(temporaryFolder(), 'export.csv', csv)], account });

    expect(await add(ordersCsv(1))).toMatchObject({ files: ['inbox/export.csv'] });
    expect(await add(ordersCsv(2))).toMatchObject({ files: ['inbox/export (1).csv'], run: { rows_out: 1 } });
    expect(await add(ordersCsv(2))).toMatchObject({ files: ['inbox/export (1).csv'], run: { rows_out: 0 } });
    expect(await add(ordersCsv(3), 'Joint')).toMatchObject({ files: ['inbox/Joint/export.csv'] });
    await service.call('files.add', { paths: [join(lake, 'inbox/Joint/export.csv')] });
    expect(readdirSync(join(lake, 'inbox')).sort()).toEqual(['Joint', 'export (1).csv', 'export.csv']);
    expect(rowsOf(lake)).toBe(3);
  });

  test.for(['Visa', '2025'])("a statement's account is the one given: %s", async (account) => {
    const lake = makeLake();
    createPipelines(lake.path, 'spending');
    const paths = [
      put(temporaryFolder(), 'export.csv', 'Date,Description,Amount\n2026-09-14,BAKERY,-4.50\n'),
    ];
    await openService(lake.path).service.call('files.add', { paths, account });
    expect(await lake.query('SELECT account FROM transactions')).toEqual([{ account }]);
  });

  test('adds nothing when anything is wrong', async () => {
    const lake = ordersLake();
    const { service } = openService(lake);
    const good = put(temporaryFolder(), 'a.csv', ordersCsv(1));
    await expect(service.call('files.add', { paths: [good, `${good}.gone`] })).rejects.toThrow(/no file/);
    await expect(service.call('files.add', { paths: [good, lake] })).rejects.toThrow(/not a file/);
    await expect(service.call('files.add', { paths: [good], account: '../out' })).rejects.toThrow(
      /cannot name/,
    );
    put(lake, 'pipelines/twin/pipeline.json', ordersConfig());
    await expect(service.call('files.add', { paths: [good] })).rejects.toThrow(/which pipeline/);
    expect(readdirSync(join(lake, 'inbox'))).toEqual([]);
  });
});
