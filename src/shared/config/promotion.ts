import { z } from 'zod';
import { displayName, id } from './names.ts';
import { step } from './step.ts';

export const promotion = z.strictObject({
  dataset_id: id,
  name: displayName,
  domain: z.string().nullish().describe('A label for grouping, such as `sales`.'),
  conformed_table: id.describe('The table to write.'),
  source_table: z.string().nullish().describe('A source, promotion, table or `<pipeline>.<table>`.'),
  source_tables: z
    .array(z.string())
    .nullish()
    .describe('Without `source_table`, these are stacked by column name.'),
  merge_keys: z.array(z.string()).nullish().describe('The columns that identify a row.'),
  update_columns: z
    .array(z.string())
    .nullish()
    .describe('The columns that a match changes; all if not given.'),
  write_mode: z
    .enum(['merge', 'append', 'overwrite_partition'])
    .nullish()
    .describe('`merge` if there are merge keys, else `overwrite_partition`.'),
  partition_columns: z.array(z.string()).nullish(),
  steps: z.array(step).default([]),
});

const key = z.union([z.string(), z.number()]);

export const taxonomy = z.strictObject({
  type: z.string(),
  name: displayName,
  entries: z.array(
    z.strictObject({
      id: key,
      label: z.string(),
      aliases: z.array(z.string()).optional(),
      source_ids: z.array(key).optional(),
    }),
  ),
});

export type Promotion = z.infer<typeof promotion>;
export type Taxonomy = z.infer<typeof taxonomy>;
