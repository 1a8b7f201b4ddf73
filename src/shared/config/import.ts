import { Cron } from 'croner';
import { z } from 'zod';
import { connectorFaults, literalSecretFaults } from './connector-faults.ts';
import { connector } from './connector.ts';
import { columnName, displayName, id } from './names.ts';
import { step } from './step.ts';
import { configVariant } from './variant.ts';

const field = z.string().min(1).describe('A column. Letter case does not matter.');

const transform = z.discriminatedUnion('type', [
  configVariant('filter', 'Keeps the rows whose field holds the value, ignoring case.', {
    field,
    value: z.union([z.string(), z.number(), z.boolean()]).describe('Literal text.'),
  }),
  configVariant('map', 'Renames fields, and drops those that it does not name.', {
    mappings: z
      .record(z.string(), columnName)
      .refine((mappings) => Object.keys(mappings).length > 0, 'Name at least one field to keep.')
      .describe('From the present name to the new one.'),
  }),
  configVariant('sort', 'Sorts numbers as numbers and text by locale. Equal rows keep their order.', {
    field,
    direction: z.enum(['asc', 'desc']).default('asc'),
  }),
  configVariant('limit', 'Keeps the first rows.', { count: z.int().min(0) }),
  configVariant('dedup', 'Keeps the first row for each value of the field, ignoring case.', { field }),
]);

const [fieldFilter, ...otherTransforms] = transform.options;
const [firstStep, conditionFilter, ...laterSteps] = step.options;

/** Transforms and steps both have a `filter`; one shape for the two keeps `type` the only discriminator. */
const eitherFilter = z
  .strictObject({ ...conditionFilter.partial().shape, ...fieldFilter.partial({ config: true }).shape })
  .refine(
    (filter) => (filter.config === undefined) !== (filter.condition === undefined),
    'Give either `config` with a field and a value, or a `condition`.',
  )
  .describe('Keeps the rows whose field holds a value (`config`), or for which a `condition` is true.');

export type Transform = z.infer<typeof transform>;
export type ImportStep = Transform | z.infer<typeof step>;

const importStep = z.discriminatedUnion('type', [
  eitherFilter,
  ...otherTransforms,
  firstStep,
  ...laterSteps,
]) as z.ZodType as z.ZodType<ImportStep, z.input<typeof transform> | z.input<typeof step>>;

function isCron(pattern: string): boolean {
  try {
    return new Cron(pattern).nextRun() !== null;
  } catch {
    return false;
  }
}

export const schedule = z
  .strictObject({
    interval_minutes: z.number().positive().max(525_600).optional().describe('Minutes between fetches.'),
    cron: z
      .string()
      .refine(isCron, 'Give five fields that name a time to come: minute, hour, day, month, weekday.')
      .optional()
      .describe('Such as `0 7 * * 1-5`, in local time.'),
    enabled: z.boolean().default(true),
  })
  .refine(
    ({ interval_minutes, cron }) => (interval_minutes === undefined) !== (cron === undefined),
    'Give either `interval_minutes` or `cron`.',
  );

const time = z.union([z.string(), z.number()]).nullish();

/** An import as it stands in a form, where a password may still be written out. */
export const importDraft = z.strictObject({
  id,
  name: displayName,
  connector,
  transforms: z
    .array(importStep)
    .default([])
    .describe('Applied to each fetch, in order. A promotion step may stand among them.'),
  targetStore: id.describe('The table to write.'),
  schedule: schedule.nullish().describe('Fetches while the app or `tarn watch` is running.'),
  merge_keys: z.array(z.string()).nullish().describe('The columns that identify a row: `id` if not given.'),
  write_mode: z
    .enum(['merge', 'replace', 'append'])
    .nullish()
    .describe("How a fetch meets this import's earlier rows: update them, replace them, or add to them."),
  createdAt: time.describe('When the import was set up.'),
  updatedAt: time.describe('When it was last edited in the app.'),
});

export const dataImport = importDraft.superRefine(({ connector }, context) => {
  for (const { path, message } of [...connectorFaults(connector), ...literalSecretFaults(connector)]) {
    context.addIssue({ code: 'custom', path: ['connector', 'config', ...path], message });
  }
});

export type Import = z.infer<typeof dataImport>;
export type Schedule = z.infer<typeof schedule>;
