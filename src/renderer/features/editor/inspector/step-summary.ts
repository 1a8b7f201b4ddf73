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

/** A step's settings on one line. */
export function summarise({ type, ...settings }: JsonObject): string {
  if (type !== 'deduplicate') return settingsInBrief(settings, ' · ');
  return `${inBrief('columns', settings.columns) || 'All columns'} · keeps ${survivor(settings)}`;
}
