import type { StepOf } from '../../../../shared/config/step.ts';
import { isObject, type JsonObject } from '../../../../shared/json/value.ts';

/** Which row survives, since `keep_last` in descending order keeps the smallest value. */
function survivor({ columns, strategy, order_by, order_desc }: Partial<StepOf<'deduplicate'>>): string {
  const equal = columns?.length ? `the same ${columns.join(', ')}` : 'the same values';
  const isLast = strategy === 'keep_last';
  if (!order_by?.length) return `Of rows with ${equal}, keeps the ${isLast ? 'last' : 'first'} that was read`;
  return `Of rows with ${equal}, keeps the one with the ${isLast === Boolean(order_desc) ? 'smallest' : 'largest'} ${order_by.join(', ')}`;
}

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
  return type === 'deduplicate' ? survivor(settings) : settingsInBrief(settings, ' · ');
}
