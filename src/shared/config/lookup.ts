import { z } from 'zod';
import { displayName, id } from './names.ts';

const row = z.strictObject({
  input_patterns: z
    .array(z.string().min(1, 'A pattern cannot be empty.'))
    .describe('Literal text, any of which matches.'),
  output: z.string(),
  priority: z.number().optional().describe('Higher wins; 0 if not given. Among equals the first row wins.'),
});

export const lookup = z
  .strictObject({
    id,
    name: displayName,
    match: z
      .enum(['exact', 'keyword_substring', 'keyword_word'])
      .default('keyword_substring')
      .describe('Match the whole value, any part of it, or whole words.'),
    case_insensitive: z.boolean().default(false),
    rows: z.array(row).default([]),
    rows_file: z
      .string()
      .regex(/^\w[\w-]{0,99}\.json$/, 'Name a .json file that lies beside pipeline.json.')
      .optional()
      .describe('A file beside pipeline.json with further rows, as `{"pattern": "output"}`.'),
    get children() {
      return z.array(lookup).optional().describe('Tried before the rows, each with its own settings.');
    },
    catch_all: z.strictObject({ output: z.string() }).nullish().describe('The result when nothing matches.'),
  })
  .meta({ id: 'lookup' });

export type Lookup = z.infer<typeof lookup>;
