import type { Step } from '../../../../shared/config/step.ts';
import { survivor } from '../../../../shared/config/survivor.ts';
import { isObject, type JsonObject } from '../../../../shared/json/value.ts';

function inBrief(key: string, value: unknown): string {
  if (Array.isArray(value)) return value.map((item) => inBrief('', item)).join(', ');
  if (!isObject(value)) return typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  if (key === '' || key === 'config') return settingsInBrief(value, ' ');
  return Object.entries(value)
    .map(([from, to]) => `${from} → ${inBrief('', to)}`)
    .join(', ');
}

const settingsInBrief = (settings: JsonObject, separator: string) =>
  Object.entries(settings)
    .map(([key, value]) => inBrief(key, value))
    .filter(Boolean)
    .join(separator);

/** How a kind of step reads, with the keys of its settings in braces. */
const PHRASES: Partial<Record<Step['type'], string>> = {
  add_column: '{column} = {expression}',
  inject_value: "{column} = the run's {value_key}",
  join: '{target_dataset} on {source_column} = {target_column}',
  sequential_join: '{target_dataset} on {join_column}',
  aggregation_join: 'totals of {target_dataset} by {group_by_columns}, on {join_column}',
  pair_off: '{left_column} with {right_column}',
  unpivot: '{value_columns} into rows',
  generate_id: 'from {key_columns}',
  id_mapping_output: '{code_column} → {id_column}, published as {mapping_type}',
  id_mapping_join: '{output_column} from {source_column}, through {mapping_type}',
  taxonomy_mapping: '{source_column} through {taxonomy_type}',
};

const SLOT = /\{(\w+)\}/g;

/** Undefined unless the step has every setting that its phrase names. */
function phrased(type: unknown, settings: JsonObject): string | undefined {
  const phrase = Object.entries(PHRASES).find(([kind]) => kind === type)?.[1];
  const worded = (key: string) => inBrief(key, settings[key]);
  if (!phrase?.matchAll(SLOT).every(([, key]) => worded(key!))) return undefined;
  return phrase.replace(SLOT, (_, key: string) => worded(key));
}

/** A step's settings on one line. */
export function summarise({ type, ...settings }: JsonObject): string {
  if (type !== 'deduplicate') return phrased(type, settings) ?? settingsInBrief(settings, ' · ');
  return `${inBrief('columns', settings.columns) || 'All columns'} · keeps ${survivor(settings)}`;
}
