import { isNumberKind, type ResultColumn } from '../../../shared/result.ts';
import type { TextRow } from './selection.ts';

export type JsonValue = null | boolean | number | string | JsonValue[] | { [key: string]: JsonValue };

export const significantDigits = (text: string) => text.replaceAll(/e.*|\D/gi, '').replaceAll(/^0+|0+$/g, '');

/** A number where a double keeps all of its digits, and else the text. */
function exactNumber(text: string): number | string {
  const value = Number(text);
  const whole = !/[.e]/i.test(text);
  if (!Number.isFinite(value) || (whole && !Number.isSafeInteger(value))) return text;
  return significantDigits(String(value)) === significantDigits(text) ? value : text;
}

function parseNested(text: string): JsonValue {
  // DuckDB writes NaN and Infinity bare, which JSON forbids.
  const valid = text.replaceAll(/"(?:[^"\\]|\\.)*"|(NaN|-?Infinity)/g, (all, bare) =>
    bare ? `"${all}"` : all,
  );
  return JSON.parse(valid, (_key, value: unknown, context?: { source?: string }) =>
    typeof value === 'number' ? exactNumber(context!.source!) : value,
  ) as JsonValue;
}

/** A value for JSON, from its exact text. */
function jsonValue(text: string | null, { kind }: ResultColumn): JsonValue {
  if (text === null) return null;
  if (isNumberKind(kind)) return exactNumber(text);
  if (kind === 'bool') return text === 'true';
  return kind === 'nested' ? parseNested(text) : text;
}

export const jsonRow = (row: TextRow, columns: readonly ResultColumn[]): Record<string, JsonValue> =>
  Object.fromEntries(columns.map((column, index) => [column.name, jsonValue(row[index] ?? null, column)]));
