import { expect, onTestFinished, test } from 'vitest';
import { Service } from '../../src/main/service/service.ts';
import { gridRows } from '../../src/renderer/features/viewer/grid/rows.ts';
import { makeLake } from '../support/lake.ts';
import { ORDERS, SHOP } from './shop.ts';

async function openShop() {
  const lake = makeLake(undefined, { 'pipelines/shop/orders/may.csv': ORDERS });
  lake.configure(SHOP, 'shop');
  await lake.run({ slug: 'shop' });
  const service = new Service(lake.path);
  onTestFinished(() => service.close());
  const ask = (method, changes, params) =>
    service.call(method, { slug: 'shop', text: JSON.stringify({ ...SHOP, ...changes }), ...params });
  return { lake, ask };
}

test('a step that is half filled in is offered the columns that reach it', async () => {
  const { ask } = await openShop();
  const steps = [
    { type: 'add_column', column: 'half', expression: 'price > 3' },
    { type: 'select_columns', columns: [] },
  ];
  const draft = { promotions: [{ ...SHOP.promotions[0], steps }] };
  const target = { kind: 'promotion', id: 'big' };
  const columns = await ask('preview.columns', draft, { target: { ...target, steps: 1 } });
  expect(columns.map(({ name, type }) => `${name} ${type}`)).toEqual([
    'item string',
    'price decimal',
    'kind string',
    'half bool',
  ]);
  await expect(ask('preview.rows', draft, { target })).rejects.toMatchObject({
    problem: { path: '/promotions/0/steps/1/columns' },
  });
});

test('an unsaved import is previewed after each transform, and nothing is written', async () => {
  const { lake, ask } = await openShop();
  const before = [lake.stamps(), lake.stamps('records')];
  const transforms = [
    { type: 'filter', config: { field: 'kind', value: 'drink' } },
    { type: 'limit', config: { count: 1 } },
  ];
  const imports = [
    {
      id: 'drinks',
      connector: { type: 'table', config: { table: 'orders' } },
      transforms,
      targetStore: 'drinks',
    },
  ];
  const counts = [];
  for (const steps of [0, 1, 2]) {
    counts.push(
      (await ask('preview.rows', { imports }, { target: { kind: 'import', id: 'drinks', steps } })).rows,
    );
  }
  expect(counts).toEqual([4, 2, 1]);
  expect([lake.stamps(), lake.stamps('records')]).toEqual(before);
});

test("a lookup's rows file counts in previews and trials, as it does in a run", async () => {
  const { lake, ask } = await openShop();
  lake.write('pipelines/shop/kinds.json', JSON.stringify({ tea: 'from the file' }));
  const lookup = { ...SHOP.lookup_mappings[0], rows: [], rows_file: 'kinds.json' };
  const target = { kind: 'mapping', id: SHOP.mappings[0].id };
  const { page } = await ask('preview.rows', { lookup_mappings: [lookup] }, { target });
  expect(gridRows(page).flatMap(({ cells }) => cells)).toContain('from the file');
  expect(await ask('preview.lookup', {}, { lookup, value: 'Green tea' })).toMatchObject({
    output: 'from the file',
  });
});
