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
