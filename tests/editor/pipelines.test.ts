import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectionsHeld } from '../../src/main/connectors/consent.ts';
import { guessType } from '../../src/main/engine/editor/guess-type.ts';
import { exportBundle } from '../../src/main/service/editor/bundle.ts';
import { Service } from '../../src/main/service/service.ts';
import { tarn } from '../support/cli.ts';
import { temporaryFolder } from '../support/folder.ts';
import { makeLake } from '../support/lake.ts';
import { SHOP } from './shop.ts';

const feed = (headers) => ({
  id: 'rates',
  connector: { type: 'json', config: { url: 'https://rates.example/today', headers } },
  targetStore: 'rates',
});

function open(config = SHOP) {
  const lake = makeLake();
  lake.configure(config, 'shop');
  const service = new Service(lake.path);
  onTestFinished(() => service.close());
  const text = (slug = 'shop') => readFileSync(join(lake.path, 'pipelines', slug, 'pipeline.json'), 'utf8');
  return { lake, service, text };
}

function file(name: string, content: string | Uint8Array): string {
  const path = join(temporaryFolder(), name);
  writeFileSync(path, content);
  return path;
}

describe('proposing a pipeline', () => {
  test.each([
    ['n', ['00123', '456'], 'string'],
    ['n', ['+4420', '12'], 'string'],
    ['n', ['4111111111111111'], 'string'],
    ['zip', ['90210'], 'string'],
    ['n', ['1', '-20', ''], 'int64'],
    ['price', ['1', '20'], 'decimal'],
    ['n', ['1.5', '$1,200.25'], 'decimal'],
    ['n', ['1,5', '1.200,25 €'], 'decimal'],
    ['n', ['1,200', '3'], 'string'],
    ['n', ['1.5', '1,5'], 'string'],
    ['lat', ['51.507351'], 'float64'],
    ['n', ['2026-09-30'], 'date'],
    ['n', ['30/09/2026', '01/10/2026'], 'date'],
    ['n', ['03/09/2026', '01/10/2026'], 'string'],
    ['n', ['2026-09-30T10:00:00Z'], 'timestamp'],
    ['n', ['TRUE', 'false'], 'bool'],
    ['n', [' '], 'string'],
  ])('%s with %j is %s', (name, values, type) => {
    expect(guessType(name, values, true).type).toBe(type);
  });

  test('a file as a spreadsheet saves it lands with its values as they were', async () => {
    const { lake, service } = open();
    const lines = [
      'Lager;;;',
      '',
      'Artikel Nr;Größe;Price;Seit',
      '00123;3;1.200,50;30.09.2026',
      '00124;4;3,10;01.10.2026',
    ];
    const path = file('stock.csv', lines.join('\r\n'));
    const { slug } = await service.call('pipelines.createFromFile', { path, name: 'Stock' });
    const { run } = await service.call('files.add', { paths: [path], slug });
    expect(run.problems).toEqual([]);
    expect(
      await lake.query('SELECT artikel_nr, größe, price, seit::VARCHAR AS seit FROM stock.stock ORDER BY 1'),
    ).toEqual([
      { artikel_nr: '00123', größe: 3, price: 1200.5, seit: '2026-09-30' },
      { artikel_nr: '00124', größe: 4, price: 3.1, seit: '2026-10-01' },
    ]);
  });

  test("tells a bank's export from another table, and refuses what is neither", async () => {
    const { service } = open();
    const propose = (path) => service.call('pipelines.propose', { path });
    expect(await propose('tests/fixtures/banks/layouts/de-dkb/export.csv')).toMatchObject({
      isBankFile: true,
    });
    expect(await propose(file('a.jsonl', '{"orderId": "007", "total": 1.5, "tags": [1]}'))).toMatchObject({
      isBankFile: false,
      format: 'json',
      columns: [
        { header: 'orderId', name: 'order_id', type: 'string', example: '007' },
        { name: 'total', type: 'decimal' },
      ],
    });
    await expect(propose(file('empty.csv', ''))).rejects.toThrow('no table in empty.csv');
    await expect(propose(file('a.parquet', 'not Parquet'))).rejects.toThrow('a.parquet cannot be read');
  });
});

describe('bundles', () => {
  test('a pipeline goes out and comes back beside itself, by the command line', async () => {
    const { lake, text } = open({ ...SHOP, imports: [feed({ Authorization: 'Bearer ${secret:RATES}' })] });
    lake.write('pipelines/shop/orders/private.csv', 'item\nprivate');
    lake.write('pipelines/shop/dashboards/sales.json', '{"title": "Sales"}');
    lake.write('pipelines/shop/pipeline.json', `// the old token was hunter2\n${text()}`);
    const path = join(temporaryFolder(), 'shop.tarn.json');

    expect((await tarn(lake.path, ['pipeline', 'export', 'shop', path])).code).toBe(0);
    expect(readFileSync(path, 'utf8')).not.toMatch(/hunter2|private/);
    expect((await tarn(lake.path, ['pipeline', 'export', 'shop', path])).stderr).toContain('exists already');

    const { stdout, stderr } = await tarn(lake.path, ['pipeline', 'import', path]);
    expect(stdout).toBe('shop_2\n');
    expect(stderr).toContain('rates.example (sends RATES)');
    expect(connectionsHeld(lake.path, 'shop_2')).toBe(true);
    expect(JSON.parse(text('shop_2'))).toMatchObject({
      mappings: SHOP.mappings,
      source_containers: [{ path_prefix: 'pipelines/shop_2/orders/' }],
    });
    expect(readdirSync(join(lake.path, 'pipelines/shop_2/dashboards'))).toEqual(['sales.json']);
  });

  test('a copy may connect no further than its original', async () => {
    const { lake, service } = open({ ...SHOP, imports: [feed()] });
    const path = file('shop.tarn.json', exportBundle(service.context, 'shop'));
    const held = await service.call('pipelines.import', { path });
    const copy = await service.call('pipelines.duplicate', { slug: held.slug, name: 'Copy' });
    const accepted = await service.call('pipelines.import', { path, acceptHosts: true });
    expect([copy, accepted].map(({ slug }) => connectionsHeld(lake.path, slug))).toEqual([true, false]);
  });

  test('a config with a password written out is not exported', async () => {
    const { service } = open({ ...SHOP, imports: [feed({ Authorization: 'Bearer hunter2' })] });
    await expect(service.call('pipelines.export', { slug: 'shop' })).rejects.toThrow('written out');
  });

  const reading = (path_prefix) => ({
    ...SHOP,
    source_containers: [{ ...SHOP.source_containers[0], path_prefix }],
  });

  test.each([
    ['a file above its folder', { files: { '../shop/pipeline.json': '{}' } }, 'cannot bring'],
    ['a file through its dashboards', { files: { 'dashboards/../../x.json': '{}' } }, 'cannot bring'],
    ['an absolute file', { files: { '/x.json': '{}' } }, 'cannot bring'],
    ['a slug that is a path', { slug: '../x' }, 'not an exported pipeline'],
    ['a source outside the lake', { config: reading('../outside/') }, /lake/],
  ])('one with %s is refused, and nothing is written', async (_, fields, message) => {
    const { lake, service } = open();
    const path = file(
      'bad.tarn.json',
      JSON.stringify({ tarn_pipeline: 1, slug: 'bad', config: SHOP, ...fields }),
    );
    await expect(service.call('pipelines.import', { path })).rejects.toThrow(message);
    expect(readdirSync(join(lake.path, 'pipelines'))).toEqual(['shop']);
    expect(existsSync(join(lake.path, '../outside'))).toBe(false);
  });
});

test('a duplicate reads the same folders and its own tables', async () => {
  const { service, text } = open({
    ...SHOP,
    promotions: [{ ...SHOP.promotions[0], source_table: 'shop.orders' }],
  });
  const { slug } = await service.call('pipelines.duplicate', { slug: 'shop', name: 'Shop, again' });
  expect(text(slug)).toBe(
    text().replace('"Shop"', '"Shop, again"').replace('shop.orders', 'shop_again.orders'),
  );
});

test('versions hold saves and outside edits, but never a password', async () => {
  const { lake, service, text } = open();
  const names = async () => {
    const versions = await service.call('config.versions', { slug: 'shop' });
    const texts = await Promise.all(
      versions.map(({ id }) => service.call('config.version', { slug: 'shop', id })),
    );
    return texts.map((each) => JSON.parse(each).name);
  };
  await service.start();
  lake.configure({ ...SHOP, name: 'Outside' }, 'shop');
  await vi.waitUntil(() => readdirSync(join(lake.path, '.tarn/configs/shop')).length === 2, 30_000);
  lake.configure({ ...SHOP, name: 'Leaky', imports: [feed({ Authorization: 'Bearer hunter2' })] }, 'shop');
  const { revision } = await service.call('config.read', { slug: 'shop' });
  await service.call('config.save', { slug: 'shop', revision, text: JSON.stringify(SHOP) });
  await service.call('pipelines.rename', { slug: 'shop', name: 'Renamed' });
  expect(JSON.parse(text()).name).toBe('Renamed');
  expect(await names()).toEqual(['Renamed', 'Shop', 'Outside', 'Shop']);
});
