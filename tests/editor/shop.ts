const col = (name: string) => ({ kind: 'col', name });

/** A small pipeline with one node of each kind that needs no network. */
export const SHOP = {
  version: 1,
  name: 'Shop',
  source_containers: [
    {
      id: 'raw',
      path_prefix: 'pipelines/shop/orders/',
      schema: [
        { name: 'item', type: 'string' },
        { name: 'price', type: 'decimal', scale: 2 },
        { name: 'Units Sold', type: 'int64' },
      ],
    },
  ],
  lookup_mappings: [
    {
      id: 'kinds',
      case_insensitive: true,
      rows: [
        { input_patterns: ['tea', 'coffee'], output: 'Drink' },
        { input_patterns: ['bread'], output: 'Food' },
      ],
    },
  ],
  mappings: [
    {
      id: 'clean',
      source_container_id: 'raw',
      analytic_table_id: 'orders',
      columns: [
        { name: 'item', expr: col('item') },
        { name: 'price', expr: col('price') },
        { name: 'kind', expr: { kind: 'lookup_ref', lookup_id: 'kinds', input: col('item') } },
      ],
    },
  ],
  analytic_tables: [
    {
      id: 'orders',
      schema: [
        { name: 'item', type: 'string' },
        { name: 'price', type: 'decimal', scale: 2 },
        { name: 'kind', type: 'string' },
      ],
    },
  ],
  promotions: [
    {
      dataset_id: 'big',
      source_table: 'orders',
      conformed_table: 'big_orders',
      steps: [{ type: 'filter', condition: 'price > 3' }],
    },
  ],
};

export const ORDERS =
  'item,price,Units Sold\nGreen tea,2.50,4\nRye bread,4.20,1\nCoffee beans,12.00,2\nOlive soap,3.10,3\n';
