import { z } from 'zod';
import { columnName } from './names.ts';

export const columnType = z
  .enum(['string', 'number', 'int64', 'float64', 'bool', 'date', 'timestamp', 'decimal'])
  .describe('`number` is `float64`. Use `decimal` for money: it is exact.');

export const scale = z
  .int()
  .min(0)
  .max(18)
  .optional()
  .describe('Digits after the point of a decimal: 4 if not given.');

const column = {
  name: columnName,
  type: columnType,
  scale,
  nullable: z
    .boolean()
    .optional()
    .describe('In a JSON source, lets a whole file lack this key. The `not_null` assertion forbids nulls.'),
};

export const sourceColumn = z.strictObject({
  ...column,
  path: z
    .string()
    .optional()
    .describe('In a JSON source, the way to a nested value: `customer.address.city`.'),
});

const bound = z.union([z.number(), z.string()]);

const assertions = z.strictObject({
  not_null: z.boolean().optional(),
  min: bound.optional().describe('The least value allowed: a number, or an ISO date.'),
  max: bound.optional().describe('The greatest value allowed: a number, or an ISO date.'),
  unique: z.boolean().optional().describe('No value may appear twice. Checked before dedup.'),
  accepted_values: z.array(z.union([z.string(), z.number(), z.boolean()])).optional(),
});

export const tableColumn = z.strictObject({
  ...column,
  assertions: assertions.optional().describe('A row that breaks one fails the mapping.'),
});

export type ColumnType = z.infer<typeof columnType>;
export type SourceColumn = z.infer<typeof sourceColumn>;
export type TableColumn = z.infer<typeof tableColumn>;
