import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from './folder.ts';

const schema = [
  { name: 'day', type: 'date' },
  { name: 'item', type: 'string' },
  { name: 'price', type: 'decimal', scale: 2 },
];

export const SHOP = {
  version: 1,
  name: 'Shop',
  source_containers: [{ id: 'till', name: 'Till', path_prefix: 'till/', schema }],
  mappings: [
    {
      id: 'till_to_sales',
      source_container_id: 'till',
      analytic_table_id: 'sales',
      columns: schema.map(({ name }) => ({ name, expr: { kind: 'col', name } })),
    },
  ],
  analytic_tables: [{ id: 'sales', name: 'Sales', schema, dedup_keys: ['day', 'item'] }],
};

export const salesCsv = (...rows: string[]) => ['day,item,price', ...rows, ''].join('\n');

export function putFile(lake: string, path: string, text: string): void {
  mkdirSync(dirname(join(lake, path)), { recursive: true });
  writeFileSync(join(lake, path), text);
}

/** A lake whose one pipeline, `shop`, reads the folder `till/` into the table `sales`. */
export function shopLake(files: Record<string, string> = {}): string {
  const lake = temporaryFolder();
  mkdirSync(join(lake, 'till'));
  putFile(lake, 'pipelines/shop/pipeline.json', JSON.stringify(SHOP, null, 2));
  for (const [path, text] of Object.entries(files)) putFile(lake, path, text);
  return lake;
}
