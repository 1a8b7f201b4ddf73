import { z } from 'zod';
import { pipelineConfig } from '../../../../shared/config/pipeline.ts';
import { UNSHOWN_KEYS } from './labels.ts';

export type Schema = z.core.JSONSchema.JSONSchema;

export const CONFIG_SCHEMA: Schema = z.toJSONSchema(pipelineConfig, { io: 'input' });

export interface Property {
  key: string;
  schema: Schema;
  required: boolean;
}

export interface Variant {
  type: string;
  help?: string;
  properties: Property[];
}

type Control =
  | { control: 'text' | 'number' | 'switch' | 'formula' | 'sql' }
  /** Text, a number or a truth value, told apart by how it is typed. */
  | { control: 'value' }
  | { control: 'choice'; options: string[] }
  | { control: 'list'; item: Schema }
  | { control: 'record'; item: Schema }
  | { control: 'group'; properties: Property[] }
  | { control: 'variants'; variants: Variant[] };

/** What a form needs to know of a schema. */
export type Shape = Control & { help?: string };

const propertiesOf = ({ properties = {}, required = [] }: Schema): Property[] =>
  Object.entries(properties).map(([key, schema]) => ({
    key,
    schema: schema as Schema,
    required: required.includes(key),
  }));

function variantOf(schema: Schema): Variant {
  return {
    type: String((schema.properties!.type as Schema).const),
    help: schema.description,
    properties: propertiesOf(schema).filter(({ key }) => key !== 'type'),
  };
}

function controlOf(schema: Schema): Control {
  if (schema.$ref === '#/$defs/expression') return { control: 'formula' };
  if (schema.$ref) return controlOf(CONFIG_SCHEMA.$defs![schema.$ref.split('/').at(-1)!]!);
  if (schema.oneOf) return { control: 'variants', variants: schema.oneOf.map(variantOf) };
  if (schema.enum) return { control: 'choice', options: schema.enum.map(String) };
  const options = (schema.anyOf ?? []).filter((option) => option.type !== 'null');
  if (options.length === 1) return controlOf(options[0]!);
  const types = [schema.type].flat().filter((type) => type !== 'null');
  switch (types.length === 1 ? types[0] : undefined) {
    case 'string':
      return { control: schema.format?.endsWith('sql') ? 'sql' : 'text' };
    case 'number':
    case 'integer':
      return { control: 'number' };
    case 'boolean':
      return { control: 'switch' };
    case 'array':
      return { control: 'list', item: schema.items as Schema };
    case 'object':
      return schema.properties
        ? { control: 'group', properties: propertiesOf(schema) }
        : { control: 'record', item: schema.additionalProperties as Schema };
    default:
      return { control: 'value' };
  }
}

export const shapeOf = (schema: Schema): Shape => ({
  ...controlOf(schema),
  help: schema.description,
});

/** The schema of one item of a top-level list, such as `imports`. */
export const itemSchema = (list: string) => (CONFIG_SCHEMA.properties![list] as Schema).items as Schema;

const blankProperties = (properties: Property[]) =>
  Object.fromEntries(
    properties.filter((each) => each.required).map((each) => [each.key, blankOf(each.schema)]),
  );

export const blankVariant = ({ type, properties }: Variant) => ({ type, ...blankProperties(properties) });

/** The least that can stand in a new place: every required key, left empty. */
export function blankOf(schema: Schema): unknown {
  const shape = shapeOf(schema);
  switch (shape.control) {
    case 'group':
      return blankProperties(shape.properties);
    case 'variants':
      return blankVariant(shape.variants[0]!);
    case 'choice':
      return shape.options[0];
    case 'list':
      return [];
    case 'record':
      return {};
    case 'number':
      return 0;
    case 'switch':
      return false;
    case 'formula':
      return { kind: 'null' };
    default:
      return '';
  }
}

/** The keys of an object that a form shows. */
export function keysOf(schema: Schema): string[] {
  const shape = shapeOf(schema);
  return shape.control === 'group'
    ? shape.properties.map(({ key }) => key).filter((key) => !UNSHOWN_KEYS.has(key))
    : [];
}
