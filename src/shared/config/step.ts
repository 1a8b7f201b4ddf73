import { z } from 'zod';
import { columnName, id } from './names.ts';
import { variant } from './variant.ts';

const columns = z.array(z.string());
const someColumns = columns.min(1);
const sparkSql = z.string().meta({ format: 'spark-sql' });
const dataset = z.string().describe('A source, promotion, table or `<pipeline>.<table>`.');
const picked = z.array(z.strictObject({ source: z.string(), alias: columnName.nullish() }));
const ordering = { order_by: columns.nullish(), order_desc: z.boolean().nullish() };
const joining = { target_dataset: dataset, join_type: z.enum(['left', 'inner', 'outer', 'right']).nullish() };
const targetDedup = columns
  .nullish()
  .describe('Keeps one target row for each value of these, before the join.');

export const step = z.discriminatedUnion('type', [
  variant('coerce_types', 'Casts columns to Spark SQL types.', { columns: z.record(z.string(), z.string()) }),
  variant('filter', 'Keeps the rows for which the condition is true.', { condition: sparkSql }),
  variant('deduplicate', 'Keeps one row for each value of the columns.', {
    columns: columns.nullish().describe('All columns if not given.'),
    strategy: z.enum(['drop', 'keep_first', 'keep_last']).nullish(),
    ...ordering,
  }),
  variant('pair_off', 'Takes rows in order, and keeps each whose two values are both still free.', {
    left_column: z.string(),
    right_column: z.string(),
    ...ordering,
  }),
  variant('add_column', 'Adds a column, or replaces the one of that name.', {
    column: columnName,
    expression: sparkSql,
  }),
  variant('rename_columns', 'Renames columns, all at once.', { columns: z.record(z.string(), columnName) }),
  variant('select_columns', 'Keeps these columns, in this order.', { columns: someColumns }),
  variant('drop_columns', 'Removes these columns where they exist.', { columns }),
  variant('inject_value', "Adds a column that holds a value from the run's context.", {
    column: columnName,
    value_key: z.string(),
  }),
  variant('join', 'Adds columns from the rows of another dataset with an equal key.', {
    ...joining,
    source_column: z.string(),
    target_column: z.string(),
    select_columns: picked.nullish(),
    columns_to_drop: columns.nullish(),
    deduplicate_on: targetDedup,
  }),
  variant('sequential_join', 'A join with a second key for rows whose first is null, and computed columns.', {
    ...joining,
    join_column: z.string(),
    target_join_column: z.string().nullish(),
    fallback_join_column: z.string().nullish(),
    select_columns: picked.nullish(),
    select_expressions: z.record(columnName, sparkSql).nullish(),
    deduplicate_on: targetDedup,
  }),
  variant('aggregation_join', 'Groups another dataset, and joins its totals.', {
    ...joining,
    group_by_columns: someColumns,
    aggregate_columns: z
      .array(
        z.strictObject({
          source_column: z.string(),
          function: z.enum(['avg', 'max', 'min', 'sum', 'count', 'first']),
          alias: columnName,
          cast_type: z.string().nullish(),
        }),
      )
      .min(1),
    join_column: z.string(),
    ...ordering,
  }),
  variant('unpivot', 'Turns columns into rows of name and value.', {
    id_columns: columns,
    value_columns: someColumns,
    variable_column: columnName.nullish(),
    value_column: columnName.nullish(),
  }),
  variant('generate_id', 'Derives a UUID from key columns: equal keys give the same id.', {
    output_column: columnName.nullish(),
    key_columns: columns.nullish().describe("If not given, each row's non-null columns."),
    namespace: z.string().nullish(),
  }),
  variant('id_mapping_output', 'Publishes which id each code has, for the whole lake.', {
    mapping_type: id,
    code_column: z.string(),
    id_column: z.string(),
    extra_columns: columns.nullish(),
  }),
  variant('id_mapping_join', 'Looks a code up in a published id mapping.', {
    mapping_type: id,
    source_column: z.string(),
    output_column: columnName,
    extra_output_columns: columns.nullish(),
    deduplicate: z.boolean().nullish().describe('Has no effect; a mapping holds each code once.'),
  }),
  variant('taxonomy_mapping', 'Looks a label up in a taxonomy.', {
    taxonomy_type: z.string(),
    source_column: z.string(),
    source_id_column: z.string().nullish(),
    output_column: columnName.nullish(),
  }),
]);

export type Step = z.infer<typeof step>;
export type StepOf<T extends Step['type']> = Extract<Step, { type: T }>;
