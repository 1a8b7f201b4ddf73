import type { Surroundings } from './form-context.ts';

type Suggest = (around: Surroundings) => readonly string[] | undefined;

const columns: Suggest = (around) => around.columns.map(({ name }) => name);
const joined: Suggest = (around) => around.joined.map(({ name }) => name);

const SPARK_TYPES = ['STRING', 'INT', 'BIGINT', 'DOUBLE', 'DECIMAL(18,2)', 'BOOLEAN', 'DATE', 'TIMESTAMP'];

/** What a field names, by the end of its JSON Pointer without list positions. `key` is a record's key. */
const NAMES: [RegExp, Suggest][] = [
  [/\/source_container_id$/, (around) => around.sources],
  [/\/(analytic_table_id|conformed_table|targetStore|config\/table)$/, (around) => around.tables],
  [/\/(source_tables?|target_dataset)$/, (around) => around.datasets],
  [/\/taxonomy_type$/, (around) => around.taxonomies],
  [/\/value_key$/, (around) => around.contextKeys],
  [/\/cast_type$/, () => SPARK_TYPES],
  [/\/date_format$/, () => ['%Y-%m-%d', '%d/%m/%Y', '%m/%d/%Y', '%d.%m.%Y']],
  [/\/(target_(join_)?column|deduplicate_on|group_by_columns|select_columns\/source)$/, joined],
  [/\/aggregate_columns\/source_column$/, joined],
  [/\/(columns|mappings)\/key$/, columns],
  [/\/columns\/[^/]*$/, (around) => (around.stepType === 'coerce_types' ? SPARK_TYPES : undefined)],
  [/\/(output_column|variable_column|value_column|extra_output_columns)$/, () => undefined],
  [/\/(\w+_keys|(\w+_)?columns?|columns_to_drop|order_by|field)$/, columns],
];

/** Undefined for a field that names nothing. */
export function suggestionsFor(pointer: string, around: Surroundings): readonly string[] | undefined {
  const path = pointer.replace(/\/\d+(?=\/|$)/g, '');
  return NAMES.find(([pattern]) => pattern.test(path))?.[1](around);
}
