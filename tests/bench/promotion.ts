// A ten-step promotion with two joins over 2 million rows, beside the same work written by hand.
import { join } from 'node:path';
import { schemaOf } from '../support/configs.ts';
import {
  checkEqual,
  configure,
  duckdbScript,
  forgetTables,
  median,
  randomFrom,
  report,
  scratch,
  tarn,
  writeOld,
} from './support/measure.ts';

const random = randomFrom(4);
const below = (limit: number) => Math.floor(random() * limit);
const lake = scratch('retail');
const write = (path: string, header: string, count: number, row: (index: number) => string) =>
  writeOld(
    join(lake, path),
    `${header}\n${Array.from({ length: count }, (_, index) => `${row(index)}\n`).join('')}`,
  );

const SALES = 'line_no,sold_at,shop_code,sku,quantity,price';
const sale = (line: number, month: number) =>
  `L${line},2026-${String(month).padStart(2, '0')}-${10 + below(18)} 1${below(10)}:30:00,S${below(200)},P${below(21_000)},${below(12)},${below(20_000) / 100}`;
// One line in fifty is sent again.
for (let file = 0; file < 20; file++)
  write(`sales/${10 + file}.csv`, SALES, 100_000, (row) =>
    sale(file * 100_000 + row - (row % 50 === 49 ? 7 : 0), (file % 12) + 1),
  );
write('shops/all.csv', 'code,name', 200, (index) => `S${index},Shop ${index}`);
write('products/all.csv', 'code,name', 20_000, (index) => `P${index},Product ${index}`);

const pick = (target_dataset: string, source_column: string, alias: string) => ({
  type: 'join',
  target_dataset,
  source_column,
  target_column: 'code',
  select_columns: [{ source: 'name', alias }],
});
const COLUMNS = ['line', 'sold_at', 'shop', 'product', 'quantity', 'revenue', 'size', 'month'];
const steps = [
  { type: 'coerce_types', columns: { quantity: 'INT', price: 'DOUBLE', sold_at: 'TIMESTAMP' } },
  { type: 'filter', condition: 'quantity > 0 AND sold_at IS NOT NULL' },
  { type: 'deduplicate', columns: ['line_no'], strategy: 'keep_last', order_by: ['sold_at', 'sku', 'price'] },
  { type: 'rename_columns', columns: { line_no: 'line' } },
  pick('shops', 'shop_code', 'shop'),
  pick('products', 'sku', 'product'),
  { type: 'add_column', column: 'revenue', expression: 'quantity * price' },
  { type: 'add_column', column: 'size', expression: "CASE WHEN revenue > 500 THEN 'large' ELSE 'small' END" },
  { type: 'add_column', column: 'month', expression: 'month(sold_at)' },
  { type: 'select_columns', columns: COLUMNS },
];
const sources = { sales: SALES.replaceAll(',', ', '), shops: 'code, name', products: 'code, name' };
const configWith = (mode: object) => ({
  version: 1,
  source_containers: Object.entries(sources).map(([id, columns]) => ({
    id,
    path_prefix: id,
    schema: schemaOf(columns),
  })),
  promotions: [
    {
      dataset_id: 'sold',
      conformed_table: 'sold',
      source_table: 'sales',
      partition_columns: ['month'],
      steps,
      ...mode,
    },
  ],
});

const csv = (id: keyof typeof sources) =>
  `read_csv('${lake}/${id}/*.csv', auto_detect = false, header = true, columns = {${sources[id].replaceAll(/\w+/g, "$&: 'VARCHAR'")}})`;
const byHand = `COPY (
  SELECT line_no AS line, sold_at, shops.name AS shop, products.name AS product, quantity, quantity * price AS revenue,
    CASE WHEN quantity * price > 500 THEN 'large' ELSE 'small' END AS size, month(sold_at) AS month
  FROM (
    FROM (SELECT * REPLACE (quantity::INT AS quantity, price::DOUBLE AS price, sold_at::TIMESTAMP AS sold_at) FROM ${csv('sales')})
    WHERE quantity > 0 AND sold_at IS NOT NULL
    QUALIFY row_number() OVER (PARTITION BY line_no ORDER BY sold_at DESC, sku DESC, price DESC) = 1
  ) LEFT JOIN ${csv('shops')} shops ON shop_code = shops.code LEFT JOIN ${csv('products')} products ON sku = products.code
) TO '${scratch('baseline')}' (FORMAT parquet, PARTITION_BY (month), OVERWRITE)`;

const baseline = await median(3, () => duckdbScript(byHand).ms);
report('Baseline: the promotion written by hand', baseline);
for (const [name, mode] of Object.entries({
  overwrite: {},
  merge: { merge_keys: ['line'] },
  append: { write_mode: 'append' },
})) {
  configure(lake, configWith(mode), 'retail');
  const first = await median(3, () => {
    forgetTables(lake);
    return tarn(lake, 'run').ms;
  });
  report(`First run, ${name}`, first, undefined, `${(first / baseline).toFixed(2)} times as long`);
  if (name === 'overwrite')
    await checkEqual(COLUMNS.join(), join(lake, 'warehouse/retail/sold'), scratch('baseline'));
  write(`sales/late-${name}.csv`, SALES, 200, (row) => sale(9_000_000 + row, 3));
  report(`After one more file, ${name}`, tarn(lake, 'run').ms);
}
