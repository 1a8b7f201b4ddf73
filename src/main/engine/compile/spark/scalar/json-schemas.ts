import type { DataType } from '../../data-type.ts';
import { fitsInteger } from '../number-types.ts';
import { parseSchema } from '../type-names.ts';
import { textToDate, textToTimestamp, timestampToText } from './date-text.ts';
import { isJsonNull, type Json, readJson, writeJson } from './json-values.ts';
import { textToDecimal } from './number-text.ts';
import { remembered } from './remembered.ts';

const schemaOf = remembered(parseSchema);

function fitScalar(value: Json & { text: string }, type: DataType): string | undefined {
  const whole = value.kind === 'number' && /^-?\d+$/.test(value.text);
  switch (type.kind) {
    case 'bool':
      return value.kind === 'word' ? value.text : undefined;
    case 'float32':
    case 'float64':
      return value.kind === 'number' || /^(NaN|[+-]?Infinity|[+-]INF)$/.test(value.text)
        ? value.text
        : undefined;
    case 'decimal':
      return textToDecimal(value.text.replaceAll(',', ''), String(type.scale));
    case 'date':
    case 'timestamp': {
      const parse = type.kind === 'date' ? textToDate : textToTimestamp;
      const micros =
        value.kind === 'string'
          ? parse(value.text)
          : whole && type.kind === 'timestamp'
            ? `${value.text}000000`
            : undefined;
      return micros && Math.abs(Number(micros)) < 8e18 ? timestampToText(micros) : undefined;
    }
    default:
      return whole && type.kind.startsWith('int') && fitsInteger(BigInt(value.text), type)
        ? value.text
        : undefined;
  }
}

/** Undefined for a value that does not fit: it spoils its array or map, but in a struct only its own field. */
function fit(value: Json | undefined, type: DataType): unknown {
  if (!value || isJsonNull(value)) return null;
  if (type.kind === 'string') return value.kind === 'string' ? value.text : writeJson(value);
  if (type.kind === 'array') {
    const items = value.kind === 'array' ? value.items.map((item) => fit(item, type.element)) : [undefined];
    return items.includes(undefined) ? undefined : items;
  }
  if (type.kind !== 'struct' && type.kind !== 'map')
    return 'text' in value ? fitScalar(value, type) : undefined;
  if (value.kind !== 'object') return undefined;
  if (type.kind === 'map') {
    const entries = value.entries.map(([key, item]) => ({ key, value: fit(item, type.value) }));
    return entries.some((entry) => entry.value === undefined) ? undefined : entries;
  }
  const given = new Map(value.entries);
  return Object.fromEntries(
    type.fields.map((field) => [field.name, fit(given.get(field.name), field.type) ?? null]),
  );
}

/** JSON that holds only what fits the schema, with each map as a list of its entries. */
export function jsonToSchema(text: string, schema: string): string | undefined {
  if (text.trim() === '') return undefined;
  const [value, type] = [readJson(text), schemaOf(schema)!];
  const alone = type.kind === 'array' && type.element.kind === 'struct' && value?.kind === 'object';
  const result =
    fit(alone ? { kind: 'array', items: [value] } : value, type) ??
    (type.kind === 'struct' ? fit({ kind: 'object', entries: [] }, type) : undefined);
  return result === undefined ? undefined : JSON.stringify(result);
}
