import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/main/engine/lake/paths.ts';
import { LAKE_FORMAT } from '../../src/main/service/lake/lake-folder.ts';
import { Service } from '../../src/main/service/service.ts';
import { tarn } from '../support/cli.ts';
import { makeLake, type TestLake } from '../support/lake.ts';

const KEPT = packagePath('tests/fixtures/lakes');

describe.each(readdirSync(KEPT))('the lake of %s', (format) => {
  const tables = JSON.parse(readFileSync(join(KEPT, format, 'tables.json'), 'utf8'));

  function copy(): TestLake {
    const lake = makeLake();
    cpSync(join(KEPT, format, 'lake'), lake.path, { recursive: true });
    return lake;
  }
  async function expectTables(lake: TestLake) {
    for (const [name, rows] of Object.entries(tables))
      expect(await lake.query(`FROM ${name} ORDER BY ALL`), name).toEqual(rows);
  }

  test.each(['with', 'without'])(
    'opens %s .tarn, and has the same rows after a run and a rebuild',
    async (how) => {
      const lake = copy();
      if (how === 'without') lake.remove('.tarn');
      await expectTables(lake);
      for (const more of [[], ['--full']]) {
        expect(await tarn(lake.path, ['run', '--offline', ...more])).toMatchObject({ code: 0 });
        await expectTables(lake);
      }
    },
  );

  test('keeps its history, its versions, its id mapping and its record of what was appended', async () => {
    const lake = copy();
    const service = new Service(lake.path);
    onTestFinished(() => service.close());
    expect(await service.call('runs.list', {})).toHaveLength(4);

    const config = JSON.parse(readFileSync(join(lake.path, 'pipelines/shop/pipeline.json'), 'utf8'));
    const steps = [
      { type: 'id_mapping_join', mapping_type: 'items', source_column: 'item', output_column: 'known' },
    ];
    config.promotions.push({ dataset_id: 'joined', conformed_table: 'joined', source_table: 'raw', steps });
    lake.configure(config, 'shop');
    lake.write('in/sales.csv', `${readFileSync(join(lake.path, 'in/sales.csv'), 'utf8')}bun,2.10,3\n`);
    expect((await lake.run({ slug: 'shop' })).problems).toEqual([]);
    expect(await lake.query('FROM appended')).toHaveLength(tables['shop.appended'].length + 1);
    expect(await lake.query('FROM joined WHERE known IS NOT NULL')).toHaveLength(3);

    await service.call('versions.restore', { slug: 'shop', table: 'merged', version: 1 });
    expect(await lake.query('SELECT item FROM merged ORDER BY item')).toEqual([
      { item: 'bun' },
      { item: 'tea' },
    ]);
  });
});

test('a lake of a newer format is refused by readers and writers, and left as it is', async () => {
  const lake = makeLake({ version: 1 }, { 'records/lake.json': JSON.stringify({ format: LAKE_FORMAT + 1 }) });
  const before = lake.stamps('.');
  for (const args of [['run'], ['init'], ['query', 'SELECT 1']])
    expect(await tarn(lake.path, args)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('A newer Tarn'),
    });
  expect(lake.stamps('.')).toEqual(before);
});
