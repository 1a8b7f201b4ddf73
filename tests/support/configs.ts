export const col = (name: string) => ({ kind: 'col', name });
export const str = (value: string) => ({ kind: 'str', value });
export const num = (value: number) => ({ kind: 'num', value });
export const of = (kind: string, input: object, more = {}) => ({ kind, input, ...more });

/** `'a int64, b'` as a schema; a column with no type is a string. */
export const schemaOf = (columns: string) =>
  columns.split(', ').map((column) => {
    const [name, type = 'string'] = column.split(' ');
    return { name, type };
  });

interface Extras {
  /** The table's columns as `'name type'` with their nodes; by default those of the source, copied. */
  outputs?: Record<string, object>;
  source?: object;
  mapping?: object;
  table?: object;
  lookups?: object[];
}

/** A pipeline that maps the CSV files under `in/` into the table `t`. */
export function mappedConfig(
  columns: string,
  { outputs, source, mapping, table, lookups = [] }: Extras = {},
) {
  const schema = schemaOf(outputs ? Object.keys(outputs).join(', ') : columns);
  const nodes = outputs ? Object.values(outputs) : schema.map(({ name }) => col(name));
  return {
    version: 1,
    source_containers: [{ id: 'raw', path_prefix: 'in/', schema: schemaOf(columns), ...source }],
    lookup_mappings: lookups,
    mappings: [
      {
        id: 'm',
        source_container_id: 'raw',
        analytic_table_id: 't',
        columns: schema.map(({ name }, index) => ({ name, expr: nodes[index] })),
        ...mapping,
      },
    ],
    analytic_tables: [{ id: 't', schema, ...table }],
  };
}

/** A household's CSV pipeline: text dates, a keyword lookup, monthly partitions. */
export function spendingExample({
  rules = [
    { input_patterns: ['STARBUCKS', 'CAFE'], output: 'FOOD' },
    { input_patterns: ['UBER', 'LYFT'], output: 'TRANSPORT' },
  ],
  merchant = true,
  table = {},
} = {}) {
  const date = of('parse_date', col('date'), { format: '%Y-%m-%d' });
  const cleaned = of('upper', of('trim', col('description')));
  return mappedConfig('date, description, amount number, account', {
    outputs: {
      'date date': date,
      description: of('upper', col('description')),
      'amount float64': of('cast', col('amount'), { to: 'float64' }),
      account: col('account'),
      category: of('lookup_ref', of('upper', col('description')), { lookup_id: 'categories' }),
      ...(merchant && {
        merchant: {
          kind: 'coalesce',
          args: [of('lookup_ref', cleaned, { lookup_id: 'categories' }), cleaned],
        },
      }),
      'year int64': of('year', date),
      'month int64': of('month', date),
    },
    source: { path_prefix: 'pipelines/spending/transactions/' },
    mapping: { id: 'transactions_mapping', analytic_table_id: 'transactions' },
    table: { id: 'transactions', partition_keys: ['year', 'month'], ...table },
    lookups: [
      { id: 'categories', match: 'keyword_substring', case_insensitive: true, rows: rules, children: [] },
    ],
  });
}
