import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { tableColumn } from './column.ts';
import { columnName, displayName, id } from './names.ts';
import { exprNode } from './node.ts';

export const mapping = z.strictObject({
  id,
  name: displayName,
  source_container_id: z.string().describe('The source to read.'),
  analytic_table_id: z.string().describe('The table to write.'),
  columns: z.array(z.strictObject({ name: columnName, expr: exprNode })),
  where: exprNode
    .nullish()
    .describe("Keeps the rows for which this is true. It reads the mapping's own columns."),
});

export const table = z.strictObject({
  id,
  name: displayName,
  schema: z.array(tableColumn).min(1).max(LIMITS.columns),
  partition_keys: z
    .array(z.string())
    .default([])
    .describe('Up to two columns, no floats, that name folders.'),
  dedup_keys: z
    .array(z.string())
    .default([])
    .describe('Of rows that agree on these columns, the first is kept.'),
  output_prefix: z.string().optional().describe('Has no effect; tables are written under `warehouse/`.'),
});

export type Mapping = z.infer<typeof mapping>;
export type Table = z.infer<typeof table>;
