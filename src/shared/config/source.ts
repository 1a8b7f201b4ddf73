import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { sourceColumn } from './column.ts';
import { displayName, id } from './names.ts';
import { statementFileKeys, statementSourceKeys } from './statement.ts';

export const csvOptions = z.strictObject({
  encoding: z.string().optional().describe('Such as `utf-8`, `windows-1252` or `shift_jis`.'),
  delimiter: z
    .string()
    .regex(/^[^"\r\n]$/, 'Give one character other than a quote or a line break.')
    .optional(),
  header_line: z.int().min(1).optional().describe('The line that holds the column names, counted from 1.'),
  decimal_mark: z.enum(['.', ',']).optional(),
  date_format: z.string().optional().describe('How dates are written, as a strftime format: `%d/%m/%Y`.'),
});

const fileOptions = z.strictObject({
  ...csvOptions.shape,
  ...statementFileKeys,
  skip: z.boolean().optional().describe('Leave this file out.'),
});

export const source = z.strictObject({
  id,
  name: displayName,
  path_prefix: z
    .string()
    .describe('A folder of the lake, such as `banks/chequing/`. Subfolders are read too.'),
  format: z.enum(['csv', 'bank_statement', 'json', 'parquet']).default('csv'),
  schema: z.array(sourceColumn).max(LIMITS.columns).default([]).describe('The columns to read.'),
  csv: csvOptions.optional().describe('Fixes what Tarn would otherwise find out for each file.'),
  files: z
    .record(z.string(), fileOptions)
    .optional()
    .describe('Choices for one file, by its path under the prefix.'),
  on_unreadable: z
    .enum(['hold', 'null'])
    .optional()
    .describe('`hold` keeps back a file with a value that cannot be read; `null` reads such values as null.'),
  ...statementSourceKeys,
});

export type CsvOptions = z.infer<typeof csvOptions>;
export type FileOptions = z.infer<typeof fileOptions>;
export type Source = z.infer<typeof source>;
