import { col } from './configs.ts';
import { makeLake } from './lake.ts';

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
      columns: schema.map(({ name }) => ({ name, expr: col(name) })),
    },
  ],
  analytic_tables: [{ id: 'sales', name: 'Sales', schema, dedup_keys: ['day', 'item'] }],
};

export const salesCsv = (...rows: string[]) => ['day,item,price', ...rows, ''].join('\n');

/** A lake whose one pipeline, `shop`, reads the folder `till/` into the table `sales`. */
export function shopLake(files: Record<string, string> = {}) {
  const lake = makeLake(undefined, files);
  lake.configure(SHOP, 'shop');
  return lake;
}
