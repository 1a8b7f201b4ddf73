import { z } from 'zod';
import { dataImport } from './import.ts';
import { lookup } from './lookup.ts';
import { mapping, table } from './mapping.ts';
import { displayName } from './names.ts';
import { promotion, taxonomy } from './promotion.ts';
import { source } from './source.ts';

const contextValues = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));

/** `pipeline.json`: the source of the config's types, its shape checks and the editor's JSON Schema. */
export const pipelineConfig = z.strictObject({
  version: z.literal(1),
  name: displayName,
  source_containers: z.array(source).default([]).describe('Folders of raw files.'),
  lookup_mappings: z.array(lookup).default([]).describe('Rules that turn one value into another.'),
  mappings: z.array(mapping).default([]).describe("How a source's rows become a table's rows."),
  analytic_tables: z.array(table).default([]).describe('The tables that mappings write.'),
  promotions: z.array(promotion).default([]).describe('Steps that make a table from other data.'),
  imports: z.array(dataImport).default([]).describe('Data fetched from outside the lake.'),
  taxonomies: z.array(taxonomy).default([]),
  context: contextValues.default({}).describe('Values for `inject_value`.'),
  layout: z
    .record(z.string(), z.looseObject({ x: z.number(), y: z.number() }))
    .optional()
    .describe('Graph positions by node id.'),
});

export type PipelineConfig = z.infer<typeof pipelineConfig>;
/** The config as a person writes it, before defaults are filled in. */
export type PipelineInput = z.input<typeof pipelineConfig>;
export type ContextValues = z.infer<typeof contextValues>;
