import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { Service } from '../../src/main/service/service.ts';
import { salesCsv, SHOP, shopLake } from '../support/shop-lake.ts';

function serve(files: Record<string, string>) {
  const lake = shopLake(files);
  const service = new Service(lake.path);
  onTestFinished(() => service.close());
  const run = (slug = 'shop') => service.context.queue.run(slug, { trigger: 'manual' });
  const states = async () =>
    Object.fromEntries(
      (await service.call('files.list', {})).map(({ file, uses }) => [
        file,
        uses.map(({ slug, state }) => `${slug} ${state}`).join(', '),
      ]),
    );
  return { lake, service, run, states };
}

describe('the lake browser', () => {
  it('counts the rows that each file has given', async () => {
    const { service, run } = serve({
      'till/bad.csv': salesCsv('2026-05-01,tea,lots'),
      'till/good.csv': salesCsv('2026-05-01,tea,3.50', '2026-05-02,cake,4.00'),
    });
    await run();
    const files = await service.call('files.list', {});
    expect(Object.fromEntries(files.map(({ file, uses }) => [file, uses[0].rows]))).toEqual({
      'till/bad.csv': 0,
      'till/good.csv': 2,
    });
  });

  it('gives each file its state in each pipeline that reads it', async () => {
    const { lake, service, run, states } = serve({
      'till/good.csv': salesCsv('2026-05-01,tea,3.50'),
      'till/2025/bad.csv': salesCsv('2026-05-01,tea,lots'),
      'till/empty.csv': salesCsv(),
      'till/notes.docx': 'x',
      'till/.hidden.csv': 'x',
      'elsewhere/other.csv': 'x',
    });
    const [till] = SHOP.source_containers;
    lake.configure({ ...SHOP, source_containers: [{ ...till, path_prefix: 'till/2025' }] }, 'old');
    await service.call('files.choose', { slug: 'old', file: 'till/2025/bad.csv', choices: { skip: true } });
    await run();
    lake.write('till/late.csv', salesCsv('2026-05-02,bun,2'));

    expect(await states()).toEqual({
      'till/2025/bad.csv': 'old skipped, shop held',
      'till/empty.csv': 'shop read',
      'till/good.csv': 'shop read',
      'till/late.csv': 'shop waiting',
      'till/notes.docx': 'shop unsupported',
    });
  });

  it('knows a statement by its own file, though its rows come from the kept copy', async () => {
    const { lake, service, run, states } = serve({});
    const { slug } = await service.call('pipelines.create', { template: 'spending', name: 'Spending' });
    const file = `pipelines/${slug}/transactions/export.csv`;
    lake.write(file, 'Date,Description,Amount\n2026-05-20,Tea,-3.50\n2026-05-21,Pay,900.00\n');
    expect(await states()).toEqual({ [file]: `${slug} waiting` });
    await run(slug);
    expect(await states()).toEqual({ [file]: `${slug} read` });
  });

  it('keeps the rest of what the config says about a file, and leaves no empty entry', async () => {
    const { lake, service } = serve({});
    const [till] = SHOP.source_containers;
    lake.configure(
      { ...SHOP, source_containers: [{ ...till, files: { 'a/b~.csv': { delimiter: ';', skip: true } } }] },
      'shop',
    );
    const choose = (file: string, choices: object) =>
      service.call('files.choose', { slug: 'shop', file, choices });

    await choose('till/a/b~.csv', { decimal_mark: ',' });
    await choose('till/c.csv', { skip: true });
    await choose('till/c.csv', {});

    const config = JSON.parse(readFileSync(join(lake.path, 'pipelines/shop/pipeline.json'), 'utf8'));
    expect(config.source_containers[0].files).toEqual({ 'a/b~.csv': { delimiter: ';', decimal_mark: ',' } });
    await expect(choose('tillage/c.csv', { skip: true })).rejects.toThrow(
      'No source of shop holds this file.',
    );
  });

  it('pages through raw text, inside the lake only', async () => {
    const { service } = serve({ 'till/a.csv': 'one\r\ntwo\r\nthree\r\n' });
    const lines = (file: string, from: number) => service.call('files.lines', { file, from, count: 2 });

    expect(await lines('till/a.csv', 1)).toEqual({ from: 1, lines: ['one', 'two'], hasMore: true });
    expect(await lines('till/a.csv', 2)).toEqual({ from: 2, lines: ['two', 'three'], hasMore: false });
    await expect(lines('../a.csv', 1)).rejects.toThrow('leads out of its folder');
  });
});
